"""The default card finder: the outermost rectangles that are one object, and not neighbours across a gutter."""

from functools import cache

import cv2
import numpy as np

from ...boxes import Box, areas, padded, sizes
from ...detections import CARD, PARTIAL_CARD, Detections
from ...images import Pixels
from ..elements.ink import Flags, Spans
from ..grouping import Rows
from ..overlap import containment, intersections
from .edges import StraightEdges
from .gutters import touching_cards, without_gutters
from .rectangles import Rectangles

_NARROWEST, _LOWEST = 64, 52
_LARGER_THAN_A_THUMBNAIL = 150
_WIDEST_COLUMN = 200
_LARGEST = 0.8  # of the screen's area
_WELL_DRAWN, _SOUND, _DOUBTFUL = 0.97, 0.95, 0.93  # the mean support of a rectangle's sides
_WIDEST_GUTTER = 16  # points
_ROOM, _FLUSH, _SAME_SIZE = 4, 2, 4
# Shares of a rectangle's area: in another, or covered by others.
_CLEAR, _APART, _INSIDE, _WITHIN = 0.1, 0.15, 0.9, 0.97
_ITEM, _LIST, _DOUBTFUL_LIST, _JOINED = 0.6, 0.55, 0.4, 0.85
_MUCH_LARGER = 1.5
_GROUND = 0.14  # the share of a card's pixels that have its commonest tone, at least
_FLUSH_COLUMN = 0.4  # of the screen's width
_STRONG_STEP, _NEARLY_AS_SHARP = 48, 0.75


