"""Resizing, and the changes of colour and sharpness that leave every label true."""

import cv2
import numpy as np

from .sample import Image


def resized(image: Image, width: int, height: int) -> Image:
    shrinks = width < 0.75 * image.shape[1]  # above that, linear does not alias, and is several times as quick
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, (max(width, 1), max(height, 1)), interpolation=method), dtype=np.uint8)


def recoloured(image: Image, rng: np.random.Generator) -> Image:
    """Give a screen another theme: other hues, dark for light, more or less contrast."""
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
    if rng.random() < 0.2:
        grey = rng.uniform(0.3, 1)
        mixing = (1 - grey) * mixing + grey / 3
    black, white = 0.0, 255.0
    if rng.random() < 0.35:
        black, white = rng.uniform(-10, 50), rng.uniform(205, 260)
    if rng.random() < 0.12:
        black, white = white, black
    matrix = np.column_stack([mixing * (white - black) / 255, np.full(3, black)])
    return np.asarray(cv2.transform(image, matrix), dtype=np.uint8)


def degraded(image: Image, rng: np.random.Generator) -> Image:
    """Make a picture look like a screenshot that was shrunk and saved as a JPEG on its way."""
    height, width = image.shape[:2]
    factor = rng.uniform(0.72, 1)
    small = resized(image, round(width * factor), round(height * factor))
    _, data = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 92))])
    return resized(np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), dtype=np.uint8), width, height)
