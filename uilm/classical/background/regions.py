"""Background analysis as a whole: the four steps, repeated inside each region that they find."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ...boxes import Box
from ...detections import Detections
from ...images import Pixels, checked_image
from ...structure import Background
from ..scale import screen_scale
from .flood import choose_seeds, flood_background
from .ground import Mask, describe_background
from .hough import CIRCLE, RECTANGLE, find_overlays
from .slicing import ELEMENT, slice_elements


@dataclass(frozen=True)
class Region:
    """A `rectangle` or `circle` with its ground, the `elements` that stand directly on it, and the regions over it.

    `background` is None for a complex ground such as a photo, which is not sliced: see `segment_box`.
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
    """Return the tree of an RGB screenshot's regions, `depth` levels deep at most, with boxes in its own pixels.

    `scale` is its pixels per point, guessed if None. `tolerance` is the flood fill's, in grey levels.
    """
    image = checked_image(image)
    unit = scale or screen_scale(image)
    rim = max(round(1.5 * unit), 2)  # the blurred pixels along a region's outline

    def analyse(box: Box, shape: str, levels: int) -> Region:
        x0, y0, x1, y1 = map(int, box)
        view, origin = image[y0:y1, x0:x1], np.array([x0, y0, x0, y0])
        overlays = find_overlays(view, smallest=35 * unit) if levels else Detections()
        overlays = overlays[
            (overlays.boxes[:, 2:] - overlays.boxes[:, :2] < np.array([x1 - x0, y1 - y0]) - 3 * rim).any(axis=1)
        ]
        bare = _outline(view.shape[:2], shape, (0, 0, x1 - x0, y1 - y0), -rim if levels < depth else 0)
        for label, inner, _ in overlays:
            bare &= ~_outline(view.shape[:2], label, inner, rim)
        background, elements = describe_background(view, bare), Detections()
        if background:
            ground = flood_background(view, choose_seeds(view, within=bare, tolerance=tolerance), tolerance=tolerance)
            marks = bare & ~ground
            pieces = slice_elements(
                _without_corners(marks, rim) if levels < depth else marks, gap=(8 * unit, 5 * unit), smallest=3 * unit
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
    return marks & ~np.isin(labels, corners[stats[corners, cv2.CC_STAT_AREA] < 0.15 * min(marks.shape) ** 2])
