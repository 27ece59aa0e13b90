"""Rectangles from straight edges: the frames of cards, pictures, buttons and fields."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..images import Pixels
from .edges import EdgeMap, StraightEdges
from .outlines import find_outlines

_RADIUS = 24  # the roundest corner
_SMALLEST = 24
_TALLEST = 1000
_CORNERS_AT_ONCE = 256


@dataclass(frozen=True)
class Rectangles:
    """`boxes` is (N, 4). `support` and `cut` have a column for each side, in a box's order: left, top, right, bottom.

    `support` is the share of the side that lies on an edge. `cut` marks a side that the screen's edge or a bar makes.
    """

    boxes: NDArray[np.intp]
    support: NDArray[np.float64]
    cut: NDArray[np.bool_]
    free: NDArray[np.bool_]


def find_rectangles(image: Pixels, edges: StraightEdges) -> Rectangles:
    """Return the rectangles, rounded or not, that the edges of an image at one pixel per point close, largest first.

    Two opposite corners propose a rectangle, so one that is covered at a corner or along part of a side is still found.
    """
    height, width = image.shape[:2]
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    cut_rows, cut_columns = np.zeros(height + 1, bool), np.zeros(width + 1, bool)
    cut_rows[[0, *bar_rows(image), height]] = True
    cut_columns[[0, width]] = True
    level, upright = _with_cuts(edges.horizontal, cut_rows), _with_cuts(edges.vertical, cut_columns)
    cut_rows, cut_columns = (np.convolve(cut, np.ones(5))[2:-2] > 0 for cut in (cut_rows, cut_columns))

    def is_cut(boxes: NDArray[np.intp], side: int) -> NDArray[np.bool_]:
        """A cut card's sides run right into the cut, where a whole card's round off or stop short."""
        neighbours, cuts = (edges.vertical, cut_rows) if side % 2 else (edges.horizontal, cut_columns)
        cut, limit = cuts[boxes[:, side]], len(cuts) - 1
        at, ends = boxes[cut, side], boxes[cut][:, [1 - side % 2, 3 - side % 2]].T
        span = (at + 3, at + 7) if side < 2 else (at - 7, at - 3)
        runs_in = (neighbours.support(ends, *span) >= 0.75) | (ends == 0) | (ends == len(neighbours.mask))
        beyond = (at - 40, np.maximum(at - 8, 0)) if side < 2 else (np.minimum(at + 8, limit), at + 40)
        goes_on = (neighbours.support(ends, *beyond) >= 0.6).all(axis=0)  # a row of cards, then, and not a bar
        on_foot_bar = (side == 3) & (at > height - 160) & (at < height - 2)
        real = (at <= 2) | (at >= limit - 2)
        if side % 2:  # a bar also crosses the page beside the card
            beside = np.clip(ends + np.array([[-3], [2]]), 0, width - 1)
            column = grey[np.clip(at + np.arange(-3, 4)[:, None, None], 0, height - 1), beside]
            real |= (np.ptp(column, axis=0) >= 2).all(axis=0)
        cut[cut] = (runs_in.all(axis=0) | (on_foot_bar & runs_in.any(axis=0))) & real & ~goes_on
        return cut

    def support(boxes: NDArray[np.intp], side: int) -> NDArray[np.float64]:
        edge_map = edges.horizontal if side % 2 else edges.vertical
        start, stop = boxes[:, 1 - side % 2], boxes[:, 3 - side % 2]
        corner = np.minimum((stop - start) // 4, 12)
        return np.where(is_cut(boxes, side), 1.0, edge_map.support(boxes[:, side], start + corner, stop - corner))

    found = [np.empty((0, 4), np.intp)]
    for towards in (1, -1):
        upper, lower = _corners(level, upright, towards, 1), _corners(level, upright, -towards, -1)
        for first in range(0, len(upper), _CORNERS_AT_ONCE):
            boxes = _spanned(upper[first : first + _CORNERS_AT_ONCE], lower, towards)
            for side in range(4):
                boxes = boxes[support(boxes, side) >= 0.55]
            found.append(boxes)
    outlines = find_outlines(image, edges)
    boxes = np.concatenate([outlines, np.unique(np.concatenate(found), axis=0)])
    free = np.arange(len(boxes)) < len(outlines)
    supports = np.column_stack([support(boxes, side) for side in range(4)])
    cut = np.column_stack([is_cut(boxes, side) for side in range(4)])
    gaps = _corner_gaps(edges, boxes, cut)
    closed = (gaps.max(axis=2) <= _RADIUS - 3).sum(axis=1) >= 3  # a floating button may hide one corner
    seen = np.where(cut, 0, supports).sum(axis=1) / np.maximum((~cut).sum(axis=1), 1)
    rows = np.flatnonzero(free | (closed & (seen >= np.where(cut.any(axis=1), 0.9, 0.84))))
    flaws = np.minimum(np.abs(gaps[..., 0] - gaps[..., 1]), 10).sum(axis=1) + P[0] * (1 - supports).sum(axis=1)
    for side in range(4):
        edge_map = edges.horizontal if side % 2 else edges.vertical
        contrast = edge_map.contrast(boxes[:, side], boxes[:, 1 - side % 2], boxes[:, 3 - side % 2])
        flaws -= P[1] * np.log2(np.where(cut[:, side], 256 if side % 2 else 8, contrast + 1))
    flaws += P[7] * _ground_flaws(image, boxes, cut)
    flaws[free] -= 1000
    rows = rows[_best_variants(boxes[rows], flaws[rows])]
    rows = rows[np.argsort(-(boxes[rows, 2:] - boxes[rows, :2]).prod(axis=1), kind="stable")]
    return Rectangles(boxes[rows], supports[rows], cut[rows], free[rows])

P=[30,1,18,30,.5,.55,.62,3,.15,.14,.55]
def _corner_gaps(edges: StraightEdges, boxes: NDArray[np.intp], cut: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return (N, 4, 2): how far short of each corner its two edges stop. At a true corner they stop equally short."""
    gaps = np.empty((len(boxes), 4, 2))
    reach = np.minimum((boxes[:, 2:] - boxes[:, :2]).min(axis=1) // 2, _RADIUS)
    for corner, sides in enumerate([(0, 1), (2, 1), (2, 3), (0, 3)]):
        for arm, edge_map in enumerate([edges.vertical, edges.horizontal]):
            along, end = sides[arm], sides[1 - arm]
            at = boxes[:, end]
            span = (at - 2, at + reach) if end < 2 else (at - reach, at + 2)
            gaps[:, corner, arm] = (1 - edge_map.support(boxes[:, along], *span)) * _RADIUS
        gaps[cut[:, list(sides)].any(axis=1), corner] = (0, 2)
    return gaps


def _ground_flaws(image: Pixels, boxes: NDArray[np.intp], cut: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Count the sides that do not have the page just outside them, and twice those that have it inside."""
    sums = cv2.integral(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), sdepth=cv2.CV_64F)
    outside, inside = np.empty((2, len(boxes), 4))
    for side in range(4):
        table = sums if side % 2 else sums.T
        start, stop = boxes[:, 1 - side % 2] + 8, boxes[:, 3 - side % 2] - 8
        for means, offset in zip((outside, inside), (-2, 1) if side < 2 else (1, -2), strict=True):
            row = np.clip(boxes[:, side] + offset, 0, len(table) - 2)
            total = table[row + 1, stop] - table[row, stop] - table[row + 1, start] + table[row, start]
            means[:, side] = total / (stop - start)
    disagreement = (np.minimum(np.abs(outside[:, :, None] - outside[:, None]), 6) * ~cut[:, None]).sum(axis=2)
    page = np.take_along_axis(outside, (disagreement + 100 * cut).argmin(axis=1)[:, None], axis=1)
    apart = np.abs(outside - page)
    return ((np.minimum(apart / 6, 1) + 2 * (np.abs(inside - page) < apart - 2)) * ~cut).sum(axis=1)


def _best_variants(boxes: NDArray[np.intp], flaws: NDArray[np.float64]) -> list[int]:
    """Of boxes that differ by a shadow, a gutter or JPEG ringing, keep the least flawed."""
    order = np.argsort(boxes[:, 1], kind="stable")
    boxes, kept = boxes[order], []
    slack = np.minimum(np.tile(boxes[:, 2:] - boxes[:, :2], 2) // 4, P[2])
    nearby = np.searchsorted(boxes[:, 1], boxes[:, 1, None] + [-P[2], P[2] + 1]).tolist()
    beaten = np.zeros(len(boxes), bool)
    for row in np.argsort(flaws[order], kind="stable").tolist():
        if not beaten[row]:
            kept.append(order[row])
            near = slice(*nearby[row])
            beaten[near] |= (np.abs(boxes[near] - boxes[row]) <= slack[row]).all(axis=1)
    return kept


def bar_rows(image: Pixels) -> list[int]:
    """Return the rows where a bar begins or ends: both margins of the screen change colour there."""
    if min(image.shape[:2]) < 8:
        return []
    margins = np.stack([image[:, 1:3].mean(axis=1), image[:, -3:-1].mean(axis=1)], axis=1).astype(np.float32)
    change = np.abs(cv2.Sobel(margins, cv2.CV_32F, 0, 1, ksize=1)).mean(axis=2).min(axis=1)
    lasting = np.abs(np.roll(margins, 3, axis=0) - np.roll(margins, -3, axis=0)).mean(axis=2).min(axis=1)
    peak = cv2.dilate(change[:, None], np.ones((9, 1), np.uint8))[:, 0]
    rows = np.flatnonzero((change == peak) & ((change >= 8) | (np.minimum(change, lasting) >= 3)))
    rows = rows[np.diff(rows, append=len(change) + 9) > 2]
    return rows[(rows < 200) | (rows > len(change) - 160)].tolist()


def _with_cuts(edge_map: EdgeMap, cuts: NDArray[np.bool_]) -> NDArray[np.intp]:
    rows = np.flatnonzero(cuts)
    whole = np.column_stack([rows, np.zeros_like(rows), np.full_like(rows, edge_map.mask.shape[1])])
    return np.concatenate([edge_map.segments(), whole])


def _corners(level: NDArray[np.intp], upright: NDArray[np.intp], right: int, down: int) -> NDArray[np.intp]:
    """Return the (x, y), top to bottom, from which one edge runs `right` (1 or -1) and another `down`."""

    def leaves(at: NDArray[np.intp], start: NDArray[np.intp], stop: NDArray[np.intp], way: int) -> NDArray[np.bool_]:
        near, far = (start - at, stop - at) if way > 0 else (at - stop, at - start)
        return (near <= _RADIUS) & (far >= _SMALLEST - 4)

    level = level[np.argsort(level[:, 0], kind="stable")]
    found = [np.empty((0, 2), np.intp)]
    for first in range(0, len(level), _CORNERS_AT_ONCE):
        y, left, end = level[first : first + _CORNERS_AT_ONCE].T[..., None]
        x, top, bottom = upright[(upright[:, 1] <= y.max() + _RADIUS) & (upright[:, 2] >= y.min() - _RADIUS)].T
        rows, columns = np.nonzero(leaves(x, left, end, right) & leaves(y, top, bottom, down))
        found.append(np.column_stack([x[columns], y[rows, 0]]))
    return np.concatenate(found)


def _spanned(upper: NDArray[np.intp], lower: NDArray[np.intp], towards: int) -> NDArray[np.intp]:
    lower = lower[(lower[:, 1] > upper[0, 1]) & (lower[:, 1] <= upper[-1, 1] + _TALLEST)]
    heights = lower[:, 1] - upper[:, 1, None]
    wide = (lower[:, 0] - upper[:, 0, None]) * towards >= _SMALLEST
    first, second = np.nonzero(wide & (heights >= _SMALLEST) & (heights <= _TALLEST))
    left, right = (upper[first, 0], lower[second, 0])[::towards]
    return np.column_stack([left, upper[first, 1], right, lower[second, 1]])
