"""Telling one card from several: a gutter is a strip of the page that runs right through a rectangle."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..grouping import runs
from .edges import EdgeMap, StraightEdges

_LONGEST_BREAK = 32  # in both sides at once
_DARKEST_SHADOW = 30  # grey levels by which a gutter may differ from the page
_CAPTION = np.ones((1, 21), np.uint8)  # a faint stretch this long is a caption's side, under its photo
_CORNER = 12  # points
_LOWEST_CARD = 40
_GUTTER_LINE, _NOTCHED_LINE = 0.62, 0.7  # their support
_END_GUTTER, _MIDDLE_GUTTER = 5, 6  # the fewest rows that their two edges mark
_OUTSIDE = 3  # points from a side, where the page is sampled
_ECHO, _USUAL = 0.5, 0.2  # of the usual step along a side, which is this quantile of them
_NOTCH = 6  # grey levels off the page

Span = tuple[int, int, int, int]


def without_gutters(grey: np.ndarray, edges: StraightEdges, box: Span, cut: NDArray[np.bool_]) -> Span | None:
    """Return the box less any gutter along one of its sides, or None if a gutter parts it. `cut` flags its sides."""
    x0, _, x1, _ = box
    rows = _solid_rows(grey, edges.horizontal, edges.vertical, box, cut[::2])
    columns = rows and _solid_rows(grey.T, edges.vertical, edges.horizontal, (rows[0], x0, rows[1], x1), cut[1::2])
    return (columns[0], rows[0], columns[1], rows[1]) if rows and columns else None


def touching_cards(grey: np.ndarray, edges: StraightEdges, box: Span) -> bool:
    """Tell whether a rectangle is really rounded cards with no gutter at all, which meet along a notched line."""
    x0, y0, x1, y1 = box
    for view, level, (left, top, right, bottom) in (
        (grey, edges.horizontal, box),
        (grey.T, edges.vertical, (y0, x0, y1, x1)),
    ):
        lines = level.support(np.arange(top + _LOWEST_CARD, bottom - _LOWEST_CARD), left + _CORNER, right - _CORNER)
        middles = [top + _LOWEST_CARD + (start + stop) // 2 for start, stop in runs(lines >= _NOTCHED_LINE)]
        if any(_is_notched(view, left, right, row) for row in middles):
            return True
    return False


def _solid_rows(
    grey: np.ndarray, level: EdgeMap, upright: EdgeMap, box: Span, cut: NDArray[np.bool_]
) -> tuple[int, int] | None:
    """Look at each stretch where both sides break off, and at the level lines that cross the box there."""
    x0, y0, x1, y1 = box
    top, bottom = y0, y1
    rows = np.arange(y0, min(y1 + 1, len(grey)))
    corner = min((x1 - x0) // 4, _CORNER)
    is_line = level.support(rows, x0 + corner, x1 - corner) >= _GUTTER_LINE
    is_line[[0, -1]] = True
    beside = [max(x0 - 3, 0), min(x1 + 2, grey.shape[1] - 1)]

    def unlike_page(row: int, at: int) -> float:
        strip = grey[min(max(row, 0), len(grey) - 1), x0 + corner : x1 - corner : 3, None]
        return float(np.abs(strip - grey[at, beside].astype(np.int16)).mean(axis=0).min())

    for start, stop in _breaks(grey, upright, np.array([x0, x1])[~cut].tolist(), rows):
        if stop - start > _LONGEST_BREAK:
            return None
        near = slice(max(start - 2, 0), stop + 2)
        lines = rows[near][is_line[near]].tolist()
        if not lines:
            continue
        first, last = lines[0], lines[-1]  # one edge marks four rows, two before it and two from it on
        middle = (first + last) // 2
        if first == rows[0]:
            if last - first >= _END_GUTTER and unlike_page(middle, middle) < unlike_page(y0 - _OUTSIDE, middle):
                top = last - 1
        elif last == rows[-1]:
            if last - first >= _END_GUTTER and unlike_page(middle, middle) < unlike_page(y1 + _OUTSIDE, middle):
                bottom = first + 2
        elif (
            last - first >= _MIDDLE_GUTTER
            and min(unlike_page(row, middle) for row in {first + 2, middle, last - 2}) <= _DARKEST_SHADOW
        ):
            return None
    return (top, bottom) if bottom - top > (y1 - y0) / 2 else None


def _breaks(grey: np.ndarray, upright: EdgeMap, sides: list[int], rows: NDArray[np.intp]) -> list[list[int]]:
    """Return the runs of `rows` where no side has an edge. A short, much fainter stretch is only JPEG's echo of one."""
    edged, span = np.zeros(len(rows), bool), slice(rows[0], rows[-1] + 1)
    for x in sides:
        strip = np.ascontiguousarray(grey[span, max(x - 2, 0) : x + 3].T)
        step = strip.max(axis=0) - strip.min(axis=0)
        faint = (step < _ECHO * np.sort(step)[int(len(step) * _USUAL)]).view(np.uint8)
        lasting = cv2.morphologyEx(faint[None], cv2.MORPH_OPEN, _CAPTION)[0]
        edged |= upright.steps[max(x - 1, 0) : x + 2, span].any(axis=0) & (faint == lasting)
    return runs(~edged)


def _is_notched(grey: np.ndarray, x0: int, x1: int, y: int) -> bool:
    """Tell whether the page shows on both sides at row `y`, as it does between two rounded cards that touch."""
    for outside, inside in ((max(x0 - 3, 0), x0 + 1), (min(x1 + 2, grey.shape[1] - 1), x1 - 2)):
        apart = np.abs(
            grey[:, inside].take([y - _CORNER, y - 2, y + 2, y + _CORNER], mode="clip") - float(grey[y, outside])
        )
        if apart[1:3].max() >= min(apart[0] / 2, apart[3] / 2, _NOTCH):
            return False
    return True
