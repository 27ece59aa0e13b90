"""The outlines of shape layers: points, rounded corners and boolean operations."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

import pathops

from ..sketch.records import Frame, Record, frame_of, point_of, points_of, style_of
from .outlines import Command, Outline, joined, rounded_box

_OPERATIONS = (pathops.PathOp.UNION, pathops.PathOp.DIFFERENCE, pathops.PathOp.INTERSECTION, pathops.PathOp.XOR)
_BOX_CORNERS = ("{0, 0}", "{1, 0}", "{1, 1}", "{0, 1}")
_OVAL_POINTS = {"{0.5, 1}", "{1, 0.5}", "{0.5, 0}", "{0, 0.5}"}
_INVERTED, _ANGLED, _SQUARED = 1, 2, 3
_NO_OPERATION, _UNION = -1, 0


class _Point(NamedTuple):
    before: complex
    at: complex
    after: complex
    radius: float
    corner: int


def rect_of(text: str) -> Frame:
    """Read Sketch's `{{x, y}, {width, height}}`."""
    x, y, width, height = (float(part.strip("{} ")) for part in text.split(","))
    return x, y, width, height


def is_even_odd(record: Record) -> bool:
    return record.get("windingRule", style_of(record).get("windingRule", 1)) == 1


def frame_outline(record: Record, size: tuple[float, float]) -> Outline:
    """Return the edge of a frame or picture, with its rounded corners."""
    radii = _style_radii(record) or [0]
    return rounded_box((0, 0, *size), tuple(radii[at % len(radii)] for at in range(4)))


def primitive_outline(record: Record) -> Outline:
    _, _, width, height = frame_of(record)
    stored = points_of(record)
    closed = (record.get("path") or record).get("isClosed", True)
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
