"""Nesting a screen's elements into a tree, in reading order."""

from itertools import pairwise

import numpy as np

from ...boxes import areas
from ...detections import CARD, Detections
from ...images import Pixels
from ...structure import Background, Node, Style
from ..background.ground import describe_background
from ..cards.choice import PARTIAL_CARD
from ..cards.cuts import bar_rows
from ..grouping import shared_areas
from ..scale import checked_image, screen_scale, shrink
from .fragments import CONTAINER, LINE, PICTURE

_SURFACES = (CARD, PARTIAL_CARD, CONTAINER)
_HOLDERS = (*_SURFACES, PICTURE)


def build_structure(image: Pixels, elements: Detections, *, scale: float | None = None) -> Node:
    """Nest elements, labelled as `Screen.elements` are, under the smallest card, container or picture that holds them.

    The root is the page. Bars across the top and the foot become containers, and each surface's ground is described.
    """
    image = checked_image(image)
    scale = scale or screen_scale(image)
    small = shrink(image, scale)
    zoom = small.shape[0] / image.shape[0]
    elements = _without_twins(Detections.join([elements, _bars(small, image, elements)]), scale)
    parents = np.full(len(elements), -1)
    size = areas(elements.boxes)
    for row in np.flatnonzero(np.isin(elements.labels, _HOLDERS)):  # largest first, so the smallest holder wins
        inside = shared_areas(elements.boxes[row + 1 :], elements.boxes[row]) >= 0.85 * size[row + 1 :]
        parents[row + 1 :][inside] = row

    def ground(box: np.ndarray, rows: np.ndarray) -> Background | None:
        x0, y0, x1, y1 = np.maximum(np.rint(box * zoom).astype(int), 0)
        view = small[y0:y1, x0:x1]
        bare = np.ones(view.shape[:2], bool)
        for left, top, right, bottom in np.maximum(np.rint(elements.boxes[rows] * zoom).astype(int) - (x0, y0) * 2, 0):
            bare[top:bottom, left:right] = False
        return describe_background(view, bare) if bare.size and bare.mean() > 0.03 else None

    def node(label: str, box: np.ndarray, row: int) -> Node:
        rows = np.flatnonzero(parents == row) if row < 0 or label in _HOLDERS else parents[:0]
        rows = rows[reading_order(elements.boxes[rows])]
        fill = ground(box, rows) if row < 0 or label in _SURFACES else None
        return Node(
            CARD if label == PARTIAL_CARD else label,
            tuple(box.tolist()),
            partial=label == PARTIAL_CARD,
            style=Style(fills=(fill,)) if fill else None,
            children=tuple(node(str(elements.labels[child]), elements.boxes[child], child) for child in rows),
        )

    return node("background", np.array([0, 0, image.shape[1], image.shape[0]], float), -1)


def reading_order(boxes: np.ndarray) -> list[int]:
    """Return the rows of (N, 4) boxes from top to bottom, and from left to right among those that are level."""
    rows: list[list[int]] = []
    spans = np.asarray(boxes).tolist()
    for row in sorted(range(len(spans)), key=lambda row: spans[row][1]):
        _, top, _, bottom = spans[row]
        if rows:
            _, line_top, _, line_bottom = spans[rows[-1][0]]
            if min(bottom, line_bottom) - top > 0.5 * min(bottom - top, line_bottom - line_top):
                rows[-1].append(row)
                continue
        rows.append([row])
    return [row for line in rows for row in _along_line(line, spans)]


def _along_line(line: list[int], spans: list[list[float]]) -> list[int]:
    """Order level boxes in columns, each from the top: a title and its caption stay together beside their picture."""
    columns: list[list[int]] = []
    right = -np.inf
    for row in sorted(line, key=lambda row: spans[row][0]):
        if spans[row][0] >= right:
            columns.append([])
        columns[-1].append(row)
        right = max(right, spans[row][2])
    return [row for column in columns for row in sorted(column, key=lambda row: spans[row][1])]


def _bars(small: Pixels, image: Pixels, elements: Detections) -> Detections:
    """Return the bands, of a bar's height, that reach from the top or the foot and cut through no element."""
    height, zoom = len(small), len(image) / len(small)
    tops, bottoms = elements.boxes[:, 1] / zoom, elements.boxes[:, 3] / zoom
    whole = elements.labels == CARD
    rows = [row for row in bar_rows(small) if not (whole & (tops < row - 3) & (bottoms > row + 3)).any()]
    bands = [
        (0, round(top * zoom), image.shape[1], round(bottom * zoom))
        for top, bottom in pairwise([0, *rows, height])
        if 18 <= bottom - top <= 160 and ((tops >= top) & (bottoms <= bottom) & ~whole).any()
        if not (whole & (tops < bottom - 3) & (bottoms > top + 3)).any()
    ]
    return Detections(bands, CONTAINER)


def _without_twins(elements: Detections, scale: float) -> Detections:
    """Sort the elements from the largest, and drop the containers and lines that only outline another."""
    boxes, size = elements.boxes, areas(elements.boxes)
    keep = np.ones(len(elements), bool)
    for row in np.flatnonzero(np.isin(elements.labels, _HOLDERS)):
        if keep[row]:
            shared = shared_areas(boxes, boxes[row])
            twin = shared > 0.85 * (size + size[row] - shared)
            twin[row] = False
            keep &= ~(twin & (elements.labels == CONTAINER))
            rim = 3 * scale * np.array([-1, -1, 1, 1])
            on_rim = (shared_areas(boxes, boxes[row] + rim) > 0.9 * size) & (shared_areas(boxes, boxes[row] - rim) == 0)
            keep &= ~(on_rim & (elements.labels == LINE))
    is_card = np.isin(elements.labels, (CARD, PARTIAL_CARD))
    order = np.argsort(-size * np.where(is_card, 1.1, 1), kind="stable")  # a card holds a picture of its own size
    return elements[order[keep[order]]]
