"""What the trainer is given: an image, its boxes, and what the labels are silent about."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..boxes import Boxes, areas, as_boxes
from ..classical.overlap import intersections

Image = NDArray[np.uint8]


@dataclass(frozen=True, slots=True)
class Ignored:
    """Where the labels of one class are silent. A prediction there that hits no label is neither right nor wrong."""

    regions: Boxes = field(default_factory=lambda: as_boxes([]))
    taller_than: float = math.inf  # pixels; screenshots have no labels for large art
    everywhere: bool = False  # only the listed boxes are known, and there may be none

    def covers(self, boxes: Boxes) -> NDArray[np.bool_]:
        """Tell which of (N, 4) boxes must not count as negatives: the too tall, and those over half inside a region."""
        if self.everywhere:
            return np.ones(len(boxes), dtype=bool)
        inside = intersections(boxes, self.regions) > areas(boxes)[:, None] / 2
        return inside.any(axis=1) | (boxes[:, 3] - boxes[:, 1] > self.taller_than)


@dataclass(frozen=True, slots=True)
class Sample:
    """A crop or a whole image at the working scale. Boxes are in its pixels."""

    image: Image  # (H, W, 3) RGB, never fused
    boundary_map: Image | None  # as `image`; None for a bare screenshot
    boxes: Boxes  # (N, 4)
    classes: NDArray[np.int64]  # (N,) indices into the class table, in which `graphic` is 0 and `card` 1
    ignored: tuple[Ignored, ...]  # one for each class of the table
    name: str = ""
