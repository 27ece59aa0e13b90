"""How large a screenshot is drawn, and resizing it. Lengths in this package are in points unless they say otherwise."""

import cv2
import numpy as np

from ..density import estimate_density
from ..images import Pixels, checked_image
from .clues import read_clues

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
    return estimate_density((image.shape[1], image.shape[0]), read_clues(image))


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
