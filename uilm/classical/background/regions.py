"""Background analysis as a whole: the four steps, repeated inside each region that they find."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ...boxes import Box, sizes
from ...detections import Detections
from ...images import Pixels, checked_image
from ...structure import Background
from ..scale import screen_scale
from .flood import choose_seeds, flood_background
from .ground import Mask, describe_background
from .hough import CIRCLE, RECTANGLE, find_overlays
from .slicing import ELEMENT, slice_elements

_RIM = 1.5  # points: the blurred band along a region's outline
_SMALLEST_REGION, _SMALLEST_ELEMENT = 35, 3
_GAP = np.array([8, 5])  # between elements, across and down
_CORNER = 0.15  # of the square on a region's shorter side; what shows in a round corner is smaller


@dataclass(frozen=True)
class Region:
    """A part of a screen with a ground of its own.

    Attributes
    ----------
    box, shape
        In pixels, and `rectangle` or `circle`.
    background
        None for a complex ground such as a photo, which is not sliced: see `segment_box`.
    elements
        What stands directly on it.
    children
        The regions that lie over it.

    Examples
    --------
    >>> from uilm.classical import sample_overlays
    >>> [region.shape for region in analyse_background(sample_overlays().image).walk()]
    ['rectangle', 'circle', 'rectangle', 'rectangle']
    """

    box: Box
    shape: str
    background: Background | None
    elements: Detections
    children: tuple["Region", ...]

    def walk(self) -> Iterator["Region"]:
        """Yield this region and all within it."""
        yield self
        for child in self.children:
            yield from child.walk()


def analyse_background(image: Pixels, *, scale: float | None = None, depth: int = 4, tolerance: int = 4) -> Region:
    """Run the four steps of the background analysis, and again inside each region that they find.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    scale
        Its pixels to a point; estimated if None.
    depth
        The most levels of regions.
    tolerance
        The flood fill's, in grey levels.

    Returns
    -------
    Region
        The whole screen, with boxes in its pixels.

    Examples
    --------
    >>> from uilm.classical import sample_overlays
    >>> disc, panel = analyse_background(sample_overlays().image).children
    >>> panel.background.colour, len(panel.elements)
    ((255, 255, 255), 4)
    """
    image = checked_image(image)
    unit = scale or screen_scale(image)
    rim = max(round(_RIM * unit), 2)  # the blurred pixels along a region's outline

    def analyse(box: Box, shape: str, levels: int) -> Region:
        x0, y0, x1, y1 = map(int, box)
        view, origin = image[y0:y1, x0:x1], np.array([x0, y0, x0, y0])
        overlays = find_overlays(view, smallest=_SMALLEST_REGION * unit) if levels else Detections()
        largest = np.array([x1 - x0, y1 - y0]) - 3 * rim  # or it is the region's own outline
        overlays = overlays[(sizes(overlays.boxes) < largest).any(axis=1)]
        bare = _outline(view.shape[:2], shape, (0, 0, x1 - x0, y1 - y0), -rim if levels < depth else 0)
        for label, inner, _ in overlays:
            bare &= ~_outline(view.shape[:2], label, inner, rim)
        background, elements = describe_background(view, bare), Detections()
        if background:
            ground = flood_background(view, choose_seeds(view, within=bare, tolerance=tolerance), tolerance=tolerance)
            marks = bare & ~ground
            pieces = slice_elements(
                _without_corners(marks, rim) if levels < depth else marks,
                gap=tuple(_GAP * unit),
                smallest=_SMALLEST_ELEMENT * unit,
            )
            elements = Detections(pieces.boxes + origin, ELEMENT)
        children = [analyse(tuple((inner + origin).tolist()), label, levels - 1) for label, inner, _ in overlays]
        return Region(box, shape, background, elements, tuple(children))

    return analyse((0.0, 0.0, float(image.shape[1]), float(image.shape[0])), RECTANGLE, depth)


def _outline(size: tuple[int, ...], shape: str, box: Box, margin: int) -> Mask:
    x0, y0, x1, y1 = map(int, box)
    mask = np.zeros(size, np.uint8)
    if shape == CIRCLE:
        cv2.circle(mask, ((x0 + x1) // 2, (y0 + y1) // 2), max((x1 - x0) // 2 + margin, 0), (1,), cv2.FILLED)
    else:
        cv2.rectangle(mask, (x0 - margin, y0 - margin), (x1 + margin - 1, y1 + margin - 1), (1,), cv2.FILLED)
    return mask.view(bool)


def _without_corners(marks: Mask, rim: int) -> Mask:
    """Drop the bits of the outer ground that show in a rounded region's corners."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks.view(np.uint8))
    at = min(rim, min(marks.shape) - 1)
    corners = labels[[at, at, -at - 1, -at - 1], [at, -at - 1, at, -at - 1]].astype(np.intp)
    return marks & ~np.isin(labels, corners[stats[corners, cv2.CC_STAT_AREA] < _CORNER * min(marks.shape) ** 2])
