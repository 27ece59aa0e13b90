"""What a merge finds, whatever the input was. docs/formats.md describes the stored form."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from .asset_list import Asset, Glyph
from .boxes import Box
from .structure import Node

SourceKind = Literal["sketch", "figma", "screenshot", "layers"]


class ComponentKind(StrEnum):
    ICON = "icon"
    ART = "art"
    BACKGROUND = "background"


class Status(StrEnum):
    FOUND = "found"  # there is no draft to change
    GROUPED = "grouped"  # its layers were put into a new group
    RENAMED = "renamed"  # a group held just its layers, and got the tag
    KEPT = "kept"  # the draft had it tagged already
    DECLINED = "declined"  # it cannot be merged without changing the design
    REJECTED = "rejected"  # in review


@dataclass(frozen=True, slots=True)
class LayerRef:
    id: str
    path: tuple[int, ...] = ()  # in the source, where ids can repeat
    name: str = ""


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why a merge was declined, or a decision no longer fits."""

    code: Literal[
        "stacking", "masking", "layout", "resizing", "parent", "text", "protected", "unreadable", "changed", "instance"
    ]
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Component:
    """Layers that belong in one image. An entry that is written by hand needs nothing but its `layers`."""

    id: str = ""
    board: str = ""
    board_index: int = 0  # in `MergeResult.boards`, since board ids can repeat too
    name: str = ""
    kind: ComponentKind = ComponentKind.ICON
    box: Box = (0, 0, 0, 0)
    layers: tuple[LayerRef, ...]
    score: float = 1.0
    reason: str = ""
    status: Status = Status.FOUND
    look: str = ""  # shared by the copies of one graphic
    group: str | None = None  # the id of its group in the merged draft
    obstacle: Obstacle | None = None
    accepted: bool | None = None  # in review
    named: bool | None = None  # its name was given in review
    edited: bool | None = None  # its layers or its box were set in review; of a rejected one, an edit took its place
    new: bool | None = None  # the review whose decisions were carried over did not list it
    element: str | None = None  # the kind of node, for a screenshot's box that is no graphic


@dataclass(frozen=True, slots=True)
class BoardResult:
    id: str
    path: tuple[int, ...]
    name: str
    page: str
    kind: Literal["artboard", "frame", "master", "loose", "screenshot"]
    size: tuple[float, float]
    layers_before: int  # layers that paint something
    layers_after: int  # the same, with each component counted once
    density: float | None = None  # a screenshot's pixels a point
    structure: Node | None = None


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    kind: SourceKind
    sha256: str
    layers_sha256: str | None = None  # of the layer list that came with a screenshot


@dataclass(frozen=True, slots=True)
class MergeResult:
    source: Source
    method: str
    boards: tuple[BoardResult, ...]
    components: tuple[Component, ...]
    declined: tuple[Component, ...] = ()
    warnings: tuple[str, ...] = ()
    assets: tuple[Asset, ...] = ()
    glyphs: tuple[Glyph, ...] = ()
    boxes: tuple[Component, ...] = ()  # a screenshot's cards, pictures and so on that were decided in review
    unfit: tuple[Component, ...] = ()  # decisions that could not be followed, each with its obstacle
    min_score: float | None = None  # where the caller chose one

    @property
    def layers_before(self) -> int:
        return sum(board.layers_before for board in self.boards)

    @property
    def layers_after(self) -> int:
        return sum(board.layers_after for board in self.boards)
