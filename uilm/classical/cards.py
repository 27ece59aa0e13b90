"""The default card finder: the outermost rectangles that are one object, and not neighbours across a gutter."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ..boxes import Box
from ..detections import CARD, Detections
from ..images import Pixels
from .edges import EdgeMap, StraightEdges, find_straight_edges
from .grouping import shared_areas
from .rectangles import P, Rectangles, find_rectangles
from .scale import screen_scale, shrink, stretch

PARTIAL_CARD = "partial card"

_NARROWEST, _LOWEST = 64, 52
_LONGEST_BREAK = 32

Span = tuple[int, int, int, int]


def choose_cards(image: Pixels, edges: StraightEdges, rectangles: Rectangles) -> Detections:
    """Pick the cards among the rectangles of an image at one pixel per point."""
    boxes, support, cut = rectangles.boxes, rectangles.support, rectangles.cut
    sizes = boxes[:, 2:] - boxes[:, :2]
    partial = cut.any(axis=1)
    open_ = (sizes >= np.where(cut[:, :2] | cut[:, 2:], 0, (_NARROWEST, _LOWEST))).all(axis=1)
    open_ &= ~(cut[:, 0] & cut[:, 2]) & ~(cut[:, 1] & cut[:, 3])
    open_ &= (support.min(axis=1) >= P[5]) 
    areas = sizes.prod(axis=1)
    open_ &= areas < 0.8 * image.shape[0] * image.shape[1]  # a window's frame, or a device's
    open_[open_] = _respects(boxes[open_], rectangles.free[open_])
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)

    @cache
    def is_one(row: int) -> bool:
        x0, y0, x1, y1 = boxes[row].tolist()
        return rectangles.free[row] or not (
            _has_gutter(grey, edges.horizontal, edges.vertical, (x0, y0, x1, y1), cut[row, ::2])
            or _has_gutter(grey.T, edges.vertical, edges.horizontal, (y0, x0, y1, x1), cut[row, 1::2])
        )

    def outermost(rows: NDArray[np.intp], depth: int) -> list[int]:
        chosen: list[int] = []
        while len(rows):
            row, rows = int(rows[0]), rows[1:]
            if not is_one(row):
                continue
            shared = shared_areas(boxes[rows], boxes[row])
            within = rows[(shared > 0.9 * areas[rows]) & (areas[rows] < 0.6 * areas[row])]
            inner = outermost(within, depth - 1) if depth and len(within) > 1 else []
            if _is_list(grey, boxes[inner], areas[row]):
                chosen += inner
                for child in inner:
                    rows = rows[shared_areas(boxes[rows], boxes[child]) < 0.15 * areas[rows]]
            else:
                chosen.append(row)
                rows = rows[shared < 0.15 * areas[rows]]
        return chosen

    chosen = outermost(np.flatnonzero(open_), 2)
    # Two columns that fill the screen touch its edges without being cut, and are then equally wide.
    widths = sizes[chosen, 0]
    on_left, on_right = cut[chosen, 0], cut[chosen, 2]
    flush = ((np.abs(widths[:, None] - widths) <= 4) & (on_left[:, None] & on_right | on_right[:, None] & on_left)).any(axis=1)
    partial = cut[chosen, 1] | cut[chosen, 3] | ((on_left | on_right) & ~(flush & (widths > 0.4 * image.shape[1])))
    return Detections(boxes[chosen], np.where(partial, PARTIAL_CARD, CARD), support[chosen].mean(axis=1).round(3))


def _is_list(grey: np.ndarray, inner: NDArray[np.intp], area: int) -> bool:
    """Tell whether the boxes within a rectangle are cards in their own right: apart, more than photos, and most of it."""
    apart = [box for box in inner if np.count_nonzero(shared_areas(inner, box + np.array([-2, -2, 2, 2]))) == 1]
    views = [grey[y0:y1, x0:x1] for x0, y0, x1, y1 in apart]
    sizes = [view.size for view in views if np.bincount(view[::2, ::2].ravel() >> 2).max() > P[9] * view.size / 4]
    return len(sizes) > 1 and sum(sizes) > P[10] * area


def _respects(boxes: NDArray[np.intp], free: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Tell which boxes leave the free-standing ones whole: clear of each, or around it with room to spare."""
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    valid, filled = np.ones(len(boxes), bool), np.zeros(len(boxes))
    for row in np.flatnonzero(free).tolist():
        shared = shared_areas(boxes, boxes[row])
        room = ((boxes - boxes[row]) * (-1, -1, 1, 1)).min(axis=1)
        valid &= free | (shared < 0.1 * areas[row]) | (room >= 4)
        filled += np.where((room >= -2) & (areas > 1.5 * areas[row]), shared, 0)
    return valid & (filled < 0.85 * areas)  # shadows can join neighbours into one outline


