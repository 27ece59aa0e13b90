"""Affine maps in SVG's order: `(a, b, c, d, e, f)` sends x, y to `ax + cy + e`, `bx + dy + f`."""

import math

from ...boxes import Box

Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


def translation(x: float, y: float) -> Matrix:
    return 1, 0, 0, 1, x, y


def compose(outer: Matrix, inner: Matrix) -> Matrix:
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f


def inverse(matrix: Matrix) -> Matrix:
    """Raises `ZeroDivisionError` for a map that flattens the plane."""
    a, b, c, d, e, f = matrix
    area = a * d - b * c
    return d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area


def magnification(matrix: Matrix) -> float:
    return math.hypot(matrix[0], matrix[1])


def mapped_box(matrix: Matrix, box: Box) -> Box:
    """Return the upright box around a mapped one."""
    a, b, c, d, e, f = matrix
    x0, y0, x1, y1 = box
    xs = (a * x0 + c * y0, a * x1 + c * y0, a * x0 + c * y1, a * x1 + c * y1)
    ys = (b * x0 + d * y0, b * x1 + d * y0, b * x0 + d * y1, b * x1 + d * y1)
    return min(xs) + e, min(ys) + f, max(xs) + e, max(ys) + f
