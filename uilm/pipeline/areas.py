"""The detector's merging areas on a screen whose layers are known."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..boxes import Box, grown, union
from ..detections import GRAPHIC, Detections
from ..fusion.proposal import mergeable
from ..table import LayerTable
from .models import detector_for
from .settings import Settings

# Draws a region of the screen, given in the table's units, with this many pixels to a unit.
Draw = Callable[[Box, float], np.ndarray]

_CONTEXT = 48  # pixels around the layers in question
_MOST_PIXELS = 12e6


def find_areas(
    table: LayerTable, draw: Draw, settings: Settings, around: Box | None = None, min_score: float | None = None
) -> Detections:
    """Return the graphics in `around`, or wherever layers may be merged, in the table's units.

    Only that part is drawn and searched, so a small symbol master costs a small pass.
    """
    detector = detector_for(settings)
    width, height = (max(side, 1) for side in table.size)
    scale = detector.working_scale(width, height)
    x0, y0, x1, y1 = grown(around or union(table.boxes[table.leaves[mergeable(table)]]), _CONTEXT / scale)
    margin = _CONTEXT / scale if min(width, height) * scale < 4 * _CONTEXT else 0
    x0, y0, x1, y1 = max(x0, -margin), max(y0, -margin), min(x1, width + margin), min(y1, height + margin)
    if min(x1 - x0, y1 - y0) * scale < 1:
        return Detections()
    scale = min(scale, (_MOST_PIXELS / ((x1 - x0) * (y1 - y0))) ** 0.5)
    origin = np.floor(np.array([x0, y0, x0, y0]) * scale) / scale
    boxes = ((table.boxes - origin) * scale).tolist()
    in_pixels = LayerTable(
        [replace(row, box=tuple(box)) for row, box in zip(table.rows, boxes, strict=True)], table.size
    )
    image = draw((origin[0], origin[1], x1, y1), scale)
    found = detector.detect(image, in_pixels, scale=1.0, min_score=min_score).labelled(GRAPHIC)
    return Detections(found.boxes / scale + origin, GRAPHIC, found.scores)
