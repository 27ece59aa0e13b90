"""The path through a shape's points, with its corners rounded."""

import cmath
import itertools
import math
from enum import Enum, auto
from typing import NamedTuple

from ..document import Command

Curve = list[complex]  # the two, three or four control points of a segment

_LEAST_ANGLE = 1e-3
_ACUTE = math.pi / 2 - _LEAST_ANGLE
# A smooth corner sets in this many times as far from its point as a round one. Its first half then runs through these
# points, each so far along the two sides, in lengths of the round corner's cut.
_SMOOTH_REACH = 1.5287
_SMOOTH_HALF = ((1.0885, 0), (0.8684, 0), (0.6315, 0.0749), (0.3728, 0.1691))
_TRIMMING_STEPS = 16


class Corner(Enum):
    ROUND = auto()
    SMOOTH = auto()
    INVERTED = auto()
    ANGLED = auto()
    SQUARED = auto()


class Point(NamedTuple):
    before: complex
    at: complex
    after: complex
    radius: float
    corner: Corner


def path_through(points: list[Point], *, closed: bool, quadratic: bool) -> list[Command]:
    """With `quadratic`, a segment that has one handle is a parabola, and otherwise a cubic that lacks the other."""
    if not points:
        return []
    count = len(points)
    curves = [_curve(point, points[(at + 1) % count], quadratic) for at, point in enumerate(points)]
    wanted = [_cut(curves[at - 1], point, curves[at]) for at, point in enumerate(points)]
    if not closed:
        wanted[0] = wanted[-1] = 0
    corners: dict[int, list[Command]] = {}
    for at, cut in enumerate(wanted):
        if cut:
            previous, point, following = points[at - 1], points[at], points[(at + 1) % count]
            back, on = abs(previous.at - point.at), abs(following.at - point.at)
            room = min(back / (cut + wanted[at - 1]), on / (cut + wanted[(at + 1) % count]))
            is_smooth = point.corner is Corner.SMOOTH and room >= _SMOOTH_REACH
            cut *= _SMOOTH_REACH if is_smooth else min(room, 1)
            curves[at - 1], curves[at] = _trimmed(curves[at - 1][::-1], cut)[::-1], _trimmed(curves[at], cut)
            corners[at] = _corner(point, curves[at - 1][-1], curves[at][0], is_smooth)
    commands = [_command("M", curves[-1][-1] if 0 in corners else points[0].at), *corners.get(0, ())]
    for at, curve in enumerate(curves[:-1], 1):
        commands += [_command("LQC"[len(curve) - 2], *curve[1:]), *corners.get(at, ())]
    if closed and len(last := curves[-1]) > 2:
        commands.append(_command("LQC"[len(last) - 2], *last[1:]))
    return [*commands, ("Z", ())] if closed else commands


def _command(letter: str, *points: complex) -> Command:
    return letter, tuple([value for point in points for value in (point.real, point.imag)])


def _curve(start: Point, end: Point, quadratic: bool) -> Curve:
    handles = [handle for handle, at in ((start.after, start.at), (end.before, end.at)) if handle != at]
    return [start.at, *(handles if quadratic or not handles else (start.after, end.before)), end.at]


def _cut(arriving: Curve, point: Point, leaving: Curve) -> float:
    """Return how much of each side a corner's radius takes. A point with handles of its own is no corner."""
    if not point.radius or not point.before == point.at == point.after or point.at in (arriving[0], leaving[-1]):
        return 0
    back, on = (next(c for c in curve if c != point.at) - point.at for curve in (arriving[::-1], leaving))
    angle = abs(cmath.phase(back / on))
    if not _LEAST_ANGLE < angle < math.pi - _LEAST_ANGLE:
        return 0
    cut = point.radius / math.tan(angle / 2)
    return min(cut, abs(arriving[0] - point.at) / 2, abs(leaving[-1] - point.at) / 2) if angle < _ACUTE else cut


def _trimmed(curve: Curve, distance: float) -> Curve:
    """Return a curve without the part that lies within a distance of its start."""
    if len(curve) == 2:
        return [curve[0] + (curve[1] - curve[0]) * min(distance / (abs(curve[1] - curve[0]) or 1), 1), curve[1]]
    share, rest = 0.5, curve
    for step in range(2, _TRIMMING_STEPS):
        rest, controls = [], curve
        while controls:
            rest.insert(0, controls[-1])
            controls = [a + (b - a) * share for a, b in itertools.pairwise(controls)]
        share += 0.5**step if abs(rest[0] - curve[0]) < distance else -(0.5**step)
    return rest


def _corner(point: Point, start: complex, end: complex, is_smooth: bool) -> list[Command]:
    back, on = start - point.at, end - point.at
    if point.corner is Corner.ANGLED or not (back and on):
        return [_command("L", end)]
    if point.corner is Corner.SQUARED:
        return [_command("L", start + on), _command("L", end)]
    if is_smooth:
        shares = [*_SMOOTH_HALF, *(pair[::-1] for pair in reversed(_SMOOTH_HALF))]
        places = [*(point.at + (back * a + on * b) / _SMOOTH_REACH for a, b in shares), end]
        return [_command("C", *places[at : at + 3]) for at in (0, 3, 6)]
    turn = max(math.pi - abs(cmath.phase(back / on)), _LEAST_ANGLE)
    handle = 4 / 3 * math.tan(turn / 4) / math.tan(turn / 2)
    apex = start + on if point.corner is Corner.INVERTED else point.at
    return [_command("C", start + (apex - start) * handle, end + (apex - end) * handle, end)]
