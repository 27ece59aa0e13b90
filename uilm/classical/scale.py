"""How large a screenshot is drawn, and resizing it. Lengths in this package are in points unless they say otherwise."""

import cv2
import numpy as np

from ..density import estimate_density
from ..images import Pixels, checked_image

_MOST_PIXELS = 9_000_000  # that are searched for text
_WORD_HEIGHT = 0.86  # of the font's size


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
    middle = np.interp(np.linspace(0.15, 0.75, 13), shares, np.log(heights[order])).mean()  # less headings and specks
    return estimate_density((width, height), float(np.exp(middle)) / _WORD_HEIGHT, lengths.sum() / 6)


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


def _words(image: Pixels) -> tuple[np.ndarray, np.ndarray]:
    """Return the height in pixels of each run of letters, and its length in heights. Any script gives much the same."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    strokes = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((1, 2), np.uint8)) > 40).view(np.uint8)
    joined = cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, np.ones((1, 13), np.uint8))
    contours = cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    _, _, across, down = np.reshape([cv2.boundingRect(contour) for contour in contours], (-1, 4)).astype(np.intp).T
    filled = -np.array([cv2.contourArea(contour, oriented=True) for contour in contours]) / (across * down)
    is_word = (down >= 4) & (down <= 120) & (across >= 1.8 * down) & (filled > 0.35)
    return down[is_word], np.minimum(across / down, 8)[is_word]
