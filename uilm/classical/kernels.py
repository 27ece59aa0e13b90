"""The loops behind `overlap`, compiled by numba and cached. Importing this module takes about half a second."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from ..boxes import Boxes

_BOXES = "Array(float64, 2, 'C', readonly=True)"


def _compiled(signature: str) -> Callable[[Callable[..., Any]], Any]:
    def compile_now(function: Callable[..., Any]) -> Any:
        try:
            return numba.njit(signature, cache=True, nogil=True)(function)
        except (RuntimeError, OSError):  # no folder can take the cache, or the disk is full
            return numba.njit(signature, nogil=True)(function)

    return compile_now


@_compiled(f"({_BOXES}, {_BOXES})")
def intersections(a: Boxes, b: Boxes) -> NDArray[np.float64]:
    shared = np.empty((len(a), len(b)))
    for i in range(len(a)):
        for j in range(len(b)):
            width = min(a[i, 2], b[j, 2]) - max(a[i, 0], b[j, 0])
            height = min(a[i, 3], b[j, 3]) - max(a[i, 1], b[j, 1])
            shared[i, j] = max(width, 0.0) * max(height, 0.0)
    return shared


@_compiled(f"({_BOXES}, intp[::1], float64, intp[:, ::1])")
def sweep(boxes: Boxes, order: NDArray[np.intp], gap: float, pairs: NDArray[np.intp]) -> int:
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
