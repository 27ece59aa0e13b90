"""Telling one card from several: a gutter is a strip of the page that runs right through a rectangle."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ..grouping import runs
from .edges import EdgeMap, StraightEdges

_LONGEST_BREAK = 32  # in both sides at once
_DARKEST_SHADOW = 30  # grey levels by which a gutter may differ from the page
_CAPTION = np.ones((1, 21), np.uint8)  # a faint stretch this long is a caption's side, under its photo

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
        lines = level.support(np.arange(top + 40, bottom - 40), left + 12, right - 12) >= 0.7
        if any(_is_notched(view, left, right, top + 40 + (start + stop) // 2) for start, stop in runs(lines)):
            return True
    return False


def _solid_rows(
    grey: np.ndarray, level: EdgeMap, upright: EdgeMap, box: Span, cut: NDArray[np.bool_]
) -> tuple[int, int] | None:
    """Look at each stretch where both sides break off, and at the level lines that cross the box there."""
    x0, y0, x1, y1 = box
    top, bottom = y0, y1
    rows = np.arange(y0, min(y1 + 1, len(grey)))
    corner = min((x1 - x0) // 4, 12)
    is_line = level.support(rows, x0 + corner, x1 - corner) >= 0.62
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
            if last - first >= 5 and unlike_page(middle, middle) < unlike_page(y0 - 3, middle):
                top = last - 1
        elif last == rows[-1]:
            if last - first >= 5 and unlike_page(middle, middle) < unlike_page(y1 + 3, middle):
                bottom = first + 2
        elif (
            last - first >= 6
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
        faint = (step < 0.5 * np.sort(step)[len(step) // 5]).view(np.uint8)
        lasting = cv2.morphologyEx(faint[None], cv2.MORPH_OPEN, _CAPTION)[0]
        edged |= upright.steps[max(x - 1, 0) : x + 2, span].any(axis=0) & (faint == lasting)
    return runs(~edged)


def _is_notched(grey: np.ndarray, x0: int, x1: int, y: int) -> bool:
    """Tell whether the page shows on both sides at row `y`, as it does between two rounded cards that touch."""
    for outside, inside in ((max(x0 - 3, 0), x0 + 1), (min(x1 + 2, grey.shape[1] - 1), x1 - 2)):
        apart = np.abs(grey[:, inside].take([y - 12, y - 2, y + 2, y + 12], mode="clip") - float(grey[y, outside]))
        if apart[1:3].max() >= min(apart[0] / 2, apart[3] / 2, 6):
            return False
    return True
