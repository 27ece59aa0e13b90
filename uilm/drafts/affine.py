"""Affine maps in SVG's order: `(a, b, c, d, e, f)` sends x, y to `ax + cy + e`, `bx + dy + f`."""

import math

from ..boxes import Box
from .sketch.records import Record, frame_of

Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


def compose(outer: Matrix, inner: Matrix) -> Matrix:
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f


def placement(record: Record) -> Matrix:
    """Return the map from a layer's own coordinates to its parent's: rotate about the centre, then flip."""
    x, y, width, height = frame_of(record)
    angle = math.radians(record.get("rotation") or 0)
    flip_x = -1 if record.get("isFlippedHorizontal") else 1
    flip_y = -1 if record.get("isFlippedVertical") else 1
    if not angle and flip_x == flip_y == 1:
        return 1, 0, 0, 1, x, y
    if math.isnan(angle):
        raise ValueError("its rotation is not a number")
    cos, sin = math.cos(angle), math.sin(angle)
    turn = (flip_x * cos, -flip_y * sin, flip_x * sin, flip_y * cos, x + width / 2, y + height / 2)
    return compose(turn, (1, 0, 0, 1, -width / 2, -height / 2))


def mapped_box(matrix: Matrix, box: Box) -> Box:
    """Return the upright box around a mapped one."""
    a, b, c, d, e, f = matrix
    x0, y0, x1, y1 = box
    xs = (a * x0 + c * y0, a * x1 + c * y0, a * x0 + c * y1, a * x1 + c * y1)
    ys = (b * x0 + d * y0, b * x1 + d * y0, b * x0 + d * y1, b * x1 + d * y1)
    return min(xs) + e, min(ys) + f, max(xs) + e, max(ys) + f


def box_in_parent(record: Record) -> Box:
    _, _, width, height = frame_of(record)
    return mapped_box(placement(record), (0, 0, width, height))
