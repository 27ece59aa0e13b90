"""Telling text from the pieces of icons, without reading it."""

import numpy as np

from ..grouping import Rows, bounds, close_pairs, largest, link
from .ink import Flags, Floats, Ink, Spans


def find_words(ink: Ink, marks: Spans, contrast: Floats) -> tuple[Rows, Flags]:
    """Group the marks that stand as close as letters. Return each mark's group, and which groups are text."""
    group_of, is_icon = _without_leading_icons(ink, marks, contrast, _close_marks(marks, contrast, ink.unit))
    words, contrast = bounds(marks, group_of), largest(contrast, group_of)
    width, height = (words[:, 2:] - words[:, :2]).T / ink.unit
    aspect, strokes = width / height, ink.crossings(words, contrast)
    sunk = np.abs(marks[:, 3] - words[group_of, 3]) > ink.unit
    on_baseline = (np.bincount(group_of) > 1) & (np.bincount(group_of, sunk) == 0)

    # A word is wide, and crossed by many strokes for its width.
    text = (aspect >= 1.4) & (strokes >= np.maximum(np.where(aspect > 3, 0.8, 1.8) * aspect, 4))
    text |= on_baseline & (aspect > 1) & (strokes >= 4.5) & (height < 24)  # such as two digits
    is_icon |= _halves_of_a_square(words / ink.unit)
    text &= (height >= 5) & ~is_icon

    known, other = _continuations(ink, words, contrast, strokes)
    known, other = known[~is_icon[other]], other[~is_icon[other]]
    while (reached := text[known] & ~text[other]).any():
        text[other[reached]] = True
    return group_of, text


def _close_marks(marks: Spans, contrast: Floats, unit: float) -> Rows:
    first, second, gap_x, gap_y = close_pairs(marks, 8 * unit, 0)
    width, height = (marks[:, 2:] - marks[:, :2]).T
    tall, short = np.maximum(height[first], height[second]), np.minimum(height[first], height[second])
    nested = (-gap_x >= 0.6 * np.minimum(width[first], width[second])) & (-gap_y >= 0.6 * short)
    in_a_row = (-gap_y >= 0.5 * short) & (gap_x <= 0.24 * tall + 0.8)
    alike = (_ratio(contrast[first], contrast[second]) > 0.45) & ((tall <= 2.2 * short) | (tall < 20 * unit))
    joined = nested | (in_a_row & alike)
    return link(len(marks), first[joined], second[joined])


def _without_leading_icons(ink: Ink, marks: Spans, contrast: Floats, group_of: Rows) -> tuple[Rows, Flags]:
    """Make a group of its own of each icon that stands close before its count or label, and flag those groups."""
    words = bounds(marks, group_of)
    first_end = largest(np.where(marks[:, 0] == words[group_of, 0], marks[:, 2], 0), group_of)
    leading = marks[:, 0] < first_end[group_of]
    nothing = words[group_of][:, [2, 3, 0, 1]]  # a box turned inside out adds nothing to the bounds
    head, tail = (bounds(np.where(part[:, None], marks, nothing), group_of) for part in (leading, ~leading))
    apart = _outgrows(head, tail, ink.crossings(head, largest(contrast, group_of)), ink.unit)
    apart &= (tail[:, 0] - head[:, 2] >= 1.3 * ink.unit) & (tail[:, 3] - tail[:, 1] >= 6 * ink.unit)
    group_of = np.where(leading & apart[group_of], len(words) + np.cumsum(apart)[group_of] - 1, group_of)
    return group_of, np.arange(len(words) + apart.sum()) >= len(words)


def _outgrows(marks: Spans, text: Spans, strokes: Floats, unit: float) -> Flags:
    """An icon is about square and stands out both above and below its text. A `$` and a digit do so only a little."""
    width, height = (marks[:, 2:] - marks[:, :2]).T / unit
    overhang = np.minimum(text[:, 1] - marks[:, 1], marks[:, 3] - text[:, 3]) / unit
    return (overhang >= np.where(strokes < 3.5, 0.6, 1.5)) & (height >= 9) & (np.abs(width / height - 1.05) <= 0.35)


def _halves_of_a_square(words: Floats) -> Flags:
    """Flag the two rows of a grid icon, each of which looks like a word of two letters. Boxes are in points."""
    first, second, _, gap_y = close_pairs(words, 0, 4)
    width, height = words[first, 2] - words[first, 0], words[second, 3] - words[first, 1]
    square = (np.abs(words[first, ::2] - words[second, ::2]) <= 1).all(axis=1) & (np.abs(width - height) <= 2)
    halves = square & (gap_y > 0) & (width <= 30)
    return np.isin(np.arange(len(words)), [first[halves], second[halves]])


def _continuations(ink: Ink, words: Spans, contrast: Floats, strokes: Floats) -> tuple[Rows, Rows]:
    """Return the pairs in which the second group is text if the first is: close by, in line and of its colour."""
    width, height = (words[:, 2:] - words[:, :2]).T
    pairs, hues = close_pairs(words, 16 * ink.unit, 0), ink.hues(words)
    known, other = np.concatenate([pairs.first, pairs.second]), np.concatenate([pairs.second, pairs.first])
    gap, slack = np.tile(pairs.gap_x, 2) / height[known], 0.15 * height[known] + 0.5
    near = gap <= 0.55
    in_line = (words[other, 1] >= words[known, 1] - slack) & (words[other, 3] <= words[known, 3] + slack)
    same_ink = ((hues[known] * hues[other]).sum(axis=1) > 0.95) & (_ratio(contrast[known], contrast[other]) > 0.65)
    punctuation = height < 7 * ink.unit
    # A simple square mark, set off at one end of a line, is an icon in the text's colour.
    at_end = np.bincount(other[near], minlength=len(words)) < 2
    simple = at_end & (height >= 10 * ink.unit) & (np.abs(width / height - 1.025) < 0.225) & (strokes < 4)
    is_icon = (simple[other] & (gap >= 0.3)) | _outgrows(words[other], words[known], strokes[other], ink.unit)
    follows = near & in_line & (same_ink | punctuation[other]) & ~is_icon
    return known[follows], other[follows]


def _ratio(one: Floats, other: Floats) -> Floats:
    return np.minimum(one, other) / np.maximum(one, other)
