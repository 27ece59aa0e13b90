"""Which shapes CSS can draw: upright boxes with round corners, ellipses and straight rules."""

import itertools
import math
import re
from collections.abc import Iterator
from functools import lru_cache

from pathops import PathOp

from ...boxes import Box
from ...drafts.document import Layer, Outline, Radii, rounded_box

_TOLERANCE = 0.12  # points
_MOST_COMMANDS = 24
_SMALLEST_RING = 32  # points; a smaller one is an icon


def css_can_draw(layer: Layer) -> bool:
    strokes = layer.style.strokes
    if layer.pictures or not all(stroke.paint.is_colour for stroke in strokes):
        return False
    if any(fill.gradient and fill.gradient.kind == "diamond" for fill in layer.style.fills):
        return False
    if layer.is_container and any(fill.blend for fill in layer.style.fills):
        return False
    if any(region.fills is not None for region in layer.regions or ()):
        return False
    if is_rule(layer):
        return not any(any(stroke.markers) for stroke in strokes)
    return css_can_clip(layer) or ring_of(layer) is not None


def css_can_clip(layer: Layer) -> bool:
    return _is_upright(layer) and layer.outline is not None and corner_radii(layer.outline) is not None


def _is_upright(layer: Layer) -> bool:
    a, b, c, d, _, _ = layer.matrix
    return min(abs(a) + abs(d), abs(b) + abs(c)) * max(*layer.size, 1) < 0.5


def ring_of(layer: Layer) -> tuple[Outline, float] | None:
    """Return the outer edge and the width of a border that was turned into a filled outline."""
    style, commands = layer.style, layer.outline.commands if layer.outline else []
    starts = [at for at, (letter, _) in enumerate(commands[: 2 * _MOST_COMMANDS]) if letter == "M"]
    if len(starts) != 2 or style.strokes or len(style.fills) != 1 or not style.fills[0].is_colour:
        return None
    outer, inner = sorted((Outline(commands[: starts[1]]), Outline(commands[starts[1] :])), key=lambda edge: edge.box)
    widths = [
        (inside - outside) * sign for inside, outside, sign in zip(inner.box, outer.box, (1, 1, -1, -1), strict=True)
    ]
    if min(widths) <= 0 or max(widths) - min(widths) > 2 * _TOLERANCE or max(layer.size) < _SMALLEST_RING:
        return None
    if not (_is_upright(layer) and corner_radii(outer) and corner_radii(inner) and layer.outline):
        return None
    x, y = (inner.box[0] + inner.box[2]) / 2, (inner.box[1] + inner.box[3]) / 2
    middle = rounded_box((x - 0.1, y - 0.1, x + 0.1, y + 0.1))
    return None if layer.outline.combined(middle, PathOp.INTERSECTION).commands else (outer, widths[0])


def is_rule(layer: Layer) -> bool:
    """Tell a level or plumb line. Sketch stores many as the diagonal of a box one point thick."""
    if not layer.outline or not re.fullmatch("M[LC]{1,3}", "".join(letter for letter, _ in layer.outline.commands)):
        return False
    x0, y0, x1, y1 = layer.outline.mapped(layer.matrix).box
    short, long = sorted((x1 - x0, y1 - y0))
    return short <= 1.01 and short <= long / 8


@lru_cache(maxsize=4096)
def corner_radii(outline: Outline) -> tuple[Radii, Radii] | None:
    """Return the radii across and down with which CSS draws an outline, judged by its form and not by its class."""
    if outline.radii is not None:
        return outline.radii, outline.radii
    letters = [letter for letter, _ in outline.commands]
    x0, y0, x1, y1 = box = outline.box
    width, height = x1 - x0, y1 - y0
    if letters.count("M") != 1 or letters[-1] != "Z" or len(letters) > _MOST_COMMANDS or min(width, height) <= 0:
        return None
    points = list(_points_along(outline))
    radii = _radii_from_points(outline, box)
    for across, down in ((radii, radii), ((width / 2,) * 4, (height / 2,) * 4)):
        fits = max(across) <= width / 2 + _TOLERANCE and max(down) <= height / 2 + _TOLERANCE
        if fits and all(_off_the_edge(point, box, across, down) <= _TOLERANCE for point in points):
            return across, down
    return None


def _radii_from_points(outline: Outline, box: Box) -> Radii:
    x0, y0, x1, y1 = box
    points = [values[-2:] for _, values in outline.commands if values]
    return tuple(
        min((abs(x - across) for x, y in points if abs(y - down) < 0.05), default=0)
        for across, down in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))
    )


def _points_along(outline: Outline) -> Iterator[complex]:
    at = start = complex(*outline.commands[0][1])
    for _, values in outline.commands[1:]:
        controls = [at, *(map(complex, values[::2], values[1::2]) if values else [start])]
        for share in (0.25, 0.5, 0.75, 1):
            points = controls
            while len(points) > 1:
                points = [a + (b - a) * share for a, b in itertools.pairwise(points)]
            yield points[0]
        at = controls[-1]


def _off_the_edge(point: complex, box: Box, across: Radii, down: Radii) -> float:
    """Return about how far a point lies from the edge of a box with these corners."""
    x0, y0, x1, y1 = box
    right, low = 2 * point.real > x0 + x1, 2 * point.imag > y0 + y1
    corner = (2 if right else 3) if low else int(right)
    x, y = x1 - point.real if right else point.real - x0, y1 - point.imag if low else point.imag - y0
    a, b = across[corner], down[corner]
    return abs(math.hypot(1 - x / a, 1 - y / b) - 1) * min(a, b) if x < a and y < b else min(x, y)
