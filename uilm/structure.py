"""A screen's structure: a tree of what stands on what, for drafts and screenshots alike.

Lengths are in the board's units: points for a draft, pixels for a screenshot.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .boxes import Box

Colour = tuple[int, int, int]
Direction = Literal["left-to-right", "right-to-left", "top-to-bottom", "bottom-to-top"]
Sides = tuple[float, float, float, float]  # top, right, bottom, left
Corners = tuple[float, float, float, float]  # clockwise from the top left
Align = Literal["start", "center", "end"]


@dataclass(frozen=True, slots=True)
class Solid:
    colour: Colour
    alpha: float = 1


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
class Stop:
    at: float  # along the gradient's line as CSS lays it over the box, from 0 to 1
    colour: Colour
    alpha: float = 1


@dataclass(frozen=True, slots=True)
class Ramp:
    """A designer's gradient, with all of its stops."""

    shape: Literal["linear", "radial", "conic"]
    stops: tuple[Stop, ...]
    angle: float = 0  # as CSS has it
    centre: tuple[float, float] = (0.5, 0.5)  # this and `radii` are shares of the box
    radii: tuple[float, float] = (0.5, 0.5)


Fill = Solid | Gradient | Ramp


@dataclass(frozen=True, slots=True)
class Border:
    """It lies inside the node's box."""

    width: float | Sides
    colour: Colour
    alpha: float = 1
    line: Literal["solid", "dashed", "dotted"] = "solid"


@dataclass(frozen=True, slots=True)
class Shadow:
    x: float
    y: float
    blur: float  # as CSS has it: twice the standard deviation
    colour: Colour
    alpha: float = 1
    spread: float = 0
    inset: bool = False


@dataclass(frozen=True, slots=True)
class Font:
    """How text is set. A screenshot tells only its `size` and `colour`, and perhaps its `weight`."""

    size: float
    colour: Colour
    alpha: float = 1
    family: str | None = None
    weight: int = 400
    italic: bool = False
    line_height: float | None = None  # without it the node's box is around the ink, and with it around the lines
    letter_spacing: float = 0
    align: Align | Literal["justify"] = "start"
    decoration: Literal["underline", "line-through"] | None = None


def baseline_of(size: float, line_height: float, ascent: float, descent: float) -> float:
    """Return how far below the top of its line a browser puts the baseline. `ascent` and `descent` are in ems."""
    above, below = (math.floor(size * extent + 0.5) for extent in (ascent, descent))
    return math.floor((line_height - above - below) / 2) + above


@dataclass(frozen=True, slots=True)
class Style:
    """How a node looks. A stored board lists each of its styles once."""

    fills: tuple[Fill, ...] = ()  # from the lowest
    border: Border | None = None
    radius: float | Corners | Literal["ellipse"] = 0
    shadows: tuple[Shadow, ...] = ()
    font: Font | None = None
    opacity: float = 1
    clips: bool = False  # its children are cut at its edge
    blend: str | None = None  # a CSS `mix-blend-mode`
    blur: float = 0  # standard deviations: of the node, and of what lies behind it
    backdrop_blur: float = 0


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `text[start:end]`, which are set otherwise than the rest."""

    start: int
    end: int
    style: Style


@dataclass(frozen=True, slots=True)
class Layout:
    """Children that follow each other in a row or a column. Their boxes say where one strays from it."""

    direction: Literal["row", "column"]
    gap: float = 0
    padding: Sides = (0, 0, 0, 0)  # from the box's edge, so it includes the border
    align: Align | Literal["stretch"] = "start"  # across the direction
    justify: Align | Literal["space-between"] = "start"  # along it


@dataclass(frozen=True, slots=True)
class Node:
    """One thing on a screen.

    Attributes
    ----------
    kind : str
        `background` for the root; `card`, `container`, `button`, `input`, `picture`, `text`, `graphic` or `line`; or a
        class of your own detector. A `container` without a style only arranges its children.
    box : (x0, y0, x1, y1)
        On the board, not in the parent.
    partial : bool
        A card that the screen's edge or a bar cuts off.
    name : str, optional
        The designer's, where it says something.
    style : Style, optional
    text, spans, lines
        A text's string, its differently set parts, and the number of lines that it takes.
    asset, asset_box : optional
        The file in `NAME.assets/` that shows a graphic or a picture. It goes at `asset_box`, or else at `box`.
    rotation : float
        Degrees clockwise about the middle of `box`.
    layout : Layout, optional
        Without one, the children are placed by their boxes.
    pinned : bool
        It is placed by its box although its parent has a layout, as a badge is.
    children : tuple of Node
        In reading order, except that of two that overlap the upper comes later.

    Examples
    --------
    >>> label = Node("text", (16, 12, 80, 32), text="Pay now")
    >>> button = Node("button", (0, 0, 96, 44), style=Style(fills=(Solid((0, 90, 255)),)), children=(label,))
    >>> [node.kind for node in button.walk()], button.background.colour
    (['button', 'text'], (0, 90, 255))
    """

    kind: str
    box: Box
    partial: bool = False
    name: str | None = None
    style: Style | None = None
    text: str | None = None
    spans: tuple[Span, ...] = ()
    lines: int = 1
    asset: str | None = None
    asset_box: Box | None = None
    rotation: float = 0
    layout: Layout | None = None
    pinned: bool = False
    children: tuple["Node", ...] = ()

    @property
    def background(self) -> Fill | None:
        """The lowest fill. Ink has none, nor has a screenshot's ground that is neither solid nor a gradient."""
        return self.style.fills[0] if self.style and self.style.fills else None

    @property
    def wraps(self) -> bool:
        """Whether a text takes more lines than its line breaks make."""
        return self.lines > (self.text or "").count("\n") + 1

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()
