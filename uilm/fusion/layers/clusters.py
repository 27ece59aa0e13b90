"""Runs of layers that touch, and the tests by which two runs belong to one graphic."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from ...boxes import Box, union
from ...table import Kind, Row


class Role(Enum):
    """What a layer most likely is, judged alone."""

    STROKE = auto()  # something that CSS cannot draw
    BLOCK = auto()  # a small box, disc or bar
    PLATE = auto()  # a large box or disc
    RULE = auto()  # a divider
    PICTURE = auto()  # a bitmap or a symbol, which is one image already
    CARRIER = auto()  # text stands on it
    BACKDROP = auto()  # a large drawn shape that text stands on


@dataclass(slots=True)
class Cluster:
    rows: list[int]
    box: Box
    role: Role  # of a single layer, or STROKE or BLOCK for several
    strokes: int
    first: Row
    last: Row
    grouped: bool = False  # the designer has a group of just these layers

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    @property
    def long(self) -> float:
        return max(self.width, self.height)

    @property
    def short(self) -> float:
        return min(self.width, self.height)

    @property
    def area(self) -> float:
        return self.width * self.height

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        strokes = sum(part.strokes for part in parts)
        roles = {part.role for part in parts}
        role = Role.BACKDROP if Role.BACKDROP in roles else Role.STROKE if strokes else Role.BLOCK
        rows = [row for part in parts for row in part.rows]
        return cls(rows, union(part.box for part in parts), role, strokes, parts[0].first, parts[-1].last)


def gaps(a: Box, b: Box) -> tuple[float, float]:
    """Return the horizontal and the vertical gap, negative where the boxes overlap on that axis."""
    return max(a[0] - b[2], b[0] - a[2]), max(a[1] - b[3], b[1] - a[3])


def share_inside(inner: Cluster, outer: Box) -> float:
    across = min(inner.box[2], outer[2]) - max(inner.box[0], outer[0])
    down = min(inner.box[3], outer[3]) - max(inner.box[1], outer[1])
    return max(across, 0) * max(down, 0) / inner.area


def belong_together(back: Cluster, front: Cluster, *, in_drawing: bool, unit: float) -> bool:
    """Tell whether two clusters are parts of one graphic. `in_drawing`: they share a group that holds no text."""
    roles = {back.role, front.role}
    gap = max(gaps(back.box, front.box))
    if back.last.mask and back.role is Role.STROKE and front.first.clipped_by == back.rows[-1]:
        return Role.CARRIER not in roles  # a glyph-shaped mask and its colour
    if Role.BACKDROP in roles:
        return roles == {Role.BACKDROP} and (in_drawing or gap <= 0)
    if Role.CARRIER in roles:
        return False
    if not roles <= {Role.STROKE, Role.BLOCK}:
        return _is_detail(front, back) or (in_drawing and _is_detail(back, front))
    if gap < 0 and max(share_inside(back, front.box), share_inside(front, back.box)) > 0.2:
        return True
    if _are_dots_or_bars(back, front, unit):
        return True
    smaller, larger = sorted((back.long, front.long))
    if back.grouped and front.grouped and larger < 2 * smaller and gap > 0.15 * smaller:
        return False  # two icons, each in its own group
    if _is_button(back, unit) and _is_button(front, unit):
        return False
    if gap <= 4 * unit and _fits_one_icon(union([back.box, front.box]), unit):
        return True
    if _are_letters(back, front, in_drawing):
        return True
    reach = max(0.2 * smaller, 0.12 * min(larger, 3 * smaller)) * (1.5 if in_drawing else 1)
    return gap <= max(reach, 1.5 * unit) and (smaller < 0.6 * larger or gap <= max(0.15 * smaller, 1.5 * unit))


def _is_detail(part: Cluster, drawing: Cluster) -> bool:
    return drawing.role is Role.STROKE and share_inside(part, drawing.box) > 0.6 and part.area < drawing.area


def _fits_one_icon(box: Box, unit: float) -> bool:
    short, long = sorted((box[2] - box[0], box[3] - box[1]))
    return long <= 32 * unit and long <= 1.5 * short


def _is_button(cluster: Cluster, unit: float) -> bool:
    """Tell a cluster that begins with a plain plate as large as itself."""
    plain = cluster.first.kind in (Kind.RECTANGLE, Kind.OVAL) and not cluster.first.tilted
    return plain and cluster.first.box == cluster.box and cluster.short >= 20 * unit


def _are_dots_or_bars(back: Cluster, front: Cluster, unit: float) -> bool:
    """Tell a menu's bars, a signal's steps and an ellipsis: thin pieces, about as far apart as they are thick."""
    a, b = back.last.box, front.first.box
    thickness = [min(box[2] - box[0], box[3] - box[1]) for box in (a, b)]
    joint = union([back.box, front.box])
    extent = max(joint[2] - joint[0], joint[3] - joint[1])
    thin = max(thickness) <= 7 * unit and max(thickness) <= 2 * min(thickness) + 0.5
    return thin and extent <= 48 * unit and max(gaps(back.box, front.box)) <= max(1.6 * max(thickness), 8 * unit)


def _are_letters(back: Cluster, front: Cluster, in_drawing: bool) -> bool:
    """Tell outlined letters and the mark beside them: shapes side by side, closer than icons are set."""
    if not (back.strokes or front.strokes) or Kind.OVAL in (back.last.kind, front.first.kind):
        return False
    across, down = gaps(back.box, front.box)
    low, tall = sorted((back.height, front.height))
    worded = max(cluster.width / cluster.height for cluster in (back, front)) > 2.4
    if in_drawing and worded and across < 0:
        return down <= 1.2 * low
    reach = (0.9 if in_drawing else 0.6) if worded else 0.27
    return -down >= 0.6 * low and across <= reach * tall and (worded or back.last.paint == front.first.paint)
