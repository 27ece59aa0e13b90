"""The plain boxes of a screen, found by the article's background analysis: bars, panels, buttons and discs.

As in the article, the Laplacian alone is trusted on solid grounds. A gradient can match a panel's colour along part of
its outline, so there the Hough and contour searches look for overlays as well.
"""

from typing import NamedTuple

import cv2
import numpy as np

from ...boxes import Box, padded
from ...images import Pixels, crop
from ...structure import Background, Gradient, Solid
from ..overlap import ious
from ..scale import shrink, stretch
from .ground import describe_background, flat_mask, nearest_background, paint_background
from .hough import find_overlays

_SMALLEST = 7  # points each way
_SMALLEST_GROUND = 120  # that is searched for overlays
_SMALLEST_OVERLAY = 28
_RIM = 2  # pixels along an outline that are not flat, or are eroded
_ROUNDEST = 0.6  # corner radius over the shorter side; a disc has 0.5
_LEAST_FILL = 0.72  # of its box; a disc has 0.785
_LOPSIDED = 0.012  # how far the centre of mass may be off the middle, in the box's size
_NEARLY_FULL = 0.97
_SECTION = 0.98  # of the image's width; such a band may end in a slope or a wave
_BANDING, _ON_PAGE = 6, 0.6  # grey levels, and a share of a rim
_SAME = 0.8  # IoU


class Surface(NamedTuple):
    box: Box
    ground: Background | None  # None for one that is smooth, but neither solid nor a linear gradient


def find_surfaces(image: Pixels, scale: float) -> list[Surface]:
    """Return the flat areas that are rectangles, rounded or not, or discs. `scale` is the pixels to a point."""
    # Erosion closes the leaks through a faint, antialiased corner.
    flat = cv2.erode(flat_mask(image, template="extended").view(np.uint8), np.ones((3, 3), np.uint8))
    limits, surfaces = image.shape[1::-1] * 2, []
    for contour in cv2.findContours(flat, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        if min(width, height) + 2 * _RIM < _SMALLEST * scale or cv2.contourArea(contour, oriented=True) >= 0:
            continue  # a hole's contour turns the other way
        if is_plain_shape(contour) or width >= _SECTION * image.shape[1]:
            own = np.zeros((height, width), np.uint8)
            cv2.drawContours(own, [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
            window = np.s_[y : y + height, x : x + width]
            ground = nearest_background(image[window], _outermost(own * flat[window], contour[0, 0] - (x, y)))
            box = np.clip(padded(np.array([x, y, x + width, y + height], float), _RIM), 0, limits)
            surfaces.append(Surface(tuple(box.tolist()), ground))
    if isinstance(page := describe_background(image), Gradient):  # which JPEG breaks into bands
        on_page = cv2.inRange(cv2.absdiff(image, paint_background(page, limits[:2])), (0,) * 3, (_BANDING,) * 3)
        surfaces = [one for one in surfaces if not _is_band(crop(on_page, one.box))]
        surfaces.append(Surface((0.0, 0.0, float(limits[0]), float(limits[1])), page))
    for surface in [one for one in surfaces if not isinstance(one.ground, Solid)]:
        known = [one.box for one in surfaces]
        surfaces += [one for one in _overlays(image, surface.box, scale) if ious(one.box, known).max() < _SAME]
    return surfaces


def is_plain_shape(points: np.ndarray) -> bool:
    """Tell whether the hull of (N, 1, 2) points is a rectangle, rounded or not, or a disc."""
    hull = cv2.convexHull(points)
    x, y, width, height = np.subtract(cv2.boundingRect(hull), (0, 0, 1, 1))
    moments = cv2.moments(hull)
    if not moments["m00"]:
        return False
    fill = moments["m00"] / (width * height)
    radius = np.sqrt((1 - fill) * width * height / (4 - np.pi))
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    is_centred = (np.abs(centre - (x + width / 2, y + height / 2)) <= _LOPSIDED * np.array([width, height]) + 0.5).all()
    return bool(
        fill >= _NEARLY_FULL or (fill >= _LEAST_FILL and is_centred and radius <= _ROUNDEST * min(width, height))
    )


def _is_band(on_page: np.ndarray) -> bool:
    """Tell whether an area is only a stretch of the page's gradient, on which its rim then lies."""
    inner = on_page[_RIM:-_RIM, _RIM:-_RIM] if min(on_page.shape) > 2 * _RIM else on_page
    rim = np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])
    return bool(np.count_nonzero(rim) > _ON_PAGE * len(rim))


def _outermost(flat: np.ndarray, seed: np.ndarray) -> np.ndarray:
    """Return the flat area that a point is on, without those that it encloses."""
    cv2.floodFill(flat, None, seed.tolist(), (2,), flags=8)
    return flat == 2


def _overlays(image: Pixels, box: Box, scale: float) -> list[Surface]:
    x0, y0, x1, y1 = map(int, box)
    if min(x1 - x0, y1 - y0) < _SMALLEST_GROUND * scale:
        return []
    view = image[y0:y1, x0:x1]
    small = shrink(view, scale)
    boxes = np.rint(find_overlays(small, smallest=_SMALLEST_OVERLAY).boxes * stretch(small, view)).astype(int)
    grounds = [describe_background(view[top:bottom, left:right]) for left, top, right, bottom in boxes]
    placed = (boxes + np.array([x0, y0, x0, y0], float)).tolist()
    return [Surface(tuple(one), ground) for one, ground in zip(placed, grounds, strict=True) if ground]
