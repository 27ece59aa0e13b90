"""The boundary prior: a map of where a screen's layers lie, and its fusion with the screenshot."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..boxes import Boxes, areas
from ..table import Kind, LayerTable

Image = NDArray[np.uint8]
MAP_SHARE = 0.3
_DARKEST = 32


def boundary_map(
    table: LayerTable,
    shape: tuple[int, ...],
    *,
    scale: float = 1.0,
    origin: tuple[float, float] = (0.0, 0.0),
    seed: int = 0,
) -> Image:
    """Return the RGB map of `table` for an image of `shape` (height, width). Equal arguments give equal maps.

    The point `origin` of the table's coordinates is the image's top left corner, and a unit is `scale` pixels.
    """
    boxes, is_text = mapped_layers(table)
    return paint_boundaries((boxes - np.tile(origin, 2)) * scale, is_text, shape, seed=seed)


def mapped_layers(table: LayerTable) -> tuple[Boxes, NDArray[np.bool_]]:
    """Return the boxes that a map shows, and which of them are live text. Groups are left out: they are unreliable."""
    return table.boxes[table.leaves], np.array([table.rows[row].kind is Kind.TEXT for row in table.leaves], dtype=bool)


def paint_boundaries(boxes: Boxes, is_text: NDArray[np.bool_], shape: tuple[int, ...], *, seed: int = 0) -> Image:
    """Fill each of (N, 4) pixel boxes with a random colour, and outline it with the opposite one.

    Large boxes go first, so that a late overlay hides no boundary. Text, which is never merged, is black in white.
    """
    height, width = shape[:2]
    canvas = np.zeros((height, width, 3), np.uint8)
    colours = np.random.default_rng(seed).integers(_DARKEST, 256, (len(boxes), 3))
    colours[is_text] = 0
    corners = np.rint(np.clip(boxes, -2, [width + 2, height + 2] * 2)).astype(int)
    corners[:, 2:] = np.maximum(corners[:, 2:] - 1, corners[:, :2])
    shown = (corners[:, 2] >= 0) & (corners[:, 3] >= 0) & (corners[:, 0] < width) & (corners[:, 1] < height)
    order = np.argsort(-areas(boxes), kind="stable")
    order = order[shown[order]]
    for (x0, y0, x1, y1), colour in zip(corners[order].tolist(), colours[order].tolist(), strict=True):
        cv2.rectangle(canvas, (x0, y0), (x1, y1), colour, cv2.FILLED)
        cv2.rectangle(canvas, (x0, y0), (x1, y1), [255 - channel for channel in colour], 1)
    return canvas


def spatial_fusion(image: Image, boundary_map: Image) -> Image:
    """Lay a boundary map over an RGB image of the same size, at 30%."""
    return np.asarray(cv2.addWeighted(image, 1 - MAP_SHARE, boundary_map, MAP_SHARE, 0), dtype=np.uint8)
