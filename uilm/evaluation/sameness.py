"""Whether two drafts draw the same, which is the writer's promise."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..drafts.document import Draft
from ..drafts.drawing import Renderer

_ROUNDING = 8  # of 255; regrouping changes the last bits of coordinates, which could tip the rasteriser
_MEAN_ROUNDING = 0.02  # of 255, over a whole board
_MOST_PIXELS = 4e6


class Difference(NamedTuple):
    board: str
    largest: int  # of 255, in any channel of any pixel
    mean: float

    @property
    def shows(self) -> bool:
        return self.largest > _ROUNDING or self.mean > _MEAN_ROUNDING


def differences(before: Draft, after: Draft, boards: Iterable[int] | None = None) -> list[Difference]:
    """Draw the boards with these indices, or all, from both drafts and compare them."""
    renderers = Renderer(before), Renderer(after)
    found = []
    for index in range(len(before.boards)) if boards is None else boards:
        pair = before.boards[index], after.boards[index]
        scale = min(1.0, (_MOST_PIXELS / max(pair[0].size[0] * pair[0].size[1], 1)) ** 0.5)
        old, new = (renderer.pixels(board, scale=scale) for renderer, board in zip(renderers, pair, strict=True))
        change = np.maximum(old, new) - np.minimum(old, new) if old.shape == new.shape else np.array([255])
        found.append(Difference(pair[0].name, int(change.max()), float(change.mean())))
    return found
