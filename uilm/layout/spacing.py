"""The gap, padding and alignment of boxes that follow each other along one axis."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from ..boxes import Box
from ..structure import Align, Layout

ACROSS, DOWN = 0, 1  # an axis, and the index of its near edge in a box
SLACK = 1.01  # points by which two lengths may differ and be meant as one
_SPREAD_GAP = 24  # points; equal gaps of this width or more come from spreading things over a row
_WIDEST_PADDING = 32  # points; equal room beyond it, at both ends, comes from centring


def gaps_between(boxes: Sequence[Box], axis: int) -> list[float]:
    return [after[axis] - before[axis + 2] for before, after in pairwise(boxes)]


def measure_layout(box: Box, boxes: Sequence[Box], axis: int, unit: float = 1) -> Layout:
    """Return the layout that best explains `boxes` inside `box`. `unit` is the length of a point."""
    slack, cross, gaps = SLACK * unit, 1 - axis, gaps_between(boxes, axis)
    start, end = max(boxes[0][axis] - box[axis], 0), max(box[axis + 2] - boxes[-1][axis + 2], 0)
    gap = _commonest(gaps)
    before = [inner[cross] - box[cross] for inner in boxes]
    after = [box[cross + 2] - inner[cross + 2] for inner in boxes]
    align = _alignment(before, after, slack, fills=axis == DOWN and len(boxes) > 1)
    near, far = (_commonest([room for room in rooms if room - min(rooms) <= 2 * slack]) for rooms in (before, after))
    if align == "center":
        near = far = 0 if axis == ACROSS or min(near, far) > _WIDEST_PADDING * unit else min(near, far)
    elif align == "start":
        far = min(near, far)
    elif align == "end":
        near = min(near, far)
    justify: Align | Literal["space-between"] = "start"
    if axis == ACROSS:
        is_even = abs(start - end) <= 2 * slack
        is_spread = bool(gaps) and max(gaps) - min(gaps) <= slack and gap >= _SPREAD_GAP * unit
        if is_spread and end <= max(start + 2 * slack, _WIDEST_PADDING * unit) and start <= max(gap, end + 2 * slack):
            justify, gap = "space-between", 0
        elif is_even and start > (_WIDEST_PADDING * unit if gaps else 0):
            justify, start, end = "center", 0, 0
        elif start > 2 * end + _WIDEST_PADDING * unit:
            justify, start = "end", end
        elif end > start + _WIDEST_PADDING * unit:
            end = start
    sides = (near, end, far, start) if axis == ACROSS else (start, far, end, near)
    top, right, bottom, left = (round(side, 2) for side in sides)
    return Layout("row" if axis == ACROSS else "column", round(gap, 2), (top, right, bottom, left), align, justify)


def _commonest(lengths: list[float]) -> float:
    """Return the least of the lengths that occur most, but nothing below 0."""
    counts = Counter(sorted(lengths))
    return max(max(counts, key=counts.__getitem__, default=0), 0)


def _alignment(before: list[float], after: list[float], slack: float, *, fills: bool) -> Align | Literal["stretch"]:
    starts = [room - min(before) < slack for room in before]
    ends = [room - min(after) < slack for room in after]
    if fills and all(starts) and all(ends) and abs(min(before) - min(after)) <= 2 * slack:
        return "stretch"
    centred = sum(abs(near - far) <= slack for near, far in zip(before, after, strict=True))
    if centred >= max(sum(starts), sum(ends)) and any(before):
        return "center"
    return "end" if (sum(ends), min(before) > 4 * min(after) + 8 * slack) > (sum(starts), False) else "start"
