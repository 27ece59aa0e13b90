"""How large a screenshot is drawn, and resizing it. Lengths in this package are in points unless they say otherwise."""

import cv2
import numpy as np

from ..density import estimate_density
from ..images import Pixels, checked_image

_MOST_PIXELS = 9_000_000  # that are searched for text
_WORD_HEIGHT = 0.86  # of the font's size
_STROKE = 40  # grey levels
_LETTER_GAP = 13  # pixels
_WORD_HEIGHTS, _WORD_ASPECTS, _WORD_FILL = (4, 120), (1.8, 8), 0.35
_LINE_ASPECT = 6
_BODY = np.linspace(0.15, 0.75, 13)  # the quantiles of the words' heights that are neither specks nor headings
_WORTH_SHRINKING = 1.15


def screen_scale(image: Pixels) -> float:
    """Estimate the density of a screenshot from the size of its text and its own.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`: a whole screen, a scrolling capture or a crop, resized or not.

    Returns
    -------
    float
        Its pixels to a point: 1, 2 or 3 for a 1x, 2x or 3x capture.

    Examples
    --------
    >>> from uilm.classical import sample_feed
    >>> screen_scale(sample_feed(scale=2).image)
    2.0
    """
    image = checked_image(image)
    height, width = image.shape[:2]
    heights, lengths = _words(image[: _MOST_PIXELS // width])
    if not len(heights):
        return estimate_density((width, height))
    order = np.argsort(heights)
    shares = np.cumsum(lengths[order]) / lengths.sum()
    middle = np.interp(_BODY, shares, np.log(heights[order])).mean()
    return estimate_density((width, height), float(np.exp(middle)) / _WORD_HEIGHT, lengths.sum() / _LINE_ASPECT)


def shrink(image: Pixels, factor: float) -> Pixels:
    """Make an image smaller, quickly.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    factor
        How many times. Under 1.15 the image itself is returned.

    Returns
    -------
    ndarray
        The smaller image.

    Examples
    --------
    >>> shrink(np.zeros((90, 30, 3), np.uint8), 3).shape
    (30, 10, 3)
    """
    if factor < _WORTH_SHRINKING:
        return image
    size = max(round(image.shape[1] / factor), 1), max(round(image.shape[0] / factor), 1)
    small: np.ndarray = image
    while small.shape[1] >= 2 * size[0] and small.shape[0] >= 2 * size[1]:  # halving is OpenCV's fast path
        small = cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(small, size, interpolation=cv2.INTER_LINEAR), np.uint8)


def stretch(small: np.ndarray, large: np.ndarray) -> np.ndarray:
    """Return the four factors that take a box on one image to the same place on a resized copy."""
    return np.tile([large.shape[1] / small.shape[1], large.shape[0] / small.shape[0]], 2)


def _words(image: Pixels) -> tuple[np.ndarray, np.ndarray]:
    """Return the height in pixels of each run of letters, and its length in heights. Any script gives much the same."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    strokes = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((1, 2), np.uint8)) > _STROKE).view(np.uint8)
    joined = cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, np.ones((1, _LETTER_GAP), np.uint8))
    contours = cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    _, _, across, down = np.reshape([cv2.boundingRect(contour) for contour in contours], (-1, 4)).astype(np.intp).T
    filled = -np.array([cv2.contourArea(contour, oriented=True) for contour in contours]) / (across * down)
    is_word = (down >= _WORD_HEIGHTS[0]) & (down <= _WORD_HEIGHTS[1]) & (filled > _WORD_FILL)
    is_word &= across >= _WORD_ASPECTS[0] * down
    return down[is_word], np.minimum(across / down, _WORD_ASPECTS[1])[is_word]
