"""Pictures of what was found: boxes over a screenshot, and each stage of the classical analysis."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from .. import classical
from ..detections import Detections
from ..images import Pixels
from ..structure import Colour

_COLOURS: dict[str, Colour] = {
    "card": (0, 114, 255),
    "partial card": (130, 170, 220),
    "graphic": (235, 20, 90),
    "text": (0, 160, 90),
    "picture": (160, 60, 230),
    "container": (255, 140, 0),
    "button": (0, 175, 190),
    "input": (190, 170, 0),
    "line": (120, 120, 120),
    "rectangle": (255, 140, 0),
    "circle": (160, 60, 230),
}
_OTHER = (235, 20, 90)


def draw_detections(image: Pixels, detections: Detections) -> Pixels:
    """Outline each box just outside its edge, in its label's colour.

    Parameters
    ----------
    image : ndarray
        (height, width, 3) RGB `uint8`.
    detections : Detections
        In its pixels.

    Returns
    -------
    ndarray
        A copy of the image.

    Examples
    --------
    >>> drawn = draw_detections(np.zeros((40, 40, 3), np.uint8), Detections([10, 10, 30, 30]))
    >>> bool(drawn[9, 20].any()), bool(drawn[10:30, 10:30].any())
    (True, False)
    """
    canvas, pen = image.copy(), _pen(image)
    for label, box, _ in detections:
        x0, y0, x1, y1 = map(round, box)
        for ring in range(pen + 1):  # the last ring is white, to show on any ground
            colour = _COLOURS.get(label, _OTHER) if ring < pen else (255, 255, 255)
            cv2.rectangle(canvas, (x0 - ring - 1, y0 - ring - 1), (x1 + ring, y1 + ring), colour)
    return canvas


def stage_pictures(image: Pixels, *, scale: float | None = None) -> Iterator[tuple[str, Pixels]]:
    """Draw each stage of the classical routines on a screenshot.

    Parameters
    ----------
    image : ndarray
        (height, width, 3) RGB `uint8`.
    scale : float, optional
        Pixels to a point. By default it is estimated.

    Yields
    ------
    name : str
    picture : ndarray
        Grey or RGB, of the image's size.

    Examples
    --------
    >>> name, picture = next(stage_pictures(classical.sample_overlays().image))
    >>> name
    'flat-simple'
    """
    scale = scale or classical.screen_scale(image)
    yield from _background_stages(image, scale)
    yield from _article_stages(image)
    yield from _default_stages(image, scale)


def _background_stages(image: Pixels, scale: float) -> Iterator[tuple[str, Pixels]]:
    yield "flat-simple", _shown(classical.flat_mask(image, template="simple"))
    yield "flat-extended", _shown(classical.flat_mask(image, template="extended"))
    ground = classical.flood_background(image)
    yield "flood-fill", np.where(ground[..., None], np.uint8(255), image)
    yield "slices", draw_detections(image, classical.slice_elements(~ground, gap=(8 * scale, 5 * scale)))
    hough = _faded(image)
    for x0, y0, x1, y1 in classical.find_lines(image, smallest=32 * scale).astype(int).tolist():
        cv2.line(hough, (x0, y0), (x1, y1), _COLOURS["card"], _pen(image))
    for x, y, radius in classical.find_circles(image, smallest=32 * scale).astype(int).tolist():
        cv2.circle(hough, (x, y), radius, _OTHER, _pen(image))
    yield "hough", hough
    regions = list(classical.analyse_background(image, scale=scale).walk())
    outlines = Detections([region.box for region in regions[1:]], [region.shape for region in regions[1:]])
    yield "regions", draw_detections(image, Detections.join([outlines, *(region.elements for region in regions)]))


def _article_stages(image: Pixels) -> Iterator[tuple[str, Pixels]]:
    recipe = classical.ARTICLE.for_width(image.shape[1])
    yield "grey", np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), np.uint8)
    yield "clahe", (enhanced := classical.enhance_contrast(image, recipe))
    yield "canny", (edges := classical.canny_edges(enhanced, recipe))
    yield "dilation", (edges := classical.dilate_edges(edges, recipe))
    yield "outer-contours", _traced(image, contours := classical.outer_contours(edges))
    yield "area-filter", _traced(image, contours := classical.large_contours(contours, recipe))
    yield "douglas-peucker", _traced(image, contours := classical.rectangular_contours(contours, recipe))
    yield "projection", draw_detections(image, Detections([*map(classical.project_contour, contours)], "card"))


def _default_stages(image: Pixels, scale: float) -> Iterator[tuple[str, Pixels]]:
    screen = classical.analyse_screen(image, scale=scale)
    edges, traced = classical.find_straight_edges(classical.shrink(image, screen.scale)), _faded(image)
    for mask, colour in ((edges.horizontal.mask, _OTHER), (edges.vertical.mask.T, _COLOURS["card"])):
        traced[cv2.resize(mask, image.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0] = colour
    yield "straight-edges", traced
    yield "cards", draw_detections(image, screen.cards)
    yield "fragments", draw_detections(image, screen.fragments)
    yield "merged", draw_detections(image, screen.elements)


def _traced(image: Pixels, contours: Sequence[np.ndarray]) -> Pixels:
    canvas = _faded(image)
    cv2.drawContours(canvas, contours, -1, _OTHER, _pen(image))
    return canvas


def _shown(mask: np.ndarray) -> Pixels:
    return mask.astype(np.uint8) * np.uint8(255)


def _faded(image: Pixels) -> Pixels:
    return image // np.uint8(3) + np.uint8(170)


def _pen(image: Pixels) -> int:
    return max(round(min(image.shape[:2]) / 300), 2)
