"""Background analysis, step 2: taking a solid or gradient ground away by flood fill."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...images import Pixels, checked_image, checked_mask
from ...structure import Colour
from .ground import Mask, describe_background, flat_mask, paint_background

_WIDEST_SPACING = 8  # pixels between seeds
_ON_GROUND = 2  # grey levels


def choose_seeds(image: Pixels, *, within: Mask | None = None, tolerance: int = 4) -> NDArray[np.intp]:
    """Spread seeds for a flood fill over the ground, the closer the steeper its gradient.

    The ground is the flat area that reaches farthest, and the parts of it that bars or panels cut off.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    within
        (height, width) `bool`: where seeds may lie.
    tolerance
        That of the fills, in grey levels. The seeds are close enough for them to meet.

    Returns
    -------
    ndarray
        (N, 2) pixels `x, y`.

    Examples
    --------
    >>> choose_seeds(np.zeros((9, 20, 3), np.uint8)).tolist()[:3]
    [[1, 1], [9, 1], [17, 1]]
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
    spacing = _WIDEST_SPACING
    if background := describe_background(image, ground):
        expected = paint_background(background, (width, height))
        at_border = np.isin(labels, np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]), kind="table")
        ground |= flat & at_border & (cv2.inRange(cv2.absdiff(image, expected), (0,) * 3, (_ON_GROUND,) * 3) > 0)
        slope = sum(np.ptp(line, axis=0).max() / len(line) for line in (expected[0], expected[:, 0]))
        spacing = int(np.clip(tolerance / (2 * slope + 1e-6), 1, spacing))
    rows, columns = (
        np.unique(np.clip(np.arange(1, side + spacing, spacing), 0, max(side - 2, 0))) for side in (height, width)
    )
    row, column = np.nonzero(ground[np.ix_(rows, columns)])
    return np.column_stack([columns[column], rows[row]])


def flood_background(image: Pixels, seeds: ArrayLike | None = None, *, tolerance: int = 4) -> Mask:
    """Find a solid or gradient ground by flood fill.

    Each fill keeps to its seed's colour, so it cannot creep through a soft edge; a gradient takes many seeds.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    seeds
        (N, 2) pixels `x, y`; from `choose_seeds` if None.
    tolerance
        How far a fill may stray from its seed's colour, in grey levels of any channel. The article's 10 swallows a
        white card on a near-white page.

    Returns
    -------
    ndarray
        (height, width) `bool`: the pixels that a fill reached.

    Examples
    --------
    >>> from uilm.classical import sample_overlays
    >>> ground = flood_background(sample_overlays().image)
    >>> bool(ground[580, 9]), bool(ground[240, 99])  # the page, and its panel
    (True, False)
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
    """Paint over the ground that `flood_background` finds.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    fill
        The red, green and blue to put in its place.
    tolerance
        How far a fill may stray from its seed's colour, in grey levels of any channel. The article's 10 swallows a
        white card on a near-white page.

    Returns
    -------
    ndarray
        A copy of the image.

    Examples
    --------
    >>> from uilm.classical import sample_overlays
    >>> remove_background(sample_overlays().image, fill=(0, 0, 0))[580, 9].tolist()
    [0, 0, 0]
    """
    image = checked_image(image)
    return np.where(flood_background(image, tolerance=tolerance)[..., None], np.array(fill, np.uint8), image)