def _has_gutter(grey: np.ndarray, level: EdgeMap, upright: EdgeMap, box: Span, cut: NDArray[np.bool_]) -> bool:
    """Tell whether a strip of the page crosses the box from left to right: both sides break off between two edges."""
    x0, y0, x1, y1 = box
    y1 = min(y1, len(grey) - 1)
    rows = np.arange(y0, y1 + 1)
    sides = np.zeros(len(rows), bool)
    for x in np.array([x0, x1])[~cut].tolist():
        step = np.ptp(grey[y0 : y1 + 1, max(x - 2, 0) : x + 3], axis=1)
        sides |= (upright.support(x, rows, rows + 1) > 0) & (step >= P[4] * np.sort(step)[len(step) // 5])
    corner = min((x1 - x0) // 4, 12)
    lines = level.support(rows, x0 + corner, x1 - corner) >= P[6]
    lines[[0, -1]] = True

    def page(y: int) -> np.ndarray:
        return grey[y, [max(x0 - 3, 0), min(x1 + 2, grey.shape[1] - 1)]].astype(int)

    breaks = np.flatnonzero(np.diff(np.concatenate([[True], sides, [True]]))).reshape(-1, 2)
    for start, stop in breaks.tolist():
        if stop - start > _LONGEST_BREAK:
            return True
        first = max(start - 2, 0)
        crossing = first + np.flatnonzero(lines[first : stop + 2])
        if not len(crossing):
            continue
        top, bottom = int(crossing[0]), int(crossing[-1])
        if top == 0 or bottom == len(rows) - 1:
            if bottom - top < 5:
                continue
            middle, beyond = y0 + (top + bottom) // 2, (max(y0 - 3, 0) if top == 0 else min(y1 + 3, len(grey) - 1))
            inside, outside = (np.abs(grey[y, x0:x1:4, None] - page(middle)).mean(axis=0).min() for y in (middle, beyond))
            if inside < outside:
                return True
        elif bottom - top >= 6:
            strip = grey[y0 + top + 2 : y0 + bottom - 1, x0 + corner : x1 - corner : 2].astype(np.int16)
            if np.abs(strip - page(y0 + (top + bottom) // 2)[:, None, None]).mean(axis=2).min() <= P[3]:
                return True
        elif top - start >= 3 and stop - bottom > 3 and _is_notched(grey, x0, x1, y0 + (top + bottom) // 2):
            return True
    return False


def _is_notched(grey: np.ndarray, x0: int, x1: int, y: int) -> bool:
    """Tell whether the page shows on both sides at row `y`, as it does between two rounded cards that touch."""
    for outside, inside in ((max(x0 - 3, 0), x0 + 1), (min(x1 + 2, grey.shape[1] - 1), x1 - 2)):
        apart = np.abs(grey[:, inside].take([y - 12, y - 2, y + 2, y + 12], mode="clip") - float(grey[y, outside]))
        if apart[1] >= apart[0] / 2 or apart[2] >= apart[3] / 2:
            return False
    return True


def tighten(image: Pixels, box: Box, reach: int) -> Box:
    """Move each side of a box to the sharpest step within `reach` pixels, to win back what shrinking lost."""
    sides = [round(side) for side in box]
    for side in range(4):
        view = image if side % 2 else image.transpose(1, 0, 2)
        start, stop = sides[1 - side % 2], sides[3 - side % 2]
        first, inset = sides[side] - reach - 1, (stop - start) // 8
        if first < 0 or sides[side] + reach >= len(view):
            continue
        strip = view[first : sides[side] + reach + 1, start + inset : stop - inset : 4].astype(np.int16)
        steps = np.minimum(np.abs(np.diff(strip, axis=0)).max(axis=2), 48).mean(axis=1)
        sharp = np.flatnonzero(steps >= 0.75 * steps.max())  # a border has two steps, and belongs to its card
        if steps.max() >= 1:
            sides[side] = first + 1 + int(sharp[0 if side < 2 else -1])
    x0, y0, x1, y1 = map(float, sides)
    return x0, y0, x1, y1
