"""How boxes overlap, for all pairs at once. The kernels are compiled by numba and cached."""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..boxes import Boxes, areas, as_boxes


@numba.njit(cache=True, nogil=True)
def _intersections(a: Boxes, b: Boxes) -> NDArray[np.float64]:
    shared = np.empty((len(a), len(b)))
    for i in range(len(a)):
        for j in range(len(b)):
            width = min(a[i, 2], b[j, 2]) - max(a[i, 0], b[j, 0])
            height = min(a[i, 3], b[j, 3]) - max(a[i, 1], b[j, 1])
            shared[i, j] = max(width, 0.0) * max(height, 0.0)
    return shared


@numba.njit(cache=True, nogil=True)
def _sweep(boxes: Boxes, order: NDArray[np.intp], gap: float, pairs: NDArray[np.intp]) -> int:
    """Count the near pairs of boxes that `order` sorts by their top, and store as many as fit in `pairs`."""
    count = 0
    for place in range(len(order)):
        i = order[place]
        for later in range(place + 1, len(order)):
            j = order[later]
            if boxes[j, 1] - boxes[i, 3] > gap:
                break
            if max(boxes[j, 0] - boxes[i, 2], boxes[i, 0] - boxes[j, 2], boxes[i, 1] - boxes[j, 3]) <= gap:
                if count < len(pairs):
                    pairs[count, 0], pairs[count, 1] = min(i, j), max(i, j)
                count += 1
    return count


def _ratio(part: NDArray[np.float64], whole: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)


def intersections(a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
    """Return the (N, M) areas that (N, 4) boxes share with (M, 4) boxes.

    >>> intersections([[0, 0, 4, 4]], [[2, 2, 6, 6], [4, 0, 8, 4]]).tolist()
    [[4.0, 0.0]]
    """
    return _intersections(as_boxes(a), as_boxes(b))


def ious(a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
    """Return the (N, M) intersections over unions; 0 where both boxes are empty.

    >>> ious([[0, 0, 4, 4]], [[0, 0, 4, 2]]).tolist()
    [[0.5]]
    """
    a, b = as_boxes(a), as_boxes(b)
    shared = _intersections(a, b)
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
    boxes = as_boxes(boxes)
    order = np.argsort(boxes[:, 1], kind="stable")
    pairs = np.empty((_sweep(boxes, order, float(gap), np.empty((0, 2), np.intp)), 2), np.intp)
    _sweep(boxes, order, float(gap), pairs)
    return pairs[np.lexsort(pairs.T[::-1])]
