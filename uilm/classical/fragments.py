"""Foreground analysis, first half: a type for each connected region."""

import numpy as np

from ..detections import GRAPHIC, Detections
from .grouping import Rows, bounds, close_pairs, held, largest, link, shared_areas
from .ink import Flags, Floats, Ink, Regions, Spans

TEXT, PICTURE, LINE, CONTAINER = "text", "picture", "line", "container"


def type_regions(ink: Ink, pictures: Spans) -> Detections:
    """Label each region `text`, `graphic`, `line` or `container`, and add the pictures. Letters come as words."""
    regions, unit = ink.regions(), ink.unit
    boxes = regions.boxes
    width, height = (boxes[:, 2:] - boxes[:, :2]).T / unit
    line = ((width >= 40) & (height <= 4)) | ((height >= 30) & (width <= 3))
    wide, roomy = (width > 1.7 * height) & (width > 32) & (height >= 13), np.minimum(width, height) > 50
    frame = (regions.hollow > 0.85) & (wide | roomy)
    large = (height > 64) | ((width > 64) & ((height > 40) | (regions.straight > 0.5)))
    on_picture = held(boxes, pictures, 0.5).any(axis=0)
    art = large & ~line & ~frame & ~on_picture & _is_art(regions, pictures, ink)
    marks = np.flatnonzero(~line & ~frame & ~large)
    word_of, is_icon = _words(boxes[marks], regions.contrast[marks], unit)
    words, contrast = bounds(boxes[marks], word_of), largest(regions.contrast[marks], word_of)
    text = _is_text(ink, words, contrast, is_icon)
    # On a photograph, only what stands well clear of its surroundings was put there.
    clear = ~held(words, pictures, 0.5).any(axis=0) | (ink.clutter(words, 3) < 0.14 * contrast)
    return Detections.join(
        [
            Detections(pictures, PICTURE),
            Detections(boxes[frame & ~on_picture], CONTAINER),
            Detections(boxes[line & ~on_picture], LINE),
            Detections(boxes[art], GRAPHIC),
            Detections(boxes[marks[(clear & ~text)[word_of]]], GRAPHIC),
            Detections(words[clear & text], TEXT),
        ]
    )


def _is_art(regions: Regions, pictures: Spans, ink: Ink) -> Flags:
    """Tell an illustration from the outlines of bars, cards and photos that have run together."""
    boxes = regions.boxes
    spanning = boxes[:, 2] - boxes[:, 0] >= ink.grey.shape[1] - 2
    area = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    photo = sum((shared_areas(boxes, picture) for picture in pictures), np.zeros(len(boxes)))
    return (regions.straight < 0.3) & ~spanning & (photo < 0.25 * area) & (regions.contrast >= 30)


def _words(boxes: Spans, contrast: Floats, unit: float) -> tuple[Rows, Flags]:
    """Group marks that hold one another or stand as close as letters. Also tell which groups are surely icons."""
    first, second, gap_x, gap_y = close_pairs(boxes, 8 * unit, 0)
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    tall, short = np.maximum(height[first], height[second]), np.minimum(height[first], height[second])
    nested = (-gap_x >= 0.6 * np.minimum(width[first], width[second])) & (-gap_y >= 0.6 * short)
    alike = _ratio(contrast[first], contrast[second]) > 0.45
    in_a_row = (-gap_y >= 0.5 * short) & (gap_x <= 0.24 * tall + 0.8) & ((tall <= 2.2 * short) | (tall < 20 * unit))
    joined = nested | (in_a_row & alike)
    word_of = link(len(boxes), first[joined], second[joined])
    # An icon close before its count or label is taken off again. It stands out above and below, as no letter does.
    words = bounds(boxes, word_of)
    leads = boxes[:, 0] == words[word_of, 0]
    leading = boxes[:, 0] < largest(np.where(leads, boxes[:, 2], 0), word_of)[word_of]
    head, tail = (
        bounds(np.where(part[:, None], boxes, words[word_of][:, [2, 3, 0, 1]]), word_of) for part in (leading, ~leading)
    )
    apart = (
        _outgrows(head, tail, unit) & (tail[:, 0] - head[:, 2] >= 1.3 * unit) & (tail[:, 3] - tail[:, 1] >= 6 * unit)
    )
    word_of = np.where(leading & apart[word_of], len(words) + np.cumsum(apart)[word_of] - 1, word_of)
    return word_of, np.arange(len(words) + apart.sum()) >= len(words)


def _outgrows(marks: Spans, text: Spans, unit: float) -> Flags:
    width, height = (marks[:, 2:] - marks[:, :2]).T
    overhang = np.minimum(text[:, 1] - marks[:, 1], marks[:, 3] - text[:, 3])
    return (overhang >= 0.6 * unit) & (height >= 9 * unit) & (width >= 0.7 * height) & (width <= 1.4 * height)


def _is_text(ink: Ink, words: Spans, contrast: Floats, is_icon: Flags) -> Flags:
    """A word is wide and crossed by many strokes. A short one is known by its neighbours' line and colour."""
    width, height = (words[:, 2:] - words[:, :2]).T
    aspect, strokes = width / height, ink.crossings(words, contrast)
    text = (aspect >= 1.4) & (strokes >= np.maximum(1.8 * aspect, 4))
    text |= (aspect > 3) & (strokes >= np.maximum(0.8 * aspect, 4))
    text &= (height >= 5 * ink.unit) & ~is_icon
    pairs, hues = close_pairs(words, 16 * ink.unit, 0), ink.hues(words)
    known, other = np.concatenate([pairs.first, pairs.second]), np.concatenate([pairs.second, pairs.first])
    slack = 0.15 * height[known] + 0.5
    in_line = (words[other, 1] >= words[known, 1] - slack) & (words[other, 3] <= words[known, 3] + slack)
    same_ink = ((hues[known] * hues[other]).sum(axis=1) > 0.95) & (_ratio(contrast[known], contrast[other]) > 0.65)
    near = np.tile(pairs.gap_x, 2) <= 0.55 * height[known]
    follows = in_line & near & (same_ink | (height[other] < 7 * ink.unit))
    # A simple square mark, set off at one end of a line, is an icon in the text's colour.
    at_end = np.bincount(other[near], minlength=len(words)) < 2
    simple = at_end & (height >= 10 * ink.unit) & (aspect > 0.8) & (aspect < 1.25) & (strokes < 4)
    follows &= ~is_icon[other] & ~(simple[other] & (np.tile(pairs.gap_x, 2) >= 0.3 * height[known]))
    follows &= ~_outgrows(words[other], words[known], ink.unit)
    known, other = known[follows], other[follows]
    while (reached := text[known] & ~text[other]).any():
        text[other[reached]] = True
    return text


def _ratio(one: Floats, other: Floats) -> Floats:
    return np.minimum(one, other) / np.maximum(one, other)
