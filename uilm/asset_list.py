"""The part of a result that lists exported images and icon-font glyphs."""

from dataclasses import dataclass
from typing import Literal

from .boxes import Box

AssetKind = Literal["graphic", "picture"]


@dataclass(frozen=True, slots=True)
class Placement:
    board_index: int
    box: Box  # where the image goes, shadows included, in the board's coordinates
    layer: tuple[int, ...]  # the source path of the layer, or of the symbol instance that shows it
    component: str | None = None  # the id of the component that it pictures
    replaces: tuple[str, ...] = ()  # the ids of the layers that it stands for; in a symbol, `instance/nested/layer`
    order: int = 0  # a board's placements are painted from the lowest to the highest
    blend: str | None = None  # the CSS `mix-blend-mode` that it needs
    extra: bool | None = None  # exported for the designer's mark alone: the screen is whole without it


@dataclass(frozen=True, slots=True)
class Asset:
    """One distinct appearance."""

    name: str
    files: tuple[str, ...]  # in `NAME.assets/`, from the smallest scale to the largest
    placements: tuple[Placement, ...]
    kind: AssetKind = "graphic"


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character of an icon font. Where the font spells its icons as words, `ligature` stands for `code_point`."""

    font: str
    code_point: int | None = None
    placements: tuple[Placement, ...] = ()
    ligature: str | None = None
