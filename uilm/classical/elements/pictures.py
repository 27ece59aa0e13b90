"""Photographs: the areas that change everywhere and have no colour of their own."""

from collections.abc import Iterator

import cv2
import numpy as np

from ...boxes import areas, sizes
from ...images import Pixels
from ..grouping import runs
from ..overlap import containment, intersections
from .ink import Spans, sums_in

_SMALLEST = 28
_THUMBNAIL = 64
_BUSY, _GUTTER = 3, 14  # grey levels: the least change in a photo, and the most along a gutter
_BLUR, _BLOCK, _DENSE = (5, 5), np.ones((17, 17), np.uint8), 110  # the last is of 255
_OUTSIDE, _INSIDE = 0.05, 0.95  # the share of a frame that is in a card
_LEAST_DENSE, _BLOB_WORTH, _BLOB_FILL = 0.3, 0.5, 0.55
_OVERLAP = 0.2  # of the smaller of two photos
_ROUGH, _THUMBNAIL_ROUGH = 5, 4  # the Laplacian
_LEAST_ROUGH, _VERY_ROUGH, _THUMBNAIL_LEAST_ROUGH = 0.2, 0.6, 0.7  # shares of the pixels
_FLAT_TONES = 0.3  # the share of a smooth photo in its two commonest tones, at most


def find_pictures(image: Pixels, frames: Spans, cards: Spans) -> Spans:
    """Return the boxes of the photographs in an image at one pixel per point, given its rectangles and its cards."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    busy = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) >= _BUSY).view(np.uint8)
    dense = cv2.morphologyEx(cv2.blur(busy * 255, _BLUR), cv2.MORPH_OPEN, _BLOCK)
    solid = (dense >= _DENSE).view(np.uint8)
    for card in cards:
        cv2.rectangle(solid, (card[:2] - 1).tolist(), card[2:].tolist(), (0,))
        share = containment(frames, card)[:, 0]
        frames = frames[(share < _OUTSIDE) | (share > _INSIDE)]
    boxes = np.concatenate([frames, _blobs(solid)])
    area = areas(boxes)
    # A frame is worth more than a blob, since it takes in a photo's plain sky as well.
    gain = sums_in(cv2.integral(solid), boxes) - _LEAST_DENSE * area
    gain[len(frames) :] *= _BLOB_WORTH
    rows = np.flatnonzero((gain > 0) & (sizes(boxes).min(axis=1) >= _SMALLEST))
    rows, found = rows[np.argsort(-gain[rows], kind="stable")], []
    while len(rows):
        row, rows = rows[0], rows[1:]
        for x0, y0, x1, y1 in _between_gutters(grey, *boxes[row].tolist()):
            if _is_photo(grey[y0:y1, x0:x1]):
                found.append((x0, y0, x1, y1))
                shared = intersections(boxes[rows], found[-1])[:, 0]
                rows = rows[shared < _OVERLAP * np.minimum(area[rows], (x1 - x0) * (y1 - y0))]
    return np.array(found, np.intp).reshape(-1, 4)


def _blobs(solid: np.ndarray) -> Spans:
    """Return the boxes of the areas that fill most of theirs."""
    boxes = []
    for contour in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        if -cv2.contourArea(contour, oriented=True) > _BLOB_FILL * width * height:  # a hole turns the other way
            boxes.append((x, y, x + width, y + height))
    return np.array(boxes, np.intp).reshape(-1, 4)


def _between_gutters(grey: np.ndarray, x0: int, y0: int, x1: int, y1: int) -> Iterator[tuple[int, int, int, int]]:
    """Split a box along the rows and columns where the ground around it runs right through."""
    for turned, view in enumerate([grey[y0:y1, max(x0 - 3, 0) : x1 + 3], grey[max(y0 - 3, 0) : y1 + 3, x0:x1].T]):
        if view.shape[1] == grey.shape[1 - turned]:  # no ground at either end to go by
            continue
        filled = np.ptp(view, axis=1) > _GUTTER
        if not filled.all():
            for start, stop in runs(filled):
                if stop - start >= _SMALLEST:
                    part = (x0 + start, y0, x0 + stop, y1) if turned else (x0, y0 + start, x1, y0 + stop)
                    yield from _between_gutters(grey, *part)
            return
    yield x0, y0, x1, y1


def _is_photo(grey: np.ndarray) -> bool:
    """Drawn things are mostly a few flat tones, or a gradient with little on it."""
    if max(grey.shape) < _THUMBNAIL:
        middle = grey[len(grey) // 7 : -len(grey) // 7, grey.shape[1] // 7 : -grey.shape[1] // 7]
        rough = np.abs(cv2.Laplacian(middle, cv2.CV_16S)) >= _THUMBNAIL_ROUGH
        return bool(_commonest_tones(middle) < _FLAT_TONES and rough.mean() > _THUMBNAIL_LEAST_ROUGH)
    share = (np.abs(cv2.Laplacian(grey[::2, ::2], cv2.CV_16S)) >= _ROUGH).mean()
    return bool(_commonest_tones(grey[::2, ::2]) < _FLAT_TONES + min(share, _VERY_ROUGH) / 2 and share > _LEAST_ROUGH)


def _commonest_tones(grey: np.ndarray) -> float:
    return float(np.sort(np.bincount(grey.ravel() >> 3, minlength=32))[-2:].sum() / grey.size)
