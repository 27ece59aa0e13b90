"""The default card finder: the outermost rectangles that are one object, and not neighbours across a gutter."""

from functools import cache

import cv2
import numpy as np

from ...boxes import Box
from ...detections import CARD, PARTIAL_CARD, Detections
from ...images import Pixels
from ..elements.ink import Flags, Spans
from ..grouping import Rows, shared_areas
from .edges import StraightEdges
from .gutters import touching_cards, without_gutters
from .rectangles import Rectangles

_NARROWEST, _LOWEST = 64, 52
_LARGER_THAN_A_THUMBNAIL = 150
_WIDEST_COLUMN = 200


def choose_cards(image: Pixels, edges: StraightEdges, rectangles: Rectangles) -> Detections:
    """Pick the cards among the rectangles of an image at one pixel per point, labelled `card` or `partial card`."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    boxes, cut = rectangles.boxes.copy(), rectangles.cut
    sizes = boxes[:, 2:] - boxes[:, :2]
    areas = sizes.prod(axis=1)
    fits = (sizes >= np.where(cut[:, :2] | cut[:, 2:], 0, (_NARROWEST, _LOWEST))).all(axis=1)
    fits &= ~(cut[:, :2] & cut[:, 2:]).any(axis=1) & (areas < 0.8 * grey.size)
    fits[fits] = _respects(boxes[fits], rectangles.free[fits])

    quality = np.where(rectangles.free, 1, rectangles.support.mean(axis=1))

    @cache
    def is_one(row: int) -> bool:
        """Tell whether the rectangle is a single object. A well-drawn one that ends in a gutter is trimmed."""
        box = tuple(boxes[row].tolist())
        trimmed = box if rectangles.free[row] else without_gutters(grey, edges, box, cut[row])
        if trimmed is None or np.abs(boxes[row] - trimmed).max() > (16 if quality[row] >= 0.97 else 0):
            return False
        boxes[row] = trimmed
        return not touching_cards(grey, edges, trimmed)

    def outermost(rows: Rows, depth: int) -> list[int]:
        chosen: list[int] = []
        while len(rows):
            row, rows = int(rows[0]), rows[1:]
            if not is_one(row):
                continue
            inside = shared_areas(boxes[rows], boxes[row]) > 0.9 * areas[rows]
            within = rows[inside & (areas[rows] < 0.6 * areas[row])]
            may_be_list = depth and len(within) and (sizes[row, 0] > _WIDEST_COLUMN or not rectangles.free[row])
            inner = outermost(within, depth - 1) if may_be_list else []
            sound = quality[inner] >= min(quality[row], 0.95)
            for card in inner if _is_list(grey, boxes[inner], sound, areas[row], quality[row]) else [row]:
                chosen.append(card)
                rows = rows[shared_areas(boxes[rows], boxes[card]) < 0.15 * areas[rows]]
        return chosen

    chosen = outermost(np.flatnonzero(fits), 2)
    labels = np.where(are_partial(boxes[chosen], cut[chosen], grey.shape[1]), PARTIAL_CARD, CARD)
    return Detections(boxes[chosen], labels, rectangles.support[chosen].mean(axis=1).round(3))


def _respects(boxes: Spans, free: Flags) -> Flags:
    """Tell which boxes leave the free-standing ones whole: clear of each, within it, or well around it."""
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    valid, filled = np.ones(len(boxes), bool), np.zeros(len(boxes))
    for row in np.flatnonzero(free).tolist():
        shared = shared_areas(boxes, boxes[row])
        room = ((boxes - boxes[row]) * (-1, -1, 1, 1)).min(axis=1)
        valid &= free | (shared < 0.1 * areas[row]) | (room >= 4) | (shared > 0.97 * areas)
        filled += np.where((room >= -2) & (areas > 1.5 * areas[row]), shared, 0)
    return valid & (filled < 0.85 * areas)  # shadows can join neighbours into one outline


def _is_list(grey: np.ndarray, inner: Spans, sound: Flags, area: int, quality: float) -> bool:
    """Tell whether the boxes in a rectangle are cards of their own: apart, more than thumbnails, and most of it."""
    sizes = [
        (box[2:] - box[:2]).prod()
        for box in inner[sound]
        if np.count_nonzero(shared_areas(inner, box + np.array([-2, -2, 2, 2]))) == 1
        if (box[2:] - box[:2]).min() > _LARGER_THAN_A_THUMBNAIL or _has_ground(grey, box)
    ]
    return (len(sizes) > 1 and sum(sizes) > 0.55 * area) or (quality < 0.93 and sum(sizes) > 0.4 * area)


def _has_ground(grey: np.ndarray, box: Spans) -> bool:
    x0, y0, x1, y1 = box.tolist()
    tones = np.bincount(grey[y0:y1:2, x0:x1:2].ravel() >> 2)
    return bool(tones.max() > 0.14 * tones.sum())


def are_partial(boxes: Spans, cut: Flags, width: int) -> Flags:
    """A card may touch the screen's edge or a bar without being cut, which its neighbours' sizes show."""
    sizes = boxes[:, 2:] - boxes[:, :2]
    alike = np.abs(sizes[:, None] - sizes) <= 4
    left, top, right, bottom = cut.T
    facing = (left[:, None] & right) | (right[:, None] & left)
    in_flush_columns = (alike[..., 0] & facing).any(axis=1) & (sizes[:, 0] > 0.4 * width)
    partial = top | bottom | ((left | right) & ~in_flush_columns)
    return partial & ~(alike.all(axis=2) & ~partial).any(axis=1)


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
