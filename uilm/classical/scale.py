"""How large a screenshot is drawn. Lengths in this package are in points: a phone is about 375 points wide."""

import cv2
import numpy as np

from ..errors import InputError
from ..images import Pixels

PHONE_WIDTH = 375
DESKTOP_WIDTH = 1440
_LETTER_HEIGHT = 10.5  # the median in body text, with the pixel that edge detection adds
_FEWEST_LETTERS = 12
QUAD_HD_HEIGHTS = {2560, 2880, 2960, 3040, 3088, 3120, 3168, 3200}  # of phones as wide as a 1440 page
_PHONE_WIDTHS = {1008, 1080, 1125, 1170, 1179, 1206, 1220, 1242, 1260, 1284, 1290, 1320, 1344}


def screen_scale(image: Pixels) -> float:
    """Return the pixels per point of a screenshot: about 1, 2 or 3 for a 1x, 2x or 3x capture.

    A phone's width settles it, for a scrolling capture too. Desktops, tablets and crops go by the size of their text.
    """
    height, width = image.shape[:2]
    as_phone = max(width / PHONE_WIDTH, 0.75)
    if height >= 1.55 * width and (width < 1000 or _is_phone_size(width, height)):
        return as_phone
    letters = _letter_heights(image[:2400])
    if len(letters) < _FEWEST_LETTERS:
        return as_phone if height > width else max(width / DESKTOP_WIDTH, 1.0)
    by_text = float(np.median(letters)) / _LETTER_HEIGHT
    if height > width and 0.55 < by_text / as_phone < 1.7:
        return as_phone
    return float(np.clip(round(by_text * 2) / 2, 1, 4))


def shrink(image: Pixels, factor: float) -> Pixels:
    """Return the image `factor` times smaller, or the image itself if that would hardly be smaller."""
    if factor < 1.15:
        return image
    size = max(round(image.shape[1] / factor), 1), max(round(image.shape[0] / factor), 1)
    small: np.ndarray = image
    while small.shape[1] >= 2 * size[0] and small.shape[0] >= 2 * size[1]:  # halving is OpenCV's fast path
        small = cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(small, size, interpolation=cv2.INTER_LINEAR), np.uint8)


def stretch(small: np.ndarray, large: np.ndarray) -> np.ndarray:
    """Return the four factors that take a box on one image to the same place on a resized copy."""
    return np.tile([large.shape[1] / small.shape[1], large.shape[0] / small.shape[0]], 2)


def _is_phone_size(width: int, height: int) -> bool:
    """Tell a large phone from the capture of a whole desktop page, which may be as tall."""
    return width in _PHONE_WIDTHS or (width == 1440 and height in QUAD_HD_HEIGHTS)


def _letter_heights(image: Pixels) -> np.ndarray:
    """Return the heights of the marks that have a like mark close on each side, on the same baseline."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 40
    marks = cv2.connectedComponentsWithStats(edges.view(np.uint8))[2][1:]
    marks = marks[(marks[:, 3] >= 7) & (marks[:, 3] <= 90)]
    x, y, width, height, _ = marks[np.lexsort((marks[:, 0], marks[:, 1] + marks[:, 3]))].T
    follows = (np.diff(y + height) == 0) & (x[1:] - (x + width)[:-1] < height[1:])
    follows &= np.abs(np.diff(height)) <= 0.35 * height[1:]
    return height[1:-1][follows[:-1] & follows[1:]]


def checked_image(image: Pixels) -> Pixels:
    """Return the image in one block of memory, having refused any array that is not RGB `uint8`."""
    array = np.asarray(image)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] != 3 or not array.size:
        cause = f"an image must be (height, width, 3) uint8, not {array.shape} {array.dtype}"
        raise InputError(cause, "Convert it to RGB, or load it with uilm.images.read_image")
    return np.ascontiguousarray(array)
