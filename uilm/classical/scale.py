"""How large a screenshot is drawn. Lengths in this package are in points: a phone is about 375 points wide."""

import cv2
import numpy as np

from ..errors import InputError
from ..images import Pixels

PHONE_WIDTH = 375
DESKTOP_WIDTH = 1440
_LETTER_HEIGHT = 9.5  # the median in body text, with the pixel that edge detection adds
_FEWEST_LETTERS = 20


def screen_scale(image: Pixels) -> float:
    """Return the pixels per point of a screenshot: about 1, 2 or 3 for a 1x, 2x or 3x capture.

    A phone's proportions settle it. Desktops, tablets, crops and scrolling captures go by the size of their text.
    """
    height, width = image.shape[:2]
    as_phone = max(width / PHONE_WIDTH, 0.75)
    if 1.55 <= height / width <= 2.4:
        return as_phone
    letters = _letter_heights(image[:2400])
    if len(letters) < _FEWEST_LETTERS:
        return as_phone if height > width else max(width / DESKTOP_WIDTH, 1.0)
    by_text = float(np.median(letters)) / _LETTER_HEIGHT
    if height > width and 0.6 < by_text / as_phone < 1.6:
        return as_phone
    return float(np.clip(round(by_text * 2) / 2, 1, 4))


def shrink(image: Pixels, factor: float) -> Pixels:
    """Return the image `factor` times smaller, or the image itself if that would hardly be smaller."""
    if factor < 1.15:
        return image
    size = max(round(image.shape[1] / factor), 1), max(round(image.shape[0] / factor), 1)
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:  # halving is OpenCV's fast path
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def stretch(small: np.ndarray, large: np.ndarray) -> np.ndarray:
    """Return the four factors that take a box on one image to the same place on a resized copy."""
    return np.tile([large.shape[1] / small.shape[1], large.shape[0] / small.shape[0]], 2)


def _letter_heights(image: Pixels) -> np.ndarray:
    """Return the heights of the marks that stand close beside a mark on the same baseline."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 48
    x, y, width, height, _ = cv2.connectedComponentsWithStats(edges.view(np.uint8))[2][1:].T
    order = np.lexsort((x, y + height))
    order = order[(height[order] >= 6) & (height[order] <= 90)]
    this, following = order[:-1], order[1:]
    level = y[this] + height[this] == y[following] + height[following]
    return height[this][level & (x[following] - x[this] - width[this] < height[this])]


def checked_image(image: Pixels) -> Pixels:
    """Return the image in one block of memory, having refused any array that is not RGB `uint8`."""
    array = np.asarray(image)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] != 3 or not array.size:
        cause = f"an image must be (height, width, 3) uint8, not {array.shape} {array.dtype}"
        raise InputError(cause, "Convert it to RGB, or load it with uilm.images.read_image")
    return np.ascontiguousarray(array)
