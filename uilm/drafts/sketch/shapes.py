"""The outlines of shape layers: points, rounded corners and boolean operations."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import pathops

from ...boxes import Box, union
from ...table import Kind
from ..document import IDENTITY, Form, Matrix, Outline, compose, joined, mapped_box, rounded_box
from ..document.form import MOST_SIMPLE_POINTS, key_of, shape_kind
from .corners import Corner, Point, path_through
from .records import (
    UNDRAWN,
    Record,
    children_of,
    descendants_of,
    enabled,
    frame_of,
    is_visible,
    placement,
    point_of,
    points_of,
    style_of,
)

if TYPE_CHECKING:
    from .draft import SketchDraft

_OPERATIONS = (pathops.PathOp.UNION, pathops.PathOp.DIFFERENCE, pathops.PathOp.INTERSECTION, pathops.PathOp.XOR)
_BOX_CORNERS = ("{0, 0}", "{1, 0}", "{1, 1}", "{0, 1}")
_OVAL_POINTS = {"{0.5, 1}", "{1, 0.5}", "{0.5, 0}", "{0, 0.5}"}
_POINT_CORNERS = {1: Corner.INVERTED, 2: Corner.ANGLED, 3: Corner.SQUARED}
_STYLE_CORNERS = {1: Corner.SMOOTH, 2: Corner.ANGLED, 3: Corner.SQUARED, 4: Corner.INVERTED}
_NO_RADII, _SMOOTH_RADII = -1, 2
_NO_OPERATION, _UNION = -1, 0
_PRIMITIVES = frozenset({"rectangle", "oval", "shapePath", "triangle", "star", "polygon"})
_HANDLES = (("curveFrom", "hasCurveFrom"), ("curveTo", "hasCurveTo"))
_OUTLINE_FIELDS = ("_class", "edited", "pointRadiusBehaviour", "fixedRadius", "hasConvertedToNewRoundCorners")
_MOST_CACHED_OUTLINES = 5000
Problems = tuple[str, ...]


class Shapes:
    """Builds outlines, once for all the copies and instances that show one at the same size."""

    def __init__(self, draft: "SketchDraft") -> None:
        self._draft = draft
        self._primitives: dict[Hashable, Outline] = {}
        self._folded = lru_cache(_MOST_CACHED_OUTLINES)(_folded)

    def outline(self, record: Record) -> tuple[Outline, Problems]:
        kind, (_, _, width, height) = record["_class"], frame_of(record)
        if kind == "text":
            lettering = self._draft.typesetter.set(self._draft.layer(record))
            return lettering.outline, tuple(lettering.problems)
        if kind == "bitmap":
            return frame_outline(record, (width, height)), ()
        return (self._primitive(record), ()) if kind in _PRIMITIVES else self._combined(record)

    def _primitive(self, record: Record) -> Outline:
        points = tuple([tuple(point.items()) for point in points_of(record)])
        settings = (*map(record.get, _OUTLINE_FIELDS), bool(record.get("style")), *_style_radii(record))
        key = (frame_of(record)[2:], points, settings, _is_closed(record), is_even_odd(record), _corner(record))
        if key not in self._primitives:
            if len(self._primitives) > _MOST_CACHED_OUTLINES:
                self._primitives.clear()
            self._primitives[key] = primitive_outline(record)
        return self._primitives[key]

    def _combined(self, record: Record) -> tuple[Outline, Problems]:
        layers, scale = children_of(record), 1.0
        if record["_class"] == "symbolInstance":
            _, layers, _, scale = self._draft.symbols.expand(record)
        parts, problems = [], Problems()
        for part in layers:
            if is_visible(part) and part["_class"] not in UNDRAWN:
                (outline, inner), matrix = self.outline(part), compose((scale, 0, 0, scale, 0, 0), placement(part))
                parts.append(_Part(outline, matrix, part.get("booleanOperation", _NO_OPERATION), part["_class"]))
                problems += inner
        outline, own = self._folded(tuple(parts), is_even_odd(record), bool(enabled(record, "fills")))
        return outline, problems + own


class _Part(NamedTuple):
    outline: Outline
    matrix: Matrix
    operation: int
    kind: str


def _folded(parts: tuple[_Part, ...], even_odd: bool, filled: bool) -> tuple[Outline, Problems]:
    placed = []
    for outline, matrix, operation, kind in parts:
        outline = outline if matrix == IDENTITY else outline.mapped(matrix)
        has_own_rule = kind not in _PRIMITIVES or outline.radii is not None
        placed.append((outline if has_own_rule else Outline(outline.commands, even_odd), operation))
    try:
        return combined_outline(placed, even_odd=even_odd, filled=filled), ()
    except pathops.PathOpsError:
        problem = "has a boolean operation that cannot be worked out; its paths are overlaid"
        return joined((outline for outline, _ in placed), even_odd=even_odd), (problem,)


def shape_form(record: Record) -> Form:
    """Work on the stored points, which is many times quicker than building the outline."""
    stored = [point["point"] for part in (record, *descendants_of(record)) for point in points_of(part)]
    while record["_class"] == "shapeGroup" and len(children_of(record)) == 1:
        record = record["layers"][0]
    kind = Kind.PATH
    if len(points := points_of(record)) <= MOST_SIMPLE_POINTS:
        curved = [any(point.get(on) and point[key] != point["point"] for key, on in _HANDLES) for point in points]
        kind = shape_kind([point_of(point["point"]) for point in points], curved, closed=_is_closed(record))
    return Form(key_of(stored), len(stored), kind)


def outline_box(record: Record, box_of: Callable[[Record], Box]) -> Box:
    """A stale frame can be smaller than its outline. Handles bound a curve, though loosely."""
    _, _, width, height = frame_of(record)
    keys = (("point", "point"), *_HANDLES)
    places = [point_of(point[key]) for point in points_of(record) for key, on in keys if point.get(on)]
    boxes = [(x * width, y * height, x * width, y * height) for x, y in places]
    boxes += [mapped_box(placement(part), box_of(part)) for part in children_of(record)]
    return union([(0, 0, width, height), *boxes])


def _is_closed(record: Record) -> bool:
    return bool((record.get("path") or record).get("isClosed", True))


def is_even_odd(record: Record) -> bool:
    return record.get("windingRule", style_of(record).get("windingRule", 1)) == 1


def frame_outline(record: Record, size: tuple[float, float]) -> Outline:
    """Return the edge of a frame or picture, with its rounded corners."""
    (width, height), radii = size, _style_radii(record) or [0]
    corners = (0j, complex(width, 0), complex(width, height), complex(0, height))
    return _box([Point(at, at, at, radii[n % len(radii)], _corner(record)) for n, at in enumerate(corners)], size)


def _box(points: list[Point], size: tuple[float, float]) -> Outline:
    """A box with smooth corners keeps its radii, since borders and CSS may take those corners for round ones."""
    plain, kinds = rounded_box((0, 0, *size), tuple(p.radius for p in points)), {p.corner for p in points if p.radius}
    if kinds <= {Corner.ROUND}:
        return plain
    radii = plain.radii if kinds <= {Corner.ROUND, Corner.SMOOTH} else None
    return Outline(path_through(points, closed=True, quadratic=True), radii=radii)


def _corner(record: Record) -> Corner:
    smooth = (record.get("path") or record).get("pointRadiusBehaviour") == _SMOOTH_RADII
    style = (style_of(record).get("corners") or {}).get("style", 0)
    return _STYLE_CORNERS.get(style, Corner.SMOOTH if smooth else Corner.ROUND)


def primitive_outline(record: Record) -> Outline:
    _, _, width, height = frame_of(record)
    stored = points_of(record)
    closed = _is_closed(record)
    places = tuple(point["point"] for point in stored)
    is_oval = record["_class"] == "oval" and not record.get("edited") and set(places) == _OVAL_POINTS
    if is_oval and closed and abs(width - height) < 1e-6:
        return rounded_box((0, 0, width, height), (width / 2,) * 4)

    def placed(text: str) -> complex:
        x, y = point_of(text)
        return complex(x * width, y * height)

    points, corner = [], _corner(record)
    for point, radius in zip(stored, _radii(record, stored), strict=True):
        at = placed(point["point"])
        before = placed(point["curveTo"]) if point.get("hasCurveTo") else at
        after = placed(point["curveFrom"]) if point.get("hasCurveFrom") else at
        points.append(Point(before, at, after, radius, _POINT_CORNERS.get(point.get("cornerStyle", 0), corner)))
    if closed and places == _BOX_CORNERS and all(point.before == point.at == point.after for point in points):
        return _box(points, (width, height))
    # Segments with one handle became parabolas with the version that gave primitives a style of their own.
    return Outline(path_through(points, closed=closed, quadratic=bool(record.get("style"))), is_even_odd(record))


def _style_radii(record: Record) -> list[float]:
    return [max(float(radius), 0) for radius in (style_of(record).get("corners") or {}).get("radii") or ()]


def _radii(record: Record, points: list[Record]) -> list[float]:
    if radii := _style_radii(record):
        return [radii[at % len(radii)] for at in range(len(points))]
    if record.get("pointRadiusBehaviour") == _NO_RADII:
        return [0] * len(points)
    unconverted = record.get("fixedRadius", 0) if record.get("hasConvertedToNewRoundCorners") is False else 0
    return [max(point.get("cornerRadius") or unconverted, 0) for point in points]


def combined_outline(parts: list[tuple[Outline, int]], *, even_odd: bool, filled: bool) -> Outline:
    """Fold the parts of a combined shape, each with its boolean operation, from back to front."""
    result: Outline | None = None
    lines = []  # Skia would close these, or drop them for having no area

    def under_the_rule(outline: Outline, like: Outline) -> Outline:
        """A result, or a nested shape, has a fill rule of its own, and must keep its holes under this shape's."""
        is_plain = outline.even_odd == even_odd or sum(letter == "M" for letter, _ in outline.commands) < 2
        return outline if is_plain else outline.wound(clockwise=like.is_clockwise)

    for part, operation in parts:
        if operation in (_NO_OPERATION, _UNION) and not part.is_closed and (not filled or len(part.commands) == 2):
            lines.append(part)
        elif result is None:
            result = part
        elif operation == _NO_OPERATION:
            result = joined([under_the_rule(result, parts[0][0]), under_the_rule(part, parts[0][0])], even_odd=even_odd)
        else:
            result = result.combined(part, _OPERATIONS[operation])
    if result is None:
        return joined(lines, even_odd=even_odd)
    return joined([result, *lines], even_odd=result.even_odd) if lines else result