def choose_cards(image: Pixels, edges: StraightEdges, rectangles: Rectangles) -> Detections:
    """Pick the cards among the rectangles of an image at one pixel per point, labelled `card` or `partial card`."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    boxes, cut = rectangles.boxes.copy(), rectangles.cut
    extent, area = sizes(boxes), areas(boxes)
    fits = (extent >= np.where(cut[:, :2] | cut[:, 2:], 0, (_NARROWEST, _LOWEST))).all(axis=1)
    fits &= ~(cut[:, :2] & cut[:, 2:]).any(axis=1) & (area < _LARGEST * grey.size)
    fits[fits] = _respects(boxes[fits], rectangles.free[fits])

    quality = np.where(rectangles.free, 1, rectangles.support.mean(axis=1))

    @cache
    def is_one(row: int) -> bool:
        """Tell whether the rectangle is a single object. A well-drawn one that ends in a gutter is trimmed."""
        box = tuple(boxes[row].tolist())
        trimmed = box if rectangles.free[row] else without_gutters(grey, edges, box, cut[row])
        if trimmed is None or np.abs(boxes[row] - trimmed).max() > _WIDEST_GUTTER * (quality[row] >= _WELL_DRAWN):
            return False
        boxes[row] = trimmed
        return not touching_cards(grey, edges, trimmed)

    def outermost(rows: Rows, depth: int) -> list[int]:
        chosen: list[int] = []
        while len(rows):
            row, rows = int(rows[0]), rows[1:]
            if not is_one(row):
                continue
            inside = containment(boxes[rows], boxes[row])[:, 0] > _INSIDE
            within = rows[inside & (area[rows] < _ITEM * area[row])]
            may_be_list = depth and len(within) and (extent[row, 0] > _WIDEST_COLUMN or not rectangles.free[row])
            inner = outermost(within, depth - 1) if may_be_list else []
            sound = quality[inner] >= min(quality[row], _SOUND)
            for card in inner if _is_list(grey, boxes[inner], sound, area[row], quality[row]) else [row]:
                chosen.append(card)
                rows = rows[containment(boxes[rows], boxes[card])[:, 0] < _APART]
        return chosen

    chosen = outermost(np.flatnonzero(fits), 2)
    labels = np.where(are_partial(boxes[chosen], cut[chosen], grey.shape[1]), PARTIAL_CARD, CARD)
    return Detections(boxes[chosen], labels, rectangles.support[chosen].mean(axis=1).round(3))


def _respects(boxes: Spans, free: Flags) -> Flags:
    """Tell which boxes leave the free-standing ones whole: clear of each, within it, or well around it."""
    area = areas(boxes)
    valid, filled = np.ones(len(boxes), bool), np.zeros(len(boxes))
    for row in np.flatnonzero(free).tolist():
        shared = intersections(boxes, boxes[row])[:, 0]
        room = ((boxes - boxes[row]) * (-1, -1, 1, 1)).min(axis=1)
        valid &= free | (shared < _CLEAR * area[row]) | (room >= _ROOM) | (shared > _WITHIN * area)
        filled += np.where((room >= -_FLUSH) & (area > _MUCH_LARGER * area[row]), shared, 0)
    return valid & (filled < _JOINED * area)  # shadows can join neighbours into one outline


def _is_list(grey: np.ndarray, inner: Spans, sound: Flags, area: int, quality: float) -> bool:
    """Tell whether the boxes in a rectangle are cards of their own: apart, more than thumbnails, and most of it."""
    items = [
        (box[2:] - box[:2]).prod()
        for box in inner[sound]
        if np.count_nonzero(intersections(inner, padded(box, _FLUSH))) == 1
        if (box[2:] - box[:2]).min() > _LARGER_THAN_A_THUMBNAIL or _has_ground(grey, box)
    ]
    return (len(items) > 1 and sum(items) > _LIST * area) or (
        quality < _DOUBTFUL and sum(items) > _DOUBTFUL_LIST * area
    )


def _has_ground(grey: np.ndarray, box: Spans) -> bool:
    x0, y0, x1, y1 = box.tolist()
    tones = np.bincount(grey[y0:y1:2, x0:x1:2].ravel() >> 2)
    return bool(tones.max() > _GROUND * tones.sum())


def are_partial(boxes: Spans, cut: Flags, width: int) -> Flags:
    """A card may touch the screen's edge or a bar without being cut, which its neighbours' sizes show."""
    extent = sizes(boxes)
    alike = np.abs(extent[:, None] - extent) <= _SAME_SIZE
    left, top, right, bottom = cut.T
    facing = (left[:, None] & right) | (right[:, None] & left)
    in_flush_columns = (alike[..., 0] & facing).any(axis=1) & (extent[:, 0] > _FLUSH_COLUMN * width)
    partial = top | bottom | ((left | right) & ~in_flush_columns)
    return partial & ~(alike.all(axis=2) & ~partial).any(axis=1)


def tighten(image: Pixels, box: Box, reach: int) -> Box:
    """Move each side of a box to the sharpest step near it, to win back what shrinking lost.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    box
        `x0, y0, x1, y1` in pixels.
    reach
        The most pixels that a side moves.

    Returns
    -------
    Box
        In whole pixels.

    Examples
    --------
    >>> image = np.pad(np.full((40, 40, 3), 255, np.uint8), ((10, 10), (10, 10), (0, 0)))
    >>> tighten(image, (8, 11, 52, 49), 3)
    (10.0, 10.0, 50.0, 50.0)
    """
    sides = [round(side) for side in box]
    for side in range(4):
        view = image if side % 2 else image.transpose(1, 0, 2)
        start, stop = sides[1 - side % 2], sides[3 - side % 2]
        first, inset = sides[side] - reach - 1, (stop - start) // 8
        if first < 0 or sides[side] + reach >= len(view):
            continue
        strip = view[first : sides[side] + reach + 1, start + inset : stop - inset : 4].astype(np.int16)
        steps = np.minimum(np.abs(np.diff(strip, axis=0)).max(axis=2), _STRONG_STEP).mean(axis=1)
        sharp = np.flatnonzero(steps >= _NEARLY_AS_SHARP * steps.max())  # a border has two steps, and is its card's
        if steps.max() >= 1:
            sides[side] = first + 1 + int(sharp[0 if side < 2 else -1])
    x0, y0, x1, y1 = map(float, sides)
    return x0, y0, x1, y1
