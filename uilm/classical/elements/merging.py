"""Foreground analysis, second half: merging fragments by their type, repeated until nothing changes."""

from collections.abc import Callable

import numpy as np

from ...detections import GRAPHIC, TEXT, Detections
from ..grouping import Pairs, Rows, bounds, close_pairs, link
from .ink import Flags

_Rule = Callable[[np.ndarray, Pairs], Flags]


def merge_fragments(fragments: Detections, *, scale: float = 1.0) -> Detections:
    """Join words into lines of text and the pieces of a graphic into one, at `scale` pixels per point.

    Fragments of other types pass through, and text never joins a graphic.
    """
    text, pieces = fragments.labelled(TEXT).boxes, fragments.labelled(GRAPHIC).boxes
    return Detections.join(
        [
            fragments[~np.isin(fragments.labels, (TEXT, GRAPHIC))],
            Detections(bounds(pieces, group_pieces(pieces / scale)), GRAPHIC),
            Detections(bounds(text, group_words(text / scale)), TEXT),
        ]
    )


def group_words(boxes: np.ndarray) -> Rows:
    """Return the number of each word's line. Boxes are in points."""
    return _until_stable(boxes, [(16, _one_line)])


def group_pieces(boxes: np.ndarray) -> Rows:
    """Return the number of each piece's graphic. Boxes are in points. The closest pieces join first."""
    return _until_stable(
        boxes, [(8, _one_stack), (1.5, _one_icon), (3, _one_icon), (4.5, _one_icon), (10, _one_illustration)]
    )


def _until_stable(boxes: np.ndarray, stages: list[tuple[float, _Rule]]) -> Rows:
    groups = np.arange(len(boxes))
    for reach, rule in stages:
        while (joined := rule(boxes, pairs := close_pairs(boxes, reach, reach))).any():
            merged = link(len(boxes), pairs.first[joined], pairs.second[joined])
            boxes, groups = bounds(boxes, merged), merged[groups]
    return groups


def _one_line(boxes: np.ndarray, pairs: Pairs) -> Flags:
    heights = (boxes[:, 3] - boxes[:, 1])[[pairs.first, pairs.second]]
    tall, short = heights.max(axis=0), heights.min(axis=0)
    return (-pairs.gap_y >= 0.6 * short) & (pairs.gap_x <= 0.9 * tall) & ((tall <= 2 * short) | (short < 7))


def _one_icon(boxes: np.ndarray, pairs: Pairs) -> Flags:
    """Pieces join if they overlap, if together they are about square, or if one is too slight to be an icon alone."""
    one, other = boxes[pairs.first], boxes[pairs.second]
    size = np.maximum(one[:, 2:], other[:, 2:]) - np.minimum(one[:, :2], other[:, :2])
    long, short = size.max(axis=1), size.min(axis=1)
    slight = np.minimum(one[:, 2:] - one[:, :2], other[:, 2:] - other[:, :2]).min(axis=1) < 11
    overlap = np.maximum(pairs.gap_x, pairs.gap_y) <= 0
    return (long <= 54) & (overlap | (long <= 1.5 * short) | (slight & (long <= 32)))


def _one_stack(boxes: np.ndarray, pairs: Pairs) -> Flags:
    """The bars of a menu or a list icon stand farther apart than other pieces do."""
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    bar = (height <= 4.5) & (width >= 2.5 * height) & (width <= 32)
    narrower = np.minimum(width[pairs.first], width[pairs.second])
    return bar[pairs.first] & bar[pairs.second] & (-pairs.gap_x >= 0.8 * narrower)


def _one_illustration(boxes: np.ndarray, pairs: Pairs) -> Flags:
    """A piece too large for an icon takes in whatever lies on it or close by."""
    sizes = (boxes[:, 2:] - boxes[:, :2]).min(axis=1)[[pairs.first, pairs.second]]
    large, gap = sizes.max(axis=0), np.maximum(pairs.gap_x, pairs.gap_y)
    return ((large > 30) & (gap <= 0)) | ((large > 64) & (gap <= 0.08 * large))
