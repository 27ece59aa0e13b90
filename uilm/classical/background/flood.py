"""Background analysis, step 2: taking a solid or gradient ground away by flood fill."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...images import Pixels, checked_image, checked_mask
from ...structure import Colour
from .ground import Mask, describe_background, flat_mask, paint_background


def choose_seeds(image: Pixels, *, within: Mask | None = None, tolerance: int = 4) -> NDArray[np.intp]:
    """Return (N, 2) points `x, y` on the ground of an RGB image, close enough for fills of `tolerance` to meet.

    The ground is the flat area that reaches farthest, and the parts of it that bars or panels cut off.
    """
    image = checked_image(image)
    height, width = image.shape[:2]
    flat = flat_mask(image, template="extended")
    if within is not None:
        flat &= checked_mask(within, image)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(flat.view(np.uint8), connectivity=4)
    if count == 1:
        return np.empty((0, 2), np.intp)
    ground = labels == 1 + np.argmax(stats[1:, 2].astype(float) * stats[1:, 3])
    spacing = 8
    if background := describe_background(image, ground):
        expected = paint_background(background, (width, height))
        at_border = np.isin(labels, np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]), kind="table")
        ground |= flat & at_border & (cv2.absdiff(image, expected).max(axis=2) <= 2)
        slope = sum(np.ptp(line, axis=0).max() / len(line) for line in (expected[0], expected[:, 0]))
        spacing = int(np.clip(tolerance / (2 * slope + 1e-6), 1, spacing))
    rows, columns = (
        np.unique(np.clip(np.arange(1, side + spacing, spacing), 0, max(side - 2, 0))) for side in (height, width)
    )
    row, column = np.nonzero(ground[np.ix_(rows, columns)])
    return np.column_stack([columns[column], rows[row]])


def flood_background(image: Pixels, seeds: ArrayLike | None = None, *, tolerance: int = 4) -> Mask:
    """Return the pixels that are connected to a seed and within `tolerance` levels of its colour in every channel.

    Each fill keeps to its seed's colour, so it cannot creep through a soft edge; a gradient takes many seeds.
    They are chosen automatically unless given as `x, y` points. The article's tolerance is 10.
    """
    image = checked_image(image)
    height, width = image.shape[:2]
    points = choose_seeds(image, tolerance=tolerance) if seeds is None else np.asarray(seeds, np.intp).reshape(-1, 2)
    if ((points < 0) | (points >= (width, height))).any():
        raise ValueError(f"a seed lies outside the {width}×{height} image")
    filled, spread = np.zeros((height + 2, width + 2), np.uint8), (tolerance,) * 3
    canvas = image.copy()  # OpenCV refuses a read-only array even where it writes only the mask
    for x, y in points.tolist():
        if not filled[y + 1, x + 1]:
            flags = 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
            cv2.floodFill(canvas, filled, (x, y), (0, 0, 0), spread, spread, flags)
    return filled[1:-1, 1:-1] > 0


def remove_background(image: Pixels, *, fill: Colour = (255, 255, 255), tolerance: int = 4) -> Pixels:
    """Return a copy of an RGB image with its solid or gradient ground replaced by `fill`."""
    image = checked_image(image)
    return np.where(flood_background(image, tolerance=tolerance)[..., None], np.array(fill, np.uint8), image)
