"""A merge as it is decided on the document, for a format to refuse or to write."""

from typing import NamedTuple

from ...result import Obstacle
from .layer import Layer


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


class Grouping(NamedTuple):
    selection: Selection
    slot: int  # the group goes before the host's child of this index, as the children stand now
    name: str
    ends_mask: bool
