"""Screenshots: pixels in, detections or components out."""

import numpy as np

from .. import classical
from ..detections import Detections
from ..files import StrPath
from ..images import read_image
from ..methods import Method


def detect(
    image: StrPath | np.ndarray,
    *,
    method: Method | str | None = None,
    weights: StrPath | None = None,
    device: str = "cpu",
) -> Detections:
    """Find the cards and graphics of a screenshot, given as a path or as an RGB `uint8` array."""
    pixels = image if isinstance(image, np.ndarray) else read_image(image)
    return classical.detect_elements(pixels)
