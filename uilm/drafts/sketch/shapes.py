"""The outlines of shape layers: points, rounded corners and boolean operations."""

import cmath
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

import pathops

from ...boxes import Box, union
from ...table import Kind
from ..document import IDENTITY, Command, Form, Outline, compose, joined, mapped_box, rounded_box
from ..document.form import MOST_SIMPLE_POINTS, key_of, shape_kind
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
_INVERTED, _ANGLED, _SQUARED = 1, 2, 3
_NO_OPERATION, _UNION = -1, 0
_PRIMITIVES = frozenset({"rectangle", "oval", "shapePath", "triangle", "star", "polygon"})
_HANDLES = (("curveFrom", "hasCurveFrom"), ("curveTo", "hasCurveTo"))
_MOST_CACHED_OUTLINES = 20_000
Problems = tuple[str, ...]


class _Point(NamedTuple):
    before: complex
    at: complex
    after: complex
    radius: float
    corner: int


class Shapes:
    """Builds outlines, once for all the instances that show one at the same size."""

    def __init__(self, draft: "SketchDraft") -> None:
        self._draft = draft
        self._known: dict[tuple[int, float, float, int], tuple[Record, Outline, Problems]] = {}

    def outline(self, record: Record) -> tuple[Outline, Problems]:
        kind, (_, _, width, height) = record["_class"], frame_of(record)
        if kind == "text":
            lettering = self._draft.typesetter.set(self._draft.layer(record))
            return lettering.outline, tuple(lettering.problems)
        if kind == "bitmap":
            return frame_outline(record, (width, height)), ()
        source = points_of(record) if kind in _PRIMITIVES else record.get("layers", record)
        key = (id(source), width, height, id(record.get("style")))
        if key not in self._known:
            if len(self._known) > _MOST_CACHED_OUTLINES:
                self._known.clear()
            made = (primitive_outline(record), ()) if kind in _PRIMITIVES else self._combined(record)
            self._known[key] = record, *made  # holding the record keeps those ids taken
        return self._known[key][1:]

    def _combined(self, record: Record) -> tuple[Outline, Problems]:
        layers, scale = children_of(record), 1.0
        if record["_class"] == "symbolInstance":
            _, layers, _, scale = self._draft.symbols.expand(record)
        parts, problems = [], Problems()
        for part in layers:
            if is_visible(part) and part["_class"] not in UNDRAWN:
                (outline, inner), matrix = self.outline(part), compose((scale, 0, 0, scale, 0, 0), placement(part))
                placed = outline if matrix == IDENTITY else outline.mapped(matrix)
                parts.append((placed, part.get("booleanOperation", _NO_OPERATION)))
                problems += inner
        even_odd = is_even_odd(record)
        try:
            return combined_outline(parts, even_odd=even_odd, filled=bool(enabled(record, "fills"))), problems
        except pathops.PathOpsError:
            problem = "has a boolean operation that cannot be worked out; its paths are overlaid"
            return joined((outline for outline, _ in parts), even_odd=even_odd), (*problems, problem)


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
    radii = _style_radii(record) or [0]
    return rounded_box((0, 0, *size), tuple(radii[at % len(radii)] for at in range(4)))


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

    points = []
    for point, radius in zip(stored, _radii(record, stored), strict=True):
        at = placed(point["point"])
        before = placed(point["curveTo"]) if point.get("hasCurveTo") else at
        after = placed(point["curveFrom"]) if point.get("hasCurveFrom") else at
        points.append(_Point(before, at, after, radius, point.get("cornerStyle", 0)))
    if closed and places == _BOX_CORNERS and all(p.before == p.at == p.after and not p.corner for p in points):
        return rounded_box((0, 0, width, height), tuple(point.radius for point in points))
    return Outline(_commands(points, closed), is_even_odd(record))


def _style_radii(record: Record) -> list[float]:
    return [max(float(radius), 0) for radius in (style_of(record).get("corners") or {}).get("radii") or ()]


