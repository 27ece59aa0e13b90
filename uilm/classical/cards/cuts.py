"""Where the screen's edges and its bars cut the content off."""

import cv2
import numpy as np

from ...images import Pixels
from ..elements.ink import Flags, Spans
from .edges import StraightEdges

BOTTOM = 3  # of the sides, in a box's order
_HEAD, _FOOT = 200, 160  # how far bars reach into the screen, in points
_NARROWEST, _WIDE = 8, 768
_LINE, _STEP = 8, 3  # grey levels: of a hairline, and of a lasting change
_NEAR, _AT_EDGE = 3, 2  # points
_RUNS_IN, _GOES_ON = 0.75, 0.6  # the support of a side just before a cut, and well past it
_BEFORE, _BEYOND = (3, 7), (8, 40)  # those stretches, in points from the cut


def bar_rows(image: Pixels) -> list[int]:
    """Return the rows where a bar begins or ends, at one pixel per point: both margins change colour there."""
    if min(image.shape[:2]) < _NARROWEST:
        return []
    margins = np.stack([image[:, 1:3].mean(axis=1), image[:, -3:-1].mean(axis=1)], axis=1).astype(np.float32)
    if image.shape[1] >= _WIDE:  # a footer may begin beside a sidebar
        margins[-_FOOT - _BEYOND[0] :, 0] = margins[-_FOOT - _BEYOND[0] :, 1]
    change = np.abs(cv2.Sobel(margins, cv2.CV_32F, 0, 1, ksize=1)).mean(axis=2).min(axis=1)
    lasting = np.abs(np.roll(margins, 3, axis=0) - np.roll(margins, -3, axis=0)).mean(axis=2).min(axis=1)
    peak = cv2.dilate(change[:, None], np.ones((9, 1), np.uint8))[:, 0]
    rows = np.flatnonzero((change == peak) & ((change >= _LINE) | (np.minimum(change, lasting) >= _STEP)))
    rows = rows[np.diff(rows, append=np.inf) > 2]
    return rows[(rows < _HEAD) | (rows > len(change) - _FOOT)].tolist()


class Cuts:
    """The lines that can cut a card, in an image at one pixel per point. Sides are numbered in a box's order."""

    def __init__(self, image: Pixels, edges: StraightEdges) -> None:
        self.grey, self.edges, self.bars = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), edges, bar_rows(image)
        height, width = self.grey.shape
        self.places = [0, width], [0, *self.bars, height]
        self._near = [np.abs(np.arange(at[-1] + 1)[:, None] - at).min(axis=1) <= _NEAR for at in self.places]

    def near(self, boxes: Spans, side: int) -> Flags:
        """Tell which boxes have this side on one of the lines."""
        return self._near[side % 2][boxes[:, side]]

    def made(self, boxes: Spans, side: int) -> Flags:
        """Tell which boxes have this side made by a cut. A cut card's other sides run right into it, and end there."""
        cut = self.near(boxes, side)
        neighbours, limit = self.edges.along(side + 1), self.places[side % 2][-1]
        at, ends = boxes[cut, side], boxes[cut][:, [1 - side % 2, 3 - side % 2]].T
        (close, far), (past, end) = _BEFORE, _BEYOND
        before = (at + close, at + far) if side < 2 else (at - far, at - close)
        beyond = (at - end, np.maximum(at - past, 0)) if side < 2 else (np.minimum(at + past, limit), at + end)
        runs_in = (neighbours.support(ends, *before) >= _RUNS_IN) | (ends == 0) | (ends == len(neighbours.steps))
        goes_on = (neighbours.support(ends, *beyond) >= _GOES_ON).all(axis=0)  # a row of cards, then, and not a bar
        at_edge = (at <= _AT_EDGE) | (at >= limit - _AT_EDGE)
        on_foot_bar = (side == BOTTOM) & (at > limit - _FOOT) & ~at_edge
        real = at_edge | self._crosses_page(at, ends) if side % 2 else at_edge
        cut[cut] = (runs_in.all(axis=0) | (on_foot_bar & runs_in.any(axis=0))) & real & ~goes_on
        return cut

    def _crosses_page(self, rows: Spans, ends: Spans) -> Flags:
        height, width = self.grey.shape
        beside = np.clip(ends + np.array([[-3], [2]]), 0, width - 1)
        columns = self.grey[np.clip(rows + np.arange(-3, 4)[:, None, None], 0, height - 1), beside]
        return (np.ptp(columns, axis=0) >= 2).all(axis=0)
