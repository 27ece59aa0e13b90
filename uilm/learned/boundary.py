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
    """Paint each layer's box in a random colour, and text in black. Equal arguments give equal maps.

    Unlike the paper's map, this one has large boxes filled first, so that an overlay hides nothing, an outline in the
    opposite colour around each box, and black text. Groups are not drawn.

    Parameters
    ----------
    table : LayerTable
    shape : (int, int)
        The image's height and width in pixels.
    scale : float
        Pixels to a unit of the table.
    origin : (float, float)
        The point of the table's coordinates that is the image's top left corner.
    seed : int
        Of the colours.

    Returns
    -------
    ndarray
        (height, width, 3) RGB `uint8`.

    Examples
    --------
    >>> from uilm.drafts import layer_table, read_draft
    >>> draft = read_draft("examples/shop.sketch")
    >>> boundary_map(layer_table(draft, draft.boards[0]), (200, 100), scale=0.25).shape
    (200, 100, 3)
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
    """Lay a boundary map over a screenshot, at 30%.

    Parameters
    ----------
    image, boundary_map : ndarray
        (height, width, 3) RGB `uint8`, of one size.

    Returns
    -------
    ndarray
        Of the same shape and type.

    Examples
    --------
    >>> spatial_fusion(np.full((1, 1, 3), 200, np.uint8), np.zeros((1, 1, 3), np.uint8)).tolist()
    [[[140, 140, 140]]]
    """
    return np.asarray(cv2.addWeighted(image, 1 - MAP_SHARE, boundary_map, MAP_SHARE, 0), dtype=np.uint8)
