"""Running a detector over an image of any size, with no box cut by a seam and none found twice."""

import itertools
import math
from collections.abc import Callable

import cv2
import numpy as np

from ..boxes import sizes
from ..classical.overlap import containment, nms
from ..detections import Detections
from .boundary import Image

Network = Callable[[Image], Detections]

LEVELS = 3  # of the pyramid: the working scale, a half and a quarter
_LEVEL_SIDES = (150, 384)  # pixels; the longer sides of the boxes that a level answers for
_TILE_AREA, _WIDEST_TILE = 2_700_000, 2048  # a desktop page takes one pass
_CROWDED = 160  # boxes; a network keeps only so many proposals, so a tile with more is searched again in parts
_SMALLEST_TILE = 1024
_BLANK = 14  # pixels that are kept at each end of a blank stretch
_LARGEST = 416  # a box up to this size is whole in the tile that owns its centre
_SLACK = 16  # two tiles may see a centre at a seam a little apart, so both own this much of the other's side
_STRIDE = 32
_PADDING = 128
_SAME_TONE = 2  # grey levels, by which a gradient and its dither change
_HINT = 0.6
_SAME_BOX = 0.5
_FAINTEST_PIECE = 0.3
_PIECE_INSIDE = 0.9


def detect_pyramid(network: Network, pixels: Image, zoom: float = 1.0, levels: int = LEVELS) -> Detections:
    """Return what `network` finds in (H, W, C) pixels and in their halvings, best first.

    Long runs of like rows or columns are shortened first: they hold nothing, and cost as much as the rest.
    """
    keep = round(_BLANK * zoom)
    rows = _unrepeated(_differences(pixels[1:], pixels[:-1]).max(axis=(1, 2), initial=0) > _SAME_TONE, keep)
    pixels = pixels[rows]
    columns = _unrepeated(_differences(pixels[:, 1:], pixels[:, :-1]).max(axis=0).max(axis=1) > _SAME_TONE, keep)
    found = _search_levels(network, pixels.take(columns, axis=1), zoom, levels)
    for axis, kept in enumerate((columns, rows)):
        places = np.append(kept, kept[-1] + 1)
        found.boxes[:, axis::2] = np.interp(found.boxes[:, axis::2], np.arange(len(places)), places)
    return found


def _differences(one: Image, other: Image) -> np.ndarray:
    return np.maximum(one, other) - np.minimum(one, other)


def _unrepeated(changes: np.ndarray, keep: int) -> np.ndarray:
    """Return the places along an axis that are within `keep` of a change or an end."""
    borders = np.pad(changes, 1, constant_values=True)
    return np.flatnonzero(np.convolve(borders, np.ones(2 * keep))[keep:][: len(changes) + 1])


def _search_levels(network: Network, pixels: Image, zoom: float, levels: int) -> Detections:
    """The network has seen no box larger than a crop, so each level answers for a range of sizes."""
    shortest, longest = np.multiply(_LEVEL_SIDES, zoom)
    fine = detect_tiled(network, pixels, zoom, mend=levels == 1)
    # Something too large for this level still shows in it, as a large piece.
    if levels == 1 or max(pixels.shape[:2]) <= longest or _longer_sides(fine).max(initial=0) < _HINT * longest:
        return fine
    half = _halved(pixels)
    coarse = _search_levels(network, half, zoom, levels - 1)
    coarse = coarse[_longer_sides(coarse) >= shortest]
    coarse.boxes *= (pixels.shape[1] / half.shape[1], pixels.shape[0] / half.shape[0]) * 2
    return _without_doubles(Detections.join([fine[_longer_sides(fine) <= longest], coarse]))


def _halved(pixels: Image) -> Image:
    size = math.ceil(pixels.shape[1] / 2), math.ceil(pixels.shape[0] / 2)
    pictures = np.dsplit(pixels, pixels.shape[2] // 3)  # OpenCV shrinks at most four channels at once
    return np.dstack([cv2.resize(picture, size, interpolation=cv2.INTER_AREA) for picture in pictures])


def detect_tiled(
    network: Network, pixels: Image, zoom: float = 1.0, *, mend: bool = True, tile: tuple[int, int] | None = None
) -> Detections:
    """Return what `network` finds in (H, W, C) pixels, best first. `zoom` multiplies the size of the tiles.

    Tiles overlap by more than the largest ordinary box, and each keeps the boxes centred in its own part.
    To `mend` is to search again at half the size where a seam cuts a larger box, which then is found whole.
    """
    height, width = pixels.shape[:2]
    largest, slack = round(_LARGEST * zoom), round(_SLACK * zoom)
    across = min(width, round(_WIDEST_TILE * zoom))
    tile = tile or (round(_WIDEST_TILE * zoom), round(_TILE_AREA * zoom**2 / across))
    spans = [_spans(length, most, largest + 4 * slack) for length, most in zip((width, height), tile, strict=True)]
    smallest = round(_SMALLEST_TILE * zoom)
    parts, cut_parts = [], []
    for (x0, x1, *own_x), (y0, y1, *own_y) in itertools.product(*spans):
        found = _run(network, pixels[y0:y1, x0:x1])
        if len(found) >= _CROWDED and max(x1 - x0, y1 - y0) > smallest:
            found = detect_tiled(network, pixels[y0:y1, x0:x1], zoom, mend=mend, tile=(smallest, smallest))
        found.boxes += (x0, y0, x0, y0)
        centres = (found.boxes[:, :2] + found.boxes[:, 2:]) / 2
        low, high = np.transpose([own_x, own_y])
        owned = ((centres >= low - slack) & (centres <= high + slack)).all(axis=1)
        seams = np.array([x0 > 0, y0 > 0, x1 < width, y1 < height])
        cut = ((np.abs(found.boxes - (x0, y0, x1, y1)) < slack / 2) & seams).any(axis=1)
        parts.append(found[owned & ~cut])
        cut_parts.append(found[cut & (_longer_sides(found) > largest) & (found.scores >= _FAINTEST_PIECE)])
    if mend and len(pieces := Detections.join(cut_parts)):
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
    return found[sizes(found.boxes).min(axis=1) >= 1]


def _wholes(network: Network, pixels: Image, zoom: float, pieces: Detections) -> Detections:
    """Return only what `pieces` are parts of: at half the size, any panel of swatches or table looks like a picture."""
    half = _halved(pixels)
    found = detect_tiled(network, half, zoom)
    found.boxes *= (pixels.shape[1] / half.shape[1], pixels.shape[0] / half.shape[0]) * 2
    part_of = (containment(pieces.boxes, found.boxes) > _PIECE_INSIDE) & (pieces.labels[:, None] == found.labels)
    found.scores = np.minimum(found.scores, (part_of * pieces.scores[:, None]).max(axis=0))
    return found[found.scores > 0]


def _longer_sides(found: Detections) -> np.ndarray:
    return sizes(found.boxes).max(axis=1)


def _without_doubles(found: Detections) -> Detections:
    return found[nms(found.boxes, found.scores, _SAME_BOX, labels=found.labels)]
