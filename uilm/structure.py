"""A screen's structure: a tree of what stands on what, in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .boxes import Box

Colour = tuple[int, int, int]
Direction = Literal["left-to-right", "right-to-left", "top-to-bottom", "bottom-to-top"]
NodeKind = Literal["background", "card", "container", "picture", "text", "graphic", "line"]


@dataclass(frozen=True, slots=True)
class Solid:
    colour: Colour


@dataclass(frozen=True, slots=True)
class Gradient:
    """A linear gradient that runs from its lighter end, `start`, to its darker one, `end`.

    `direction` is the nearest of the four, and `angle` the exact one, as CSS has it: 0° up, 90° to the right.
    """

    direction: Direction
    start: Colour
    end: Colour
    angle: float


Background = Solid | Gradient


@dataclass(frozen=True, slots=True)
class Node:
    kind: NodeKind
    box: Box
    partial: bool = False  # a card that the screen's edge or a bar cuts off
    background: Background | None = None  # None for ink, and for a ground that is neither solid nor a gradient
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()