def _radii(record: Record, points: list[Record]) -> list[float]:
    if radii := _style_radii(record):
        return [radii[at % len(radii)] for at in range(len(points))]
    if record.get("pointRadiusBehaviour") == -1:
        return [0] * len(points)
    unconverted = record.get("fixedRadius", 0) if record.get("hasConvertedToNewRoundCorners") is False else 0
    return [max(point.get("cornerRadius") or unconverted, 0) for point in points]


def _commands(points: list[_Point], closed: bool) -> list[Command]:
    if not points:
        return []
    count = len(points)
    wanted = [_cut(points[at - 1], point, points[(at + 1) % count]) for at, point in enumerate(points)]
    if not closed:
        wanted[0] = wanted[-1] = 0
    commands: list[Command] = []
    for at, point in enumerate(points):
        previous, following = points[at - 1], points[(at + 1) % count]
        if cut := wanted[at]:
            back, on = previous.at - point.at, following.at - point.at
            cut *= min(1, abs(back) / (cut + wanted[at - 1]), abs(on) / (cut + wanted[(at + 1) % count]))
            commands += _corner(point, back / abs(back) * cut, on / abs(on) * cut, "L" if at else "M")
        else:
            commands.append(_segment(previous, point) if at else _command("M", point.at))
    if closed and (last := _segment(points[-1], points[0]))[0] == "C":
        commands.append(last)
    return [*commands, ("Z", ())] if closed else commands


def _command(letter: str, *points: complex) -> Command:
    return letter, tuple(value for point in points for value in (point.real, point.imag))


def _segment(start: _Point, end: _Point) -> Command:
    if start.after == start.at and end.before == end.at:
        return _command("L", end.at)
    return _command("C", start.after, end.before, end.at)


def _cut(previous: _Point, point: _Point, following: _Point) -> float:
    """Return how much of each side a corner's radius takes. Only a corner between straight sides is rounded."""
    if not point.radius or point.at in (previous.at, following.at):
        return 0
    if _segment(previous, point)[0] == "C" or _segment(point, following)[0] == "C":
        return 0
    angle = abs(cmath.phase((previous.at - point.at) / (following.at - point.at)))
    return point.radius / math.tan(angle / 2) if 1e-3 < angle < math.pi - 1e-3 else 0


def _corner(point: _Point, back: complex, on: complex, letter: str) -> list[Command]:
    start, end, opposite = point.at + back, point.at + on, point.at + back + on
    arrival = _command(letter, start)
    if point.corner == _ANGLED:
        return [arrival, _command("L", end)]
    if point.corner == _SQUARED:
        return [arrival, _command("L", opposite), _command("L", end)]
    turn = math.pi - abs(cmath.phase(back / on))
    handle = 4 / 3 * math.tan(turn / 4) / math.tan(turn / 2)
    apex = opposite if point.corner == _INVERTED else point.at
    return [arrival, _command("C", start + (apex - start) * handle, end + (apex - end) * handle, end)]


def combined_outline(parts: Iterable[tuple[Outline, int]], *, even_odd: bool, filled: bool) -> Outline:
    """Fold the parts of a combined shape, each with its boolean operation, from back to front."""
    result: Outline | None = None
    lines = []  # Skia would close these, or drop them for having no area
    for part, operation in parts:
        if operation in (_NO_OPERATION, _UNION) and not part.is_closed and (not filled or len(part.commands) == 2):
            lines.append(part)
        elif result is None:
            result = part if part.radii is not None else Outline(part.commands, even_odd)
        elif operation == _NO_OPERATION:
            result = joined([result, part], even_odd=even_odd)
        else:
            result = result.combined(part, _OPERATIONS[operation])
    if result is None:
        return joined(lines, even_odd=even_odd)
    return joined([result, *lines], even_odd=result.even_odd) if lines else result
