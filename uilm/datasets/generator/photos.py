"""Pictures for generated screens: cut from the photos in real screenshots where there are any, else painted."""

from collections.abc import Iterator, Sequence
from random import Random

import cv2
import numpy as np

from ..pixels import resized
from ..sample import Image
from ..screen import GRAPHIC_CLASS
from ..store import Entry, stored_image

_CELL = 8
_WINDOWS = ((30, 40), (22, 22), (16, 28), (15, 15), (10, 11))  # rows and columns of cells, the largest first
_PAINTED_SHARE = 0.12


class Photos:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.real = [photo for entry in entries if entry.layers is None for photo in _photos_in(entry)]

    def jpeg(self, rng: Random, width: int, height: int) -> bytes:
        if self.real and rng.random() > _PAINTED_SHARE:
            photo = max(rng.choices(self.real, k=1 + max(width, height) // 70), key=lambda one: one.size)
            factor = min(photo.shape[1] / width, photo.shape[0] / height) * rng.uniform(0.85, 1)
            w, h = max(int(width * factor), 1), max(int(height * factor), 1)
            x, y = rng.randint(0, photo.shape[1] - w), rng.randint(0, photo.shape[0] - h)
            image = resized(photo[y : y + h, x : x + w], width, height)
        else:
            image = _painted(rng, width, height)
        if min(width, height) > 50 and rng.random() < 0.16:
            image = _cut_out(image, rng)
        return cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def _photos_in(entry: Entry) -> Iterator[Image]:
    """Yield the windows of a screenshot in which hardly a cell is flat, as no interface but a photo is."""
    image = stored_image(entry.image)
    rows, columns = image.shape[0] // _CELL, image.shape[1] // _CELL
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)[: rows * _CELL, : columns * _CELL]
    cells = np.sort(grey.reshape(rows, _CELL, columns, _CELL).swapaxes(1, 2).reshape(rows, columns, -1), axis=2)
    flat = (cells[..., 44] - cells[..., 20] < 3).astype(np.float32)
    for x0, y0, x1, y1 in (entry.labels.of_class(GRAPHIC_CLASS) // _CELL).astype(int).tolist():
        flat[y0 : y1 + 1, x0 : x1 + 1] = rows * columns  # an icon must not come along without its label
    flat[: rows // 20 + 1] = rows * columns  # nor may the status bar
    for high, wide in _WINDOWS:
        while high < rows and wide < columns:
            shares = cv2.blur(flat, (wide, high), anchor=(0, 0))[: rows - high, : columns - wide]
            y, x = np.unravel_index(shares.argmin(), shares.shape)
            if shares[y, x] > 0.3:
                break
            flat[y : y + high, x : x + wide] = 1
            window = image[y * _CELL : (y + high) * _CELL, x * _CELL : (x + wide) * _CELL]
            if _is_one_photo(window):
                yield (window * min(250 / max(int(window.max()), 1), 2.5)).astype(np.uint8)  # backdrops are dimmed


def _is_one_photo(window: Image) -> bool:
    """Rule out dense text, where one tone prevails, and windows that the edge of a button or a picture crosses."""
    grey = cv2.cvtColor(window, cv2.COLOR_RGB2GRAY).astype(np.int16)
    seams = max((np.abs(side[2:] - side[:-2]) > 20).mean(axis=1).max() for side in (grey, grey.T))
    return bool(np.bincount(grey.ravel() // 6).max() < 0.24 * grey.size and seams < 0.66)


def _painted(rng: Random, width: int, height: int) -> Image:
    """Paint overlapping blots of every size, which have the statistics of a natural scene."""
    noise = np.random.default_rng(rng.getrandbits(32))
    palette = (noise.uniform(20, 235, (5, 1)) + noise.normal(0, 35, (5, 3))).clip(0, 255)
    image = resized(palette[noise.integers(5, size=(3, 2))].astype(np.uint8), width, height)
    for step in range(2, rng.randint(15, 90)):
        axes = [int(max(width, height) / step**0.8 * rng.uniform(0.2, 0.9)) + 1 for _ in range(2)]
        colour = (palette[rng.randrange(5)] * rng.uniform(0.6, 1.2)).tolist()
        cv2.ellipse(image, (rng.randrange(width), rng.randrange(height)), axes, rng.uniform(0, 180), 0, 360, colour, -1)
    soft = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.7, 3))
    return (soft + noise.normal(0, 5, (height, width, 1))).clip(0, 255).astype(np.uint8)


def _cut_out(image: Image, rng: Random) -> Image:
    """Make a product shot: a piece of the photo on a white ground, where a card's edge is hard to see."""
    height, width = image.shape[:2]
    mask = np.zeros((height, width), np.uint8)
    for _ in range(rng.randint(1, 3)):
        centre = np.array([rng.uniform(0.4, 0.6) * width, rng.uniform(0.45, 0.55) * height])
        reach = np.array([rng.uniform(0.12, 0.38) * width, rng.uniform(0.2, 0.42) * height])
        if rng.random() < 0.5:
            cv2.ellipse(mask, centre.astype(int).tolist(), reach.astype(int).tolist(), 0, 0, 360, 255, -1, cv2.LINE_AA)
        else:
            cv2.rectangle(mask, (centre - reach).astype(int).tolist(), (centre + reach).astype(int).tolist(), 255, -1)
    alpha = mask[..., None] / 255
    return (image * alpha + rng.choice([255, 255, 246, 236]) * (1 - alpha)).astype(np.uint8)
