"""How boxes overlap, for all pairs at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..boxes import areas, as_boxes

_FEW_PAIRS = 100_000  # up to here, NumPy is done long before numba has loaded


def _ratio(part: NDArray[np.float64], whole: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)


def intersections(a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
    """Return the (N, M) areas that (N, 4) boxes share with (M, 4) boxes.

    >>> intersections([[0, 0, 4, 4]], [[2, 2, 6, 6], [4, 0, 8, 4]]).tolist()
    [[4.0, 0.0]]
    """
    a, b = as_boxes(a), as_boxes(b)
    if len(a) * len(b) <= _FEW_PAIRS:
        width = np.minimum(a[:, 2, None], b[:, 2]) - np.maximum(a[:, 0, None], b[:, 0])
        height = np.minimum(a[:, 3, None], b[:, 3]) - np.maximum(a[:, 1, None], b[:, 1])
        return np.maximum(width, 0) * np.maximum(height, 0)
    from . import kernels

    return kernels.intersections(a, b)


def ious(a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
    """Return the (N, M) intersections over unions; 0 where both boxes are empty.

    >>> ious([[0, 0, 4, 4]], [[0, 0, 4, 2]]).tolist()
    [[0.5]]
    """
    a, b = as_boxes(a), as_boxes(b)
    shared = intersections(a, b)
    return _ratio(shared, areas(a)[:, None] + areas(b) - shared)


def containment(inner: ArrayLike, outer: ArrayLike) -> NDArray[np.float64]:
    """Return the (N, M) share of each `inner` box's area that lies in each `outer` box; 0 for an empty one.

    >>> containment([[0, 0, 4, 4]], [[1, 0, 9, 9]]).tolist()
    [[0.75]]
    """
    inner = as_boxes(inner)
    return _ratio(intersections(inner, outer), areas(inner)[:, None])


def neighbours(boxes: ArrayLike, gap: float = 0.0) -> NDArray[np.intp]:
    """Return the sorted (K, 2) index pairs, lower index first, of boxes at most `gap` apart on both axes.

    >>> neighbours([[0, 0, 4, 4], [20, 0, 24, 4], [6, 0, 9, 4]], gap=2).tolist()
    [[0, 2]]
    """
    from .kernels import sweep

    boxes = as_boxes(boxes)
    order = np.argsort(boxes[:, 1], kind="stable")
    pairs = np.empty((sweep(boxes, order, float(gap), np.empty((0, 2), np.intp)), 2), np.intp)
    sweep(boxes, order, float(gap), pairs)
    return pairs[np.lexsort(pairs.T[::-1])]
