"""The part of a result that lists exported images and icon-font glyphs."""

from dataclasses import dataclass
from typing import Literal

from .boxes import Box

AssetKind = Literal["graphic", "picture"]


@dataclass(frozen=True, slots=True)
class Placement:
    """One place where an asset or a glyph is shown.

    Attributes
    ----------
    board_index : int
    box : (x0, y0, x1, y1)
        What the image is scaled to, shadows included, in the board's coordinates.
    layer : tuple of int
        The source path of its first layer, or of the symbol instance that shows it.
    component : str, optional
        The id of the component that it pictures.
    replaces : tuple of str
        The ids of the layers that it stands for; inside a symbol, `instance/nested/layer`.
    order : int
        A board's placements are painted from the lowest to the highest.
    blend : str, optional
        The CSS `mix-blend-mode` that it needs.
    extra : bool, optional
        It is exported for the designer's mark alone: the screen is whole without it.
    """

    board_index: int
    box: Box
    layer: tuple[int, ...]
    component: str | None = None
    replaces: tuple[str, ...] = ()
    order: int = 0
    blend: str | None = None
    extra: bool | None = None


@dataclass(frozen=True, slots=True)
class Asset:
    """One distinct appearance. Its `files` lie in `NAME.assets/`, and run from the smallest scale to the largest."""

    name: str
    files: tuple[str, ...]
    placements: tuple[Placement, ...]
    kind: AssetKind = "graphic"


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character of an icon font. Where the font spells its icons as words, `ligature` stands for `code_point`."""

    font: str
    code_point: int | None = None
    placements: tuple[Placement, ...] = ()
    ligature: str | None = None
