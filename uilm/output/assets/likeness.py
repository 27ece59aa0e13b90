"""Telling that two graphics are one shape, whatever their size, margin and place between pixels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...boxes import Box
from ...drafts.document import Layer, rounded_box

SAMPLE_SIDE = 128  # pixels on the longer side of the picture that a shape is taken from
_GRID = 48  # cells across a shape
_REACH = 2.4  # the grid ends this many radii of gyration from the centre of the ink
_COARSE = 8  # cells across the grid on which most pairs are told apart
_MOST_COARSE_ERROR, _MOST_ERROR = 0.12, 0.45  # of a cell's coverage
_MOST_SHIFT = 0.002  # of a large drawing's size, by which a point may differ
_MOST_COLOUR_ERROR = 2.5  # of 255


class Shape(NamedTuple):
    centre: tuple[float, float]  # of the ink, in points from the image's corner
    radius: float  # of gyration, in points
    cells: NDArray[np.float32]  # premultiplied RGBA, from 0 to 1
    coverage: NDArray[np.float32]  # the alpha of `cells`, as a share of the highest
    coarse: NDArray[np.float32]
    points: NDArray[np.float64]  # of its outlines
    is_detailed: bool  # it is so large that the cells can miss a difference, and the points have to agree too


def shape_of(image: Image.Image, scale: float, points: NDArray[np.float64], *, is_detailed: bool) -> Shape | None:
    """Resample an RGBA image, of `scale` pixels a point, about the centre and to the spread of its ink."""
    alpha = np.asarray(image.getchannel("A"), np.float64)
    if not (mass := alpha.sum()):
        return None
    centre, spread = [], 1 / 6  # that of one pixel
    for profile in (alpha.sum(0), alpha.sum(1)):
        places = np.arange(len(profile)) + 0.5
        centre.append(profile @ places / mass)
        spread += profile @ (places - centre[-1]) ** 2 / mass
    (x, y), radius = centre, math.sqrt(spread)
    reach = _REACH * radius
    left, top, side = math.floor(x - reach), math.floor(y - reach), math.ceil(2 * reach) + 1
    square = image.convert("RGBa").crop((left, top, left + side, top + side))
    window = x - reach - left, y - reach - top, x + reach - left, y + reach - top
    cells = np.asarray(square.resize((_GRID, _GRID), Image.Resampling.BOX, window), np.float32) / 255
    if not (peak := cells[..., 3].max()) or cells[..., 3].sum() * 255 * (2 * reach / _GRID) ** 2 < 0.97 * mass:
        return None  # some of it lies beyond the grid
    coverage, step = cells[..., 3] / peak, _GRID // _COARSE
    coarse = coverage.reshape(_COARSE, step, _COARSE, step).mean((1, 3)).ravel()
    return Shape((x / scale, y / scale), radius / scale, cells, coverage, coarse, points, is_detailed)


def points_of(layers: Iterable[Layer], box: Box) -> NDArray[np.float64]:
    """Return the points of the layers' outlines, in shares of the longer side of a box and from its corner."""
    outlines = ((layer.outline or rounded_box((0, 0, *layer.size))).mapped(layer.matrix) for layer in layers)
    values = [value for outline in outlines for _, own in outline.commands for value in own]
    return (np.reshape(values, (-1, 2)) - box[:2]) / max(box[2] - box[0], box[3] - box[1], 1)


def families(shapes: list[Shape]) -> list[list[int]]:
    """Group the shapes whose outline is that of the first of their group."""
    groups: list[list[int]] = []
    firsts = np.empty((len(shapes), _COARSE**2), np.float32)
    for at, shape in enumerate(shapes):
        near = np.flatnonzero(np.abs(firsts[: len(groups)] - shape.coarse).max(1, initial=0) <= _MOST_COARSE_ERROR)
        if group := next((groups[row] for row in near if _same_outline(shapes[groups[row][0]], shape)), None):
            group.append(at)
        else:
            firsts[len(groups)] = shape.coarse
            groups.append([at])
    return groups


def _same_outline(a: Shape, b: Shape) -> bool:
    if (a.is_detailed or b.is_detailed) and not _same_points(a.points, b.points):
        return False
    return bool(np.abs(a.coverage - b.coverage).max() <= _MOST_ERROR) and _same_pattern(a, b)


def _same_points(a: NDArray[np.float64], b: NDArray[np.float64]) -> bool:
    return a.shape == b.shape and bool(np.abs(a - b).max(initial=0) <= _MOST_SHIFT)


def _same_pattern(a: Shape, b: Shape) -> bool:
    """Two discs with different signs on them have one outline, but their colours change in different places."""
    solid = (a.coverage > 0.9) & (b.coverage > 0.9)
    patterns = []
    for shape in (a, b):
        colours = shape.cells[solid][:, :3] / shape.cells[solid][:, 3:]
        change = np.abs(colours - colours.mean(0)).sum(1) if len(colours) else np.zeros(0)
        patterns.append(change / max(change.max(initial=0), 0.1))
    return bool(np.abs(patterns[0] - patterns[1]).max(initial=0) <= _MOST_ERROR)


def same_colours(a: Shape, b: Shape) -> bool:
    """Compare two shapes of one family."""
    means = [shape.cells[..., :3].sum((0, 1)) / shape.cells[..., 3].sum() for shape in (a, b)]
    alike = 255 * np.abs(means[0] - means[1]).max() <= _MOST_COLOUR_ERROR
    return bool(
        alike
        and abs(a.cells[..., 3].max() - b.cells[..., 3].max()) <= 0.04
        and np.abs(a.cells - b.cells).max() <= _MOST_ERROR
    )


def box_for(size: tuple[float, float], model: Shape, copy: Shape, corner: tuple[float, float]) -> Box:
    """Return where the model's image, of this size, goes to cover a copy whose own image has its corner there."""
    scale = copy.radius / model.radius
    x, y = (corner[axis] + copy.centre[axis] - scale * model.centre[axis] for axis in (0, 1))
    return round(x, 2) + 0.0, round(y, 2) + 0.0, round(x + scale * size[0], 2), round(y + scale * size[1], 2)
