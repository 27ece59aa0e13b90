"""Vector outlines, and the path arithmetic that Skia does on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import pathops

from ...boxes import Box, grown
from . import booleans
from .affine import Matrix

Command = tuple[str, tuple[float, ...]]  # one of SVG's M, L, Q, C and Z, with x and y of each point
Radii = tuple[float, ...]  # clockwise from the top left corner
Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]
_HANDLE = 0.44771525  # how far the handles of a quarter circle lie from its corner, in radii
_MITRE_LIMIT = 10
_VERBS = {"M": "moveTo", "L": "lineTo", "Q": "quadTo", "C": "cubicTo", "Z": "close"}
_LETTERS = {
    pathops.PathVerb.MOVE: "M",
    pathops.PathVerb.LINE: "L",
    pathops.PathVerb.QUAD: "Q",
    pathops.PathVerb.CUBIC: "C",
    pathops.PathVerb.CLOSE: "Z",
}


@dataclass(frozen=True, eq=False)
class Outline:
    commands: list[Command]
    even_odd: bool = False
    radii: Radii | None = None  # set on a rounded box, which can be grown and shrunk without path arithmetic

    @cached_property
    def box(self) -> Box:
        """The box around the points and their handles."""
        values = [value for _, values in self.commands for value in values] or [0, 0]
        return min(values[::2]), min(values[1::2]), max(values[::2]), max(values[1::2])

    @property
    def is_closed(self) -> bool:
        letters = [letter for letter, _ in self.commands]
        return letters.count("M") == letters.count("Z")

    @property
    def is_clockwise(self) -> bool:
        """As Skia counts it, for the larger part of its area."""
        return bool(self._skia().clockwise)

    def mapped(self, matrix: Matrix) -> "Outline":
        a, b, c, d, e, f = matrix
        commands = []
        for letter, values in self.commands:
            moved: list[float] = []
            for x, y in zip(values[::2], values[1::2], strict=True):
                moved += (a * x + c * y + e, b * x + d * y + f)
            commands.append((letter, tuple(moved)))
        return Outline(commands, self.even_odd)

    def combined(self, other: "Outline", operation: pathops.PathOp) -> "Outline":
        """Raises `PathOpsError` where no right result is found."""
        return _from_skia(booleans.combined(self._skia(), other._skia(), operation))

    def wound(self, *, clockwise: bool) -> "Outline":
        """Return the same area with contours that do not cross, and that either fill rule fills alike."""
        return _from_skia(booleans.combined(self._skia(), pathops.Path(), pathops.PathOp.UNION, clockwise=clockwise))

    def stroked(self, width: float, cap: Cap = "butt", join: Join = "miter", dashes: Sequence[float] = ()) -> "Outline":
        path, pattern = self._skia(), list(dashes) * (1 + len(dashes) % 2)
        ends = pathops.LineCap(get_args(Cap).index(cap)), pathops.LineJoin(get_args(Join).index(join))
        path.stroke(width, *ends, _MITRE_LIMIT, pattern or None)
        return _from_skia(path)

    def grown(self, distance: float) -> "Outline":
        """Return the outline moved outwards, or inwards for a negative distance."""
        if not distance:
            return self
        if self.radii is None:
            operation = pathops.PathOp.UNION if distance > 0 else pathops.PathOp.DIFFERENCE
            return self.combined(self.stroked(2 * abs(distance)), operation)
        x0, y0, x1, y1 = box = grown(self.box, distance)
        radii = tuple(max(radius + distance, 0) if radius else 0 for radius in self.radii)
        return rounded_box(box, radii) if x0 < x1 and y0 < y1 else Outline([])

    def complement(self, within: Box) -> "Outline":
        frame = rounded_box(within)
        if self.even_odd or self.radii is not None:
            return Outline(frame.commands + self.commands, even_odd=True)
        return frame.combined(self, pathops.PathOp.DIFFERENCE)

    def _skia(self) -> pathops.Path:
        path = pathops.Path(fillType=pathops.FillType.EVEN_ODD if self.even_odd else pathops.FillType.WINDING)
        for letter, values in self.commands:
            getattr(path, _VERBS[letter])(*values)
        return path


def _from_skia(path: pathops.Path) -> Outline:
    path.convertConicsToQuads(0.01)
    commands = [(_LETTERS[verb], tuple(value for point in points for value in point)) for verb, points in path]
    return Outline(commands, path.fillType == pathops.FillType.EVEN_ODD)


def joined(outlines: Iterable[Outline], *, even_odd: bool = False) -> Outline:
    return Outline([command for outline in outlines for command in outline.commands], even_odd)


def polygon(points: Iterable[tuple[float, float]]) -> Outline:
    return Outline([*(("L" if index else "M", point) for index, point in enumerate(points)), ("Z", ())])


def rounded_box(box: Box, radii: Radii = (0, 0, 0, 0)) -> Outline:
    """Return a box with round corners. Two radii that do not fit their side share it."""
    x0, y0, x1, y1 = box
    sides = (abs(x1 - x0), abs(y1 - y0)) * 2
    shares = [min(sides[at] / (radii[at] + radii[(at + 1) % 4] or 1), 1) for at in range(4)]
    radii = tuple(radius and radius * min(shares[at - 1], shares[at]) for at, radius in enumerate(radii))
    commands: list[Command] = []
    corners = ((x0, y0, 0, -1), (x1, y0, 1, 0), (x1, y1, 0, 1), (x0, y1, -1, 0))  # each with the heading into it
    for (x, y, dx, dy), radius in zip(corners, radii, strict=True):
        commands.append(("L" if commands else "M", (x - dx * radius, y - dy * radius)))
        if handle := radius * _HANDLE:
            arc = (x - dx * handle, y - dy * handle, x - dy * handle, y + dx * handle, x - dy * radius, y + dx * radius)
            commands.append(("C", arc))
    return Outline([*commands, ("Z", ())], radii=radii)
