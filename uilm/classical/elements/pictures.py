"""Photographs: the areas that change everywhere and have no colour of their own."""

from collections.abc import Iterator

import cv2
import numpy as np

from ...images import Pixels
from ..grouping import runs, shared_areas
from .ink import Spans, sums_in

_SMALLEST = 28
_THUMBNAIL = 64


def find_pictures(image: Pixels, frames: Spans, cards: Spans) -> Spans:
    """Return the boxes of the photographs in an image at one pixel per point, given its rectangles and its cards."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    busy = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) >= 3).view(np.uint8)
    dense = cv2.morphologyEx(cv2.blur(busy * 255, (5, 5)), cv2.MORPH_OPEN, np.ones((17, 17), np.uint8))
    solid = (dense >= 110).view(np.uint8)
    for card in cards:
        cv2.rectangle(solid, (card[:2] - 1).tolist(), card[2:].tolist(), (0,))
        shared, areas = shared_areas(frames, card), (frames[:, 2:] - frames[:, :2]).prod(axis=1)
        frames = frames[(shared < 0.05 * areas) | (shared > 0.95 * areas)]
    boxes = np.concatenate([frames, _blobs(solid)])
    sizes = boxes[:, 2:] - boxes[:, :2]
    areas = sizes.prod(axis=1)
    # A frame is worth more than a blob, since it takes in a photo's plain sky as well.
    gain = (sums_in(cv2.integral(solid), boxes) - 0.3 * areas) * np.where(np.arange(len(boxes)) < len(frames), 1, 0.5)
    rows = np.flatnonzero((gain > 0) & (sizes.min(axis=1) >= _SMALLEST))
    rows, found = rows[np.argsort(-gain[rows], kind="stable")], []
    while len(rows):
        row, rows = rows[0], rows[1:]
        for x0, y0, x1, y1 in _between_gutters(grey, *boxes[row].tolist()):
            if _is_photo(grey[y0:y1, x0:x1]):
                found.append((x0, y0, x1, y1))
                shared = shared_areas(boxes[rows], np.array(found[-1]))
                rows = rows[shared < 0.2 * np.minimum(areas[rows], (x1 - x0) * (y1 - y0))]
    return np.array(found, np.intp).reshape(-1, 4)


def _blobs(solid: np.ndarray) -> Spans:
    """Return the boxes of the areas that fill most of theirs."""
    boxes = []
    for contour in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        if -cv2.contourArea(contour, oriented=True) > 0.55 * width * height:  # a hole's contour turns the other way
            boxes.append((x, y, x + width, y + height))
    return np.array(boxes, np.intp).reshape(-1, 4)


def _between_gutters(grey: np.ndarray, x0: int, y0: int, x1: int, y1: int) -> Iterator[tuple[int, int, int, int]]:
    """Split a box along the rows and columns where the ground around it runs right through."""
    for turned, view in enumerate([grey[y0:y1, max(x0 - 3, 0) : x1 + 3], grey[max(y0 - 3, 0) : y1 + 3, x0:x1].T]):
        if view.shape[1] == grey.shape[1 - turned]:  # no ground at either end to go by
            continue
        filled = np.ptp(view, axis=1) > 14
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
        rough = np.abs(cv2.Laplacian(middle, cv2.CV_16S)) >= 4
        return bool(_commonest_tones(middle) < 0.3 and rough.mean() > 0.7)
    rough = np.abs(cv2.Laplacian(grey[::2, ::2], cv2.CV_16S)) >= 5
    return bool(_commonest_tones(grey[::2, ::2]) < 0.3 + 0.5 * min(rough.mean(), 0.6) and rough.mean() > 0.2)


def _commonest_tones(grey: np.ndarray) -> float:
    return float(np.sort(np.bincount(grey.ravel() >> 3, minlength=32))[-2:].sum() / grey.size)
