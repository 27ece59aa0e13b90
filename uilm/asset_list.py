"""The part of a result that lists exported images and icon-font glyphs."""

from dataclasses import dataclass

from .boxes import Box


@dataclass(frozen=True, slots=True)
class Placement:
    board_index: int
    box: Box  # where the image goes, shadows included, in the board's coordinates
    layer: tuple[int, ...]  # the source path of the layer, or of the symbol instance that shows it
    component: str | None = None  # the id of the component that it pictures


@dataclass(frozen=True, slots=True)
class Asset:
    """One distinct appearance."""

    name: str
    files: tuple[str, ...]  # in `NAME.assets/`
    placements: tuple[Placement, ...]


@dataclass(frozen=True, slots=True)
class Glyph:
    font: str
    code_point: int
    placements: tuple[Placement, ...]
