"""Moving a card's sides onto the lines that deserve them. The nearest line is often a photo's or a caption's."""

import numpy as np

from ...boxes import Boxes
from ...classical.cards.edges import StraightEdges
from ...detections import Detections
from .article import extent_of, room_for

_REACH, _REACH_SHARE = 10, 0.12  # in points, and of the box's size: a detector errs more on a large box
_ROUNDING = 8  # what a rounded corner takes from a side
_LEAST_SUPPORT = 0.4
_LEAST_MERIT = 0.35
_FAR, _OVERRUN, _SHORTFALL, _IN_LINE = 0.6, 0.6, 0.5, 0.45


def snap_to_best(dlboxes: Detections, edges: StraightEdges, kept: Detections, *, scale: float = 1.0) -> Detections:
    """Move each side to the line that best explains it, if any does. The arguments are those of `snap_to_nearest`.

    A line gains by running along the whole side, and by being level with the same side of another card. It loses by
    its distance, and if the two adjoining sides run on past it or stop short of it.
    """
    guesses, fixed = dlboxes.boxes / scale, kept.boxes / scale
    boxes = guesses.copy()
    for settled in (False, True):  # corners and neighbours can only be judged once the sides are roughly in place
        for row, guess in enumerate(guesses):
            others = np.concatenate([fixed, np.delete(boxes, row, axis=0)]) if settled else fixed
            for side in range(4):
                box = boxes[row].copy()
                box[side] = guess[side]
                boxes[row, side] = _best_place(box, side, edges, fixed, others)
    return Detections(boxes * scale, dlboxes.labels, dlboxes.scores)


def side_support(boxes: Boxes, edges: StraightEdges) -> np.ndarray:
    """Return, as (N, 4), the share of each side that lies on an edge. Boxes are in the pixels of `edges`."""
    spans = on_edge_map(boxes, edges).T
    sides = [edges.along(side).support(spans[side], *_straight_part(spans, side)) for side in range(4)]
    return np.stack(sides, axis=1)


def _best_place(box: np.ndarray, side: int, edges: StraightEdges, fixed: Boxes, others: Boxes) -> float:
    reach = max(_REACH, _REACH_SHARE * (box[side % 2 + 2] - box[side % 2]))
    low, high = room_for(box, side, fixed, reach)
    lines, span = edges.along(side), on_edge_map(box, edges)
    places = np.arange(max(round(low), 0), min(round(high), len(lines.steps)) + 1)
    support = lines.support(places, *_straight_part(span, side))
    inside, outside = _adjoining_support(span, side, places, edges)
    in_line = (np.abs(places[:, None] - others[:, side]) <= 1.5).any(axis=1)
    merit = support + _IN_LINE * in_line - _FAR * np.abs(places - box[side]) / reach
    merit -= _OVERRUN * outside + _SHORTFALL * (inside.max(initial=0) - inside)
    merit[(support < _LEAST_SUPPORT) & ~in_line] = -np.inf
    return float(places[merit.argmax()] if merit.max(initial=0) >= _LEAST_MERIT else box[side])


def _adjoining_support(
    span: np.ndarray, side: int, places: np.ndarray, edges: StraightEdges
) -> tuple[np.ndarray, np.ndarray]:
    """Tell for each place how far the two adjoining sides show just inside it, and just outside."""
    lines, ends = edges.along(side + 1), np.array(extent_of(span, side))[:, None]
    outward = -1 if side < 2 else 1

    def between(near: int, far: int) -> np.ndarray:
        limits = np.clip([places + outward * near, places + outward * far], 0, lines.steps.shape[1])
        return lines.support(ends, limits.min(axis=0), limits.max(axis=0)).mean(axis=0)

    return between(-_ROUNDING, -2 * _ROUNDING), between(2, 6)


def _straight_part(span: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray]:
    start, stop = span[1 - side % 2], span[3 - side % 2]
    inset = np.minimum(_ROUNDING, (stop - start) // 4)
    return start + inset, stop - inset


def on_edge_map(boxes: np.ndarray, edges: StraightEdges) -> np.ndarray:
    """Round boxes to whole pixels within the maps of `edges`."""
    return np.clip(np.rint(boxes), 0, edges.horizontal.steps.shape[::-1] * 2).astype(np.intp)
