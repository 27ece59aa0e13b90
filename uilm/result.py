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
    """Layers that belong in one image. An entry that is written by hand needs nothing but its `layers`.

    Attributes
    ----------
    id, name : str
        The id is derived from its layers, and the name is its group's without the tag.
    board, board_index : str, int
        Its board's id, and since ids can repeat, its place in `MergeResult.boards`.
    kind : {"icon", "art", "background"}
    box : (x0, y0, x1, y1)
        Around its layers, cut to their masks. In points on a draft's board, in pixels on a screenshot.
    layers : tuple of LayerRef
        Each with its `id`, its `path` in the source and its `name`. A screenshot's layers are its fragments.
    score, reason : float, str
        How sure the method is, from 0 to 1, and why.
    status : {"found", "grouped", "renamed", "kept", "declined", "rejected"}
        There was no draft to change; it got a new group; its group got the tag; that had the tag already; it cannot
        be merged without changing the design; or it was rejected in review.
    look : str
        Shared by the copies of one graphic.
    group : str, optional
        The id of its group in the merged draft.
    obstacle : Obstacle, optional
        Why it was declined, as a `code` and a `message`.
    accepted, named, edited : bool, optional
        What was done to it in review. Of a rejected one, `edited` says that an edit took its place.
    new : bool, optional
        The review whose decisions were carried over did not list it.
    element : str, optional
        The kind of node, for a screenshot's box that is no graphic.

    Examples
    --------
    >>> import uilm
    >>> first = uilm.merge("examples/shop.sketch", method="classical").components[0]
    >>> len(first.layers) > 1, 0 <= first.score <= 1
    (True, True)
    """

    id: str = ""
    board: str = ""
    board_index: int = 0
    name: str = ""
    kind: ComponentKind = ComponentKind.ICON
    box: Box = (0, 0, 0, 0)
    layers: tuple[LayerRef, ...]
    score: float = 1.0
    reason: str = ""
    status: Status = Status.FOUND
    look: str = ""
    group: str | None = None
    obstacle: Obstacle | None = None
    accepted: bool | None = None
    named: bool | None = None
    edited: bool | None = None
    new: bool | None = None
    element: str | None = None


@dataclass(frozen=True, slots=True)
class BoardResult:
    """One screen, with the number of layers that paint something before and after the merge.

    A screenshot has one, whose `density` is its pixels to a point.
    """

    id: str
    path: tuple[int, ...]
    name: str
    page: str
    kind: Literal["artboard", "frame", "master", "loose", "screenshot"]
    size: tuple[float, float]
    layers_before: int
    layers_after: int  # each component counts once
    density: float | None = None
    structure: Node | None = None


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    kind: SourceKind
    sha256: str
    layers_sha256: str | None = None  # of the layer list that came with a screenshot


@dataclass(frozen=True, slots=True)
class MergeResult:
    """What a merge found in one input.

    Attributes
    ----------
    source : Source
        The input's `name`, `kind` and `sha256`, and the `layers_sha256` of a screenshot's list of layers.
    method : {"classical", "learned", "fused"}
    boards : tuple of BoardResult
        Each with its `id`, `name`, `page`, `size` and `structure`. A screenshot is one board.
    components, declined : tuple of Component
        What was merged, in that order; and what was rejected, or cannot be merged without changing the design.
    warnings : tuple of str
    assets, glyphs : tuple
        The exported images, and the characters of icon fonts.
    boxes : tuple of Component
        A screenshot's cards, pictures and so on that were decided in review.
    unfit : tuple of Component
        Decisions that could not be followed, each with its obstacle.
    min_score : float, optional
        The threshold, where the caller chose one.
    layers_before, layers_after : int
        The layers that paint something; afterwards, each component counts once.

    Examples
    --------
    >>> import uilm
    >>> result = uilm.merge("examples/shop.sketch", boards="Home", method="classical")
    >>> result.source.kind, [board.name for board in result.boards]
    ('sketch', ['Home'])
    """

    source: Source
    method: str
    boards: tuple[BoardResult, ...]
    components: tuple[Component, ...]
    declined: tuple[Component, ...] = ()
    warnings: tuple[str, ...] = ()
    assets: tuple[Asset, ...] = ()
    glyphs: tuple[Glyph, ...] = ()
    boxes: tuple[Component, ...] = ()
    unfit: tuple[Component, ...] = ()
    min_score: float | None = None

    @property
    def layers_before(self) -> int:
        return sum(board.layers_before for board in self.boards)

    @property
    def layers_after(self) -> int:
        return sum(board.layers_after for board in self.boards)
