"""Rectangles from straight edges: the frames of cards, pictures, buttons and fields.

Everything here works at one pixel per point. Sides are numbered in a box's order: left, top, right, bottom.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ...boxes import areas, sizes
from ...images import Pixels
from ..elements.ink import Flags, Floats, Spans
from .cuts import Cuts
from .edges import StraightEdges
from .outlines import find_outlines

_RADIUS = 24  # the roundest corner
_SMALLEST = 24
_TALLEST = 1000
_WIDEST_SLIP = 18  # how far a shadow, a gutter or JPEG ringing puts a second line from the true side
_AT_ONCE = 256  # working through a long capture in pieces keeps the time in step with its length
_MOST_CROSSINGS = 400  # more are a ruled grid, in which every two would span a rectangle
_MOST_CORNERS, _MOST_AT_ONCE = 800, 3000  # on a textured ground there are far more, and the faintest are dropped
_CORNER = 12  # points at each end of a side that do not count towards its support
_WEAKEST_SIDE, _MEAN_SIDE, _MEAN_SIDE_IF_CUT = 0.55, 0.84, 0.9  # support
_WINDOW_MARGIN, _CLEAR = 24, 3  # points: around a frame of the whole capture, and inside it
_OPEN_CORNER = _RADIUS - 3
_CLOSED_CORNERS = 3  # a floating button may hide one
_SHORTEST_ARM = _SMALLEST - 4
# What a box loses for uneven corners (at most, each), unsupported sides and the wrong ground; and gains by being free.
_UNEVEN, _UNSUPPORTED, _OFF_PAGE, _FREE = 10, 30, 3, 1000
_OTHER_TONE = 6  # grey levels


class Rectangles(NamedTuple):
    boxes: Spans
    support: Floats  # (N, 4): the share of each side that lies on an edge
    cut: Flags  # (N, 4): the sides that the screen's edge or a bar makes
    free: Flags  # the page surrounds it


def find_rectangles(image: Pixels, edges: StraightEdges, fine: Pixels) -> Rectangles:
    """Return the rectangles, rounded or not, that the edges close, largest first. `fine` is a larger copy of `image`.

    Two opposite corners propose a rectangle, so one that is covered at a corner or along part of a side is still found.
    """
    cuts = Cuts(image, edges)
    outlines = find_outlines(fine, edges, cuts.bars)
    boxes = np.concatenate([outlines, *_proposals(edges, cuts)])
    free = np.arange(len(boxes)) < len(outlines)
    screen = (0, 0, image.shape[1], image.shape[0])
    for window in outlines[(np.abs(outlines - screen) <= _WINDOW_MARGIN).all(axis=1)][
        :1
    ]:  # a frame around the whole capture
        inside = ((boxes - window) * (1, 1, -1, -1) > _CLEAR).all(axis=1)
        boxes, free = boxes[inside], free[inside]
    cut = np.column_stack([cuts.made(boxes, side) for side in range(4)])
    support = np.where(cut, 1, np.column_stack([_support(edges, boxes, side) for side in range(4)]))
    seen = np.where(cut, 0, support).sum(axis=1) / np.maximum((~cut).sum(axis=1), 1)
    supported = (support.min(axis=1) >= _WEAKEST_SIDE) & (
        seen >= np.where(cut.any(axis=1), _MEAN_SIDE_IF_CUT, _MEAN_SIDE)
    )
    found = _rows(Rectangles(boxes, support, cut, free), free | supported)
    gaps = _corner_gaps(edges, found)
    closed = (gaps.max(axis=2) <= _OPEN_CORNER).sum(axis=1) >= _CLOSED_CORNERS
    found, gaps = _rows(found, found.free | closed), gaps[found.free | closed]
    found = _rows(found, _best_variants(found.boxes, _flaws(cuts.grey, edges, found, gaps)))
    return _rows(found, np.argsort(-areas(found.boxes), kind="stable"))


def _rows(found: Rectangles, rows: np.ndarray) -> Rectangles:
    return Rectangles(*(column[rows] for column in found))


def _support(edges: StraightEdges, boxes: Spans, side: int) -> Floats:
    start, stop = boxes[:, 1 - side % 2], boxes[:, 3 - side % 2]
    corner = np.minimum((stop - start) // 4, _CORNER)
    return edges.along(side).support(boxes[:, side], start + corner, stop - corner)


def _proposals(edges: StraightEdges, cuts: Cuts) -> Iterator[Spans]:
    upright, level = (
        np.concatenate([edges.along(side).segments(), [(at, 0, edges.along(side).steps.shape[1]) for at in places]])
        for side, places in enumerate(cuts.places)
    )
    level = level[np.argsort(level[:, 0], kind="stable")]
    for towards in (1, -1):
        upper, lower = _corners(level, upright, towards, 1), _corners(level, upright, -towards, -1)
        upper, lower = _strongest_corners(edges, upper, towards, 1), _strongest_corners(edges, lower, -towards, -1)
        for first in range(0, len(upper), _AT_ONCE):
            boxes = _spanned(upper[first : first + _AT_ONCE], lower, towards)
            for side in (1, 0, 2, 3):
                boxes = boxes[cuts.near(boxes, side) | (_support(edges, boxes, side) >= _WEAKEST_SIDE)]
            if len(boxes) > _MOST_AT_ONCE:
                contrast = np.min([_contrast(edges, boxes, side) for side in range(4)], axis=0)
                boxes = boxes[np.argsort(-contrast, kind="stable")[:_MOST_AT_ONCE]]
            yield boxes


def _strongest_corners(edges: StraightEdges, corners: Spans, right: int, down: int) -> Spans:
    most = int(_MOST_CORNERS * max(len(edges.horizontal.steps) / _TALLEST, 1))
    if len(corners) <= most:
        return corners
    x, y = corners.T
    arms = np.clip(
        [x + right * 2 * _RADIUS, y + down * 2 * _RADIUS], 0, np.reshape(edges.horizontal.steps.shape[::-1], (2, 1))
    )
    across = edges.horizontal.contrast(y, np.minimum(x, arms[0]), np.maximum(x, arms[0]))
    along = edges.vertical.contrast(x, np.minimum(y, arms[1]), np.maximum(y, arms[1]))
    return corners[np.sort(np.argsort(-np.minimum(across, along), kind="stable")[:most])]


def _contrast(edges: StraightEdges, boxes: Spans, side: int) -> Floats:
    return edges.along(side).contrast(boxes[:, side], boxes[:, 1 - side % 2], boxes[:, 3 - side % 2])


def _corners(level: Spans, upright: Spans, right: int, down: int) -> Spans:
    """Return the (x, y), top to bottom, from which one edge runs `right` (1 or -1) and another `down`."""

    def leaves(at: Spans, start: Spans, stop: Spans, way: int) -> Flags:
        if way > 0:
            return (at >= start - _RADIUS) & (at <= stop - _SHORTEST_ARM)
        return (at <= stop + _RADIUS) & (at >= start + _SHORTEST_ARM)

    found, crossing = [], []
    for first in range(0, len(level), _AT_ONCE):
        y, left, end = level[first : first + _AT_ONCE].T[..., None]
        x, top, bottom = upright[(upright[:, 1] <= y.max() + _RADIUS) & (upright[:, 2] >= y.min() - _RADIUS)].T
        rows, columns = np.nonzero(leaves(x, left, end, right) & leaves(y, top, bottom, down))
        found.append(y[rows, 0] << 20 | x[columns])
        runs_back = leaves(x[columns], left[rows, 0], end[rows, 0], -right)
        crossing.append(runs_back & leaves(y[rows, 0], top[columns], bottom[columns], -down))
    corners, is_crossing = np.concatenate(found), np.concatenate(crossing)
    if np.count_nonzero(is_crossing) > _MOST_CROSSINGS:
        corners = corners[~is_crossing]
    y, x = np.divmod(np.unique(corners), 1 << 20)
    return np.column_stack([x, y])


def _spanned(upper: Spans, lower: Spans, towards: int) -> Spans:
    lower = lower[(lower[:, 1] > upper[0, 1]) & (lower[:, 1] <= upper[-1, 1] + _TALLEST)]
    (x, y), (far_x, far_y) = upper.T[..., None], lower.T.copy()
    wide = far_x * towards >= x * towards + _SMALLEST
    first, second = np.nonzero(wide & (far_y >= y + _SMALLEST) & (far_y <= y + _TALLEST))
    left, right = (x[first, 0], far_x[second])[::towards]
    return np.column_stack([left, y[first, 0], right, far_y[second]])


def _corner_gaps(edges: StraightEdges, found: Rectangles) -> Floats:
    """Return (N, 4, 2): how far short of each corner its two edges stop."""
    boxes = found.boxes
    gaps = np.empty((len(boxes), 4, 2))
    reach = np.minimum(sizes(boxes).min(axis=1) // 2, _RADIUS)
    for corner, sides in enumerate([[0, 1], [2, 1], [2, 3], [0, 3]]):
        for arm, (side, end) in enumerate([sides, sides[::-1]]):
            at = boxes[:, end]
            span = (at - 2, at + reach) if end < 2 else (at - reach, at + 2)
            gaps[:, corner, arm] = (1 - edges.along(side).support(boxes[:, side], *span)) * _RADIUS
        gaps[found.cut[:, sides].any(axis=1), corner] = (0, 2)
    return gaps


def _flaws(grey: np.ndarray, edges: StraightEdges, found: Rectangles, gaps: Floats) -> Floats:
    """Count what speaks against each box. At a true corner, however round, both edges stop equally short."""
    boxes = found.boxes
    flaws = np.minimum(np.abs(gaps[..., 0] - gaps[..., 1]), _UNEVEN).sum(axis=1)
    flaws += _UNSUPPORTED * (1 - found.support).sum(axis=1)
    for side in range(4):
        contrast = _contrast(edges, boxes, side)
        flaws -= np.log2(np.where(found.cut[:, side], 256 if side % 2 else 8, contrast + 1))
    return flaws + _OFF_PAGE * _ground_flaws(grey, boxes, found.cut) - _FREE * found.free


def _ground_flaws(grey: np.ndarray, boxes: Spans, cut: Flags) -> Floats:
    """Count the sides that do not have the page just outside them, and twice those that have it inside."""
    sums = cv2.integral(grey)
    outside, inside = np.empty((2, len(boxes), 4))
    for side in range(4):
        table = sums if side % 2 else sums.T
        start, stop = boxes[:, 1 - side % 2] + 8, boxes[:, 3 - side % 2] - 8
        for means, offset in zip((outside, inside), (-2, 1) if side < 2 else (1, -2), strict=True):
            row = np.clip(boxes[:, side] + offset, 0, len(table) - 2)
            total = table[row + 1, stop] - table[row, stop] - table[row + 1, start] + table[row, start]
            means[:, side] = total / (stop - start)
    disagreement = (np.minimum(np.abs(outside[:, :, None] - outside[:, None]), _OTHER_TONE) * ~cut[:, None]).sum(axis=2)
    page = np.take_along_axis(outside, (disagreement + 100 * cut).argmin(axis=1)[:, None], axis=1)
    apart = np.abs(outside - page)
    return ((np.minimum(apart / _OTHER_TONE, 1) + 2 * (np.abs(inside - page) < apart - 2)) * ~cut).sum(axis=1)


def _best_variants(boxes: Spans, flaws: Floats) -> Spans:
    """Return the rows to keep: of boxes that are nearly the same, the least flawed."""
    order = np.argsort(boxes[:, 1], kind="stable")
    boxes, kept = boxes[order], []
    slack = np.minimum(np.tile(sizes(boxes), 2) // 4, _WIDEST_SLIP)
    nearby = np.searchsorted(boxes[:, 1], boxes[:, 1, None] + [-_WIDEST_SLIP, _WIDEST_SLIP + 1]).tolist()
    beaten = np.zeros(len(boxes), bool)
    for row in np.argsort(flaws[order], kind="stable").tolist():
        if not beaten[row]:
            kept.append(row)
            near = slice(*nearby[row])
            beaten[near] |= (np.abs(boxes[near] - boxes[row]) <= slack[row]).all(axis=1)
    return order[kept]
