"""Whether a list of layers lies on its screenshot. A list in other units, or from elsewhere on a canvas, does not."""

import numpy as np

from ..boxes import Boxes, as_boxes
from ..drafts.layer_list import LayerList
from ..errors import InputError
from ..files import StrPath
from ..images import Pixels
from ..table import Kind

_DENSITIES = (1, 1.5, 2, 2.5, 2.625, 2.75, 3, 3.5, 4)
_EDGE = 16  # of 255: the least step between neighbouring pixels that is an edge
_SLACK = 2  # pixels, between a box's side and the edge of its ink
_ENOUGH_SHAPES = 6  # fewer can meet edges by chance
_GOOD_FIT, _CLEAR_LEAD = 0.6, 0.25  # shares of the sides that meet an edge
_CORNER = (0.2, 0.7)  # of the screenshot's sides: how far a whole screen in points reaches


def check_fit(listed: LayerList, image: Pixels, path: StrPath) -> list[str]:
    """Raise `InputError` if the layers cannot be those of the screenshot as they stand. Returns warnings for doubts."""
    width, height = listed.table.size
    shown = [row for row in listed.table.rows if row.kind is not Kind.GROUP]
    shapes = as_boxes([row.box for row in (*shown, *listed.off_screen) if row.kind is not Kind.TEXT])
    reach = as_boxes([row.box for row in (*listed.table.rows, *listed.off_screen)])[:, 2:].max(axis=0, initial=0)
    stated = image.shape[1] / width
    densities = [stated, *_DENSITIES, image.shape[1] / max(reach[0], 1)]
    edges = _summed_edges(image)
    fits = [_fit(shapes * density, edges) for density in densities]
    best = int(np.argmax(fits))
    if len(shapes) >= _ENOUGH_SHAPES and fits[best] >= max(_GOOD_FIT, fits[0] + _CLEAR_LEAD):
        cause = f"its boxes fit the screenshot at {densities[best]:.3g} pixels a unit, not at {stated:.3g}"
        remedy = f'Write it as {{"width": {image.shape[1] / densities[best]:.6g}, "layers": [...]}}'
        raise InputError(cause, remedy, path)
    screen = f"the {width:g} × {height:g} of the screenshot"
    if listed.off_screen and not shown:
        remedy = "Measure the boxes from the screen's top left corner, and give its `width` in their units"
        raise InputError(f"all its layers lie outside {screen}", remedy, path)
    if listed.off_screen:
        count, first = len(listed.off_screen), listed.off_screen[0]
        return [f'Layers outside {screen} are left out: {count}, such as "{first.name or first.id}".']
    is_cornered = _CORNER[0] * width < reach[0] < _CORNER[1] * width and reach[1] < _CORNER[1] * height
    if fits[0] < _GOOD_FIT and stated == 1 and (is_cornered or fits[best] == 1):
        return [f"The layers are taken to be in pixels, but do not seem to fit {screen}. For points, give `width`."]
    return []


def _summed_edges(image: Pixels) -> np.ndarray:
    """Return how many edge pixels lie above and to the left of each place."""
    edges = np.zeros(image.shape[:2], bool)
    for channel in np.moveaxis(image, 2, 0):
        edges[1:] |= np.abs(np.diff(channel.astype(np.int16), axis=0)) >= _EDGE
        edges[:, 1:] |= np.abs(np.diff(channel.astype(np.int16), axis=1)) >= _EDGE
    return np.pad(edges.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32), ((1, 0), (1, 0)))


def _fit(boxes: Boxes, summed: np.ndarray) -> float:
    """Return the share of the sides of boxes, in pixels, that meet an edge."""
    if not len(boxes):
        return 0
    sides = boxes[:, [[0, 1, 0, 3], [2, 1, 2, 3], [0, 1, 2, 1], [0, 3, 2, 3]]].reshape(-1, 4)
    bands = np.rint(sides + np.array([-_SLACK, -_SLACK, _SLACK + 1, _SLACK + 1]))
    x0, y0, x1, y1 = bands.clip(0, (summed.shape[1] - 1, summed.shape[0] - 1) * 2).astype(int).T
    return float(np.mean(summed[y1, x1] - summed[y0, x1] - summed[y1, x0] + summed[y0, x0] > 0))
