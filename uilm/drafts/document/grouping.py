"""A merge as it is decided on the document, for a format to refuse or to write."""

from collections.abc import Sequence
from typing import NamedTuple

from ...boxes import Box, union
from ...result import Obstacle
from .affine import mapped_box
from .layer import Layer, clipping_masks


class Declined(Exception):
    """The merge would change the design, so nothing was touched."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle.message)
        self.obstacle = obstacle


class Selection(NamedTuple):
    host: Layer  # the innermost container around all the members
    pieces: list[Layer]  # the largest subtrees that hold nothing else, back to front
    split: list[Layer]  # groups below the host that hold members and other layers too, outermost first
    tops: list[Layer]  # the host's children that are pieces or split, back to front

    @property
    def span(self) -> range:
        """The host's children from the first of `tops` to the last. Work stays here, however many it has."""
        start = self.host.children.index(self.tops[0])
        return range(start, self.host.children.index(self.tops[-1], start) + 1)


class Grouping(NamedTuple):
    selection: Selection
    slot: int  # the group goes before the host's child of this index, as the children stand now
    name: str
    ends_mask: bool


def framing_box(children: Sequence[Layer]) -> Box:
    """Return a group's frame in the coordinates of its children: around them, less those that a visible mask clips."""
    pairs = zip(children, clipping_masks(children), strict=True)
    shown = (child for child, mask in pairs if mask is None or not children[mask].visible)
    return union(mapped_box(child.transform, (0, 0, *child.size)) for child in shown)
