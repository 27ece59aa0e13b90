"""Rectangles that the page surrounds on every side. In a clean capture this is the surest sign of a card."""

from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from ...images import Pixels
from ..scale import stretch
from .edges import StraightEdges

_SMALLEST = 40
_RIM = 5  # how far a tight shadow or a border reaches beyond the edge proper


def find_outlines(fine: Pixels, edges: StraightEdges, bars: list[int]) -> NDArray[np.intp]:
    """Return the (N, 4) boxes of the free-standing rectangles, in the pixels of `edges` and of the rows `bars`.

    `fine` is the same screen at that size or larger, where a gutter of three points stays open.
    """
    grey = cv2.cvtColor(fine, cv2.COLOR_RGB2GRAY)
    zoom = stretch(edges.horizontal.steps, grey)
    masks = [np.abs(cv2.Laplacian(grey, cv2.CV_16S)) >= 4]  # a soft shadow is not sharp, so the page runs through it
    if not edges.ringing:
        masks.insert(0, cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) >= 2)
    bars = [row for row in bars if edges.horizontal.support(row, 0, len(edges.vertical.steps)) >= 0.6]
    for row, mask in product(bars, masks):  # or a bar's edge would join all the cards that touch it
        mask[max(round((row - 2) * zoom[1]), 0) : round((row + 2) * zoom[1])] = False
    boxes = np.rint(np.concatenate([_blobs(mask) for mask in masks]) / zoom).astype(np.intp)
    boxes = boxes[(boxes[:, 2:] - boxes[:, :2]).min(axis=1) >= _SMALLEST]
    at_bar = np.abs(boxes[:, 1::2, None] - np.array([0, *bars, len(edges.horizontal.steps)])).min(axis=2) <= 3
    support = np.empty(boxes.shape)
    for side in range(4):
        edge_map = edges.along(side)
        start, stop = boxes[:, 1 - side % 2, None] + 12, boxes[:, 3 - side % 2, None] - 12
        places = boxes[:, side, None] + np.arange(_RIM) * (1 if side < 2 else -1)
        shares = edge_map.support(places, start, stop)
        best = (np.minimum(shares, 0.8) * 1000 + edge_map.contrast(places, start, stop)).argmax(axis=1)
        rows = np.arange(len(boxes))
        best[shares[rows, best] < 0.5] = 0
        boxes[:, side], support[:, side] = places[rows, best], shares[rows, best]
    support[:, 1::2][at_bar] = 1
    return boxes[(support.min(axis=1) >= 0.55) & (support.mean(axis=1) >= 0.82)]


def _blobs(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    x, y, width, height, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:].T
    boxes = np.column_stack([x, y, x + width, y + height]).astype(np.intp)
    return boxes[(np.minimum(width, height) >= _SMALLEST) & (width < mask.shape[1])]
