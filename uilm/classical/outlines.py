"""Rectangles that the page surrounds on every side. In a clean capture this is the surest sign of a card."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..images import Pixels
from .edges import StraightEdges

_SMALLEST = 40
_RIM = 5  # how far a tight shadow or a border reaches beyond the edge proper


def find_outlines(image: Pixels, edges: StraightEdges) -> NDArray[np.intp]:
    """Return the (N, 4) boxes of the free-standing rectangles of an image at one pixel per point."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    any_change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) >= 2
    sharp_change = np.abs(cv2.Laplacian(grey, cv2.CV_16S)) >= 4  # a soft shadow has none, so the page runs through it
    boxes = np.concatenate([_blobs(any_change), _blobs(sharp_change)])
    support = np.empty(boxes.shape)
    for side in range(4):
        edge_map = edges.horizontal if side % 2 else edges.vertical
        start, stop = boxes[:, 1 - side % 2, None] + 12, boxes[:, 3 - side % 2, None] - 12
        places = boxes[:, side, None] + np.arange(_RIM) * (1 if side < 2 else -1)
        shares = edge_map.support(places, start, stop)
        best = (np.minimum(shares, 0.8) * 1000 + edge_map.contrast(places, start, stop)).argmax(axis=1)
        rows = np.arange(len(boxes))
        boxes[:, side], support[:, side] = places[rows, best], shares[rows, best]
    return boxes[(support.min(axis=1) >= 0.6) & (support.mean(axis=1) >= 0.85)]


def _blobs(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    x, y, width, height, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:].T
    boxes = np.column_stack([x, y, x + width, y + height]).astype(np.intp)
    return boxes[(np.minimum(width, height) >= _SMALLEST) & (width < mask.shape[1])]
