"""Screenshots: pixels in, detections or components out."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import classical
from ..detections import Detections
from ..files import StrPath, read_input
from ..fusion.proposal import Proposal
from ..images import read_image
from ..methods import Method
from ..result import BoardResult, Component, MergeResult, Source
from ..table import LayerTable
from .components import SCREEN, component_of, layer_counts, with_pixel_looks
from .outcome import Outcome
from .settings import Settings


def detect(
    image: StrPath | np.ndarray,
    *,
    method: Method | str | None = None,
    weights: StrPath | None = None,
    device: str = "cpu",
) -> Detections:
    """Find the cards and graphics of a screenshot, given as a path or as an RGB `uint8` array."""
    pixels = image if isinstance(image, np.ndarray) else read_image(image)
    return classical.detect_elements(pixels)


def merge_screenshot(path: Path, settings: Settings) -> Outcome:
    """Find a screenshot's fragments, and the graphics that they form."""
    image = read_image(path)
    screen = classical.analyse_screen(image)
    components = [
        replace(component_of(screen.table, Proposal(rows, score, _reason(len(rows))), SCREEN, 0), box=box)
        for rows, box, score in screen.graphics
    ]
    source = Source(path.name, "screenshot", _sha256(path))
    board = _board(path, screen.table, components)
    result = MergeResult(
        source, settings.method, (replace(board, structure=screen.structure),), with_pixel_looks(components, image)
    )
    return Outcome(result, image=image)


def _board(path: Path, table: LayerTable, components: list[Component]) -> BoardResult:
    return BoardResult(SCREEN, (), path.stem, "", "screenshot", table.size, *layer_counts(table, components))


def _reason(fragments: int) -> str:
    return f"{fragments} fragments lie close together" if fragments > 1 else "one fragment forms a graphic"


def _sha256(path: Path) -> str:
    return hashlib.sha256(read_input(path)).hexdigest()
