"""Boxes are `x0, y0, x1, y1`, with the far edges exclusive."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

Box = tuple[float, float, float, float]
Boxes = NDArray[np.float64]


def as_boxes(boxes: ArrayLike) -> Boxes:
    """Return one box, or any number of them, as a contiguous (N, 4) float array."""
    array = np.ascontiguousarray(boxes, dtype=np.float64)
    if array.size and (array.ndim > 2 or array.shape[-1] != 4):
        raise ValueError(f"boxes must have the shape (N, 4), not {array.shape}")
    return array.reshape(-1, 4)


def areas(boxes: np.ndarray) -> NDArray[np.float64]:
    """Return the area of each of (N, 4) boxes; an inverted box has none."""
    return np.clip(boxes[:, 2:] - boxes[:, :2], 0, None).prod(axis=1)


def union(boxes: Iterable[Iterable[float]]) -> Box:
    """Return the smallest box around one or more boxes."""
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return float(min(x0)), float(min(y0)), float(max(x1)), float(max(y1))


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def overlaps(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def sizes(boxes: np.ndarray) -> np.ndarray:
    """Return the width and the height of each of (N, 4) boxes."""
    return boxes[:, 2:] - boxes[:, :2]


def padded(boxes: np.ndarray, margin: float) -> np.ndarray:
    """Return an array of boxes, each grown by `margin` on every side."""
    return boxes + np.array([-margin, -margin, margin, margin])
