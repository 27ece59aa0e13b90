"""Running a detector over an image of any size, with no box cut by a seam and none found twice."""

import itertools
import math
from collections.abc import Callable

import cv2
import numpy as np

from ..classical.overlap import containment, ious
from ..detections import Detections
from .boundary import Image

Network = Callable[[Image], Detections]

LEVELS = 3  # of the pyramid: the working scale, a half and a quarter
_LEVEL_SIDES = (150, 384)  # pixels; the longer sides of the boxes that a level answers for
_TILE = 1280
_LARGEST = 416  # a box up to this size is whole in the tile that owns its centre
_SLACK = 16  # two tiles may see a centre at a seam a little apart, so both own this much of the other's side
_STRIDE = 32
_PADDING = 128
_SAME_BOX = 0.5
_FAINTEST_PIECE = 0.3
_PIECE_INSIDE = 0.9


def detect_pyramid(network: Network, pixels: Image, zoom: float = 1.0, levels: int = LEVELS) -> Detections:
    """Search `pixels` and their halvings, best first. The network has seen no box larger than a crop."""
    if levels == 1:
        return detect_tiled(network, pixels, zoom)
    shortest, longest = np.multiply(_LEVEL_SIDES, zoom)
    fine = detect_tiled(network, pixels, zoom)
    if max(pixels.shape[:2]) <= longest:
        return fine
    half = _halved(pixels)
    coarse = detect_pyramid(network, half, zoom, levels - 1)
    coarse = coarse[_longer_sides(coarse) >= shortest]
    coarse.boxes *= (pixels.shape[1] / half.shape[1], pixels.shape[0] / half.shape[0]) * 2
    return _without_doubles(Detections.join([fine[_longer_sides(fine) <= longest], coarse]))


def _halved(pixels: Image) -> Image:
    size = math.ceil(pixels.shape[1] / 2), math.ceil(pixels.shape[0] / 2)
    pictures = np.dsplit(pixels, pixels.shape[2] // 3)  # OpenCV shrinks at most four channels at once
    return np.dstack([cv2.resize(picture, size, interpolation=cv2.INTER_AREA) for picture in pictures])


def detect_tiled(network: Network, pixels: Image, zoom: float = 1.0) -> Detections:
    """Return what `network` finds in (H, W, C) pixels, best first. `zoom` multiplies the size of the tiles.

    Tiles overlap by more than the largest ordinary box, and each keeps the boxes centred in its own part.
    Where a seam cuts a larger box, the same search at half the size finds it whole.
    """
    height, width = pixels.shape[:2]
    largest, slack = round(_LARGEST * zoom), round(_SLACK * zoom)
    spans = [_spans(length, round(_TILE * zoom), largest + 4 * slack) for length in (width, height)]
    parts, cut_parts = [], []
    for (x0, x1, *own_x), (y0, y1, *own_y) in itertools.product(*spans):
        found = _run(network, pixels[y0:y1, x0:x1])
        found.boxes += (x0, y0, x0, y0)
        centres = (found.boxes[:, :2] + found.boxes[:, 2:]) / 2
        low, high = np.transpose([own_x, own_y])
        owned = ((centres >= low - slack) & (centres <= high + slack)).all(axis=1)
        seams = np.array([x0 > 0, y0 > 0, x1 < width, y1 < height])
        cut = ((np.abs(found.boxes - (x0, y0, x1, y1)) < slack / 2) & seams).any(axis=1)
        parts.append(found[owned & ~cut])
        cut_parts.append(found[cut & (_longer_sides(found) > largest) & (found.scores >= _FAINTEST_PIECE)])
    if len(pieces := Detections.join(cut_parts)):
        parts.append(_wholes(network, pixels, zoom, pieces))
    return _without_doubles(Detections.join(parts))


def _spans(length: int, tile: int, overlap: int) -> list[tuple[int, int, float, float]]:
    """Cut an axis into the fewest equal spans; return each one's start and end, and those of the part it owns."""
    count = max(math.ceil((length - overlap) / (tile - overlap)), 1)
    starts = [round(index * (length - overlap) / count) for index in range(count)]
    ends = [start + overlap for start in starts[1:]] + [length]
    seams = [0.0, *(start + overlap / 2 for start in starts[1:]), float(length)]
    return list(zip(starts, ends, seams[:-1], seams[1:], strict=True))


def _run(network: Network, pixels: Image) -> Detections:
    height, width = pixels.shape[:2]
    found = network(np.pad(pixels, ((0, -height % _STRIDE), (0, -width % _STRIDE), (0, 0)), constant_values=_PADDING))
    found.boxes = np.clip(found.boxes, 0, (width, height, width, height))
    return found[(found.boxes[:, 2:] - found.boxes[:, :2]).min(axis=1) >= 1]


def _wholes(network: Network, pixels: Image, zoom: float, pieces: Detections) -> Detections:
    """Return only what `pieces` are parts of: at half the size, any panel of swatches or table looks like a picture."""
    half = _halved(pixels)
    found = detect_tiled(network, half, zoom)
    found.boxes *= (pixels.shape[1] / half.shape[1], pixels.shape[0] / half.shape[0]) * 2
    part_of = (containment(pieces.boxes, found.boxes) > _PIECE_INSIDE) & (pieces.labels[:, None] == found.labels)
    found.scores = np.minimum(found.scores, (part_of * pieces.scores[:, None]).max(axis=0))
    return found[found.scores > 0]


def _longer_sides(found: Detections) -> np.ndarray:
    return (found.boxes[:, 2:] - found.boxes[:, :2]).max(axis=1)


def _without_doubles(found: Detections) -> Detections:
    found = found[np.argsort(-found.scores, kind="stable")]
    doubles = (ious(found.boxes, found.boxes) > _SAME_BOX) & (found.labels[:, None] == found.labels)
    kept = np.ones(len(found), dtype=bool)
    for row in range(len(found)):
        if kept[row]:
            kept[row + 1 :] &= ~doubles[row, row + 1 :]
    return found[kept]
