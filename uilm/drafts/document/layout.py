"""Automatic layout. Readers give each layer its solved place; this says what rule put it there."""

from typing import Literal, NamedTuple


class Layout(NamedTuple):
    name: str  # what the design tool calls it, for messages: "stack", "auto layout"
    direction: Literal["row", "column"] | None = None  # None for what is no flexbox, such as a grid or Smart Layout
    gap: float = 0
    padding: tuple[float, float, float, float] = (0, 0, 0, 0)  # top, right, bottom, left
    justify: str = "start"  # along the direction, as CSS names it: "start", "center", "end", "space-between"
    align: str = "start"  # across it: "start", "center", "end", "baseline"
    wraps: bool = False
    reverse: bool = False  # the first item is the topmost child. Children still run back to front
