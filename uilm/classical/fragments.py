"""Foreground analysis, first half: a type for each connected region."""

import numpy as np

from ..detections import GRAPHIC, Detections
from .grouping import bounds, close_pairs, held, largest, link, shared_areas
from .ink import Flags, Floats, Ink, Regions, Spans

TEXT, PICTURE, LINE, CONTAINER = "text", "picture", "line", "container"
R=dict(wg=.2,wr=2.2,asp=1.5,cr=1.8,mg=4.5,big=64,plate=34,lg=.7,base=.15,hue=.95,mx=52,hol=.85,ax=4,tc=.14,clp=.04,cl=.09,lo=5,hi=10,wide=1.9,c=30,sq=1.5,sm=11,s2=32,al=.45)


def type_regions(ink: Ink, pictures: Spans) -> Detections:
    """Label each region `text`, `graphic`, `line` or `container`, and add the pictures. Letters come as words."""
    regions, unit = ink.regions(), ink.unit
    boxes = regions.boxes
    width, height = (boxes[:, 2:] - boxes[:, :2]).T / unit
    line = ((width >= 40) & (height <= 4)) | ((height >= 30) & (width <= 3))
    wide, roomy = (width > 1.7 * height) & (width > 32) & (height >= 13), np.minimum(width, height) > R['plate']
    frame = (regions.hollow > R['hol']) & (wide | roomy)
    large = (height > R['big']) | ((width > R['big']) & ((height > 40) | (regions.straight > 0.5)))
    on_picture = held(boxes, pictures, 0.5).any(axis=0)
    art = large & ~line & ~frame & ~on_picture & _is_art(regions, pictures, ink)
    marks = np.flatnonzero(~line & ~frame & ~large)
    word_of = _words(boxes[marks], regions.contrast[marks], unit)
    words, contrast = bounds(boxes[marks], word_of), largest(regions.contrast[marks], word_of)
    text = _is_text(ink, words, contrast)
    # On a photograph, only what stands well clear of its surroundings was put there.
    clear = ~held(words, pictures, 0.5).any(axis=0) | (ink.clutter(words, 3) < R['tc'] * contrast)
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


def _words(boxes: Spans, contrast: Floats, unit: float) -> np.ndarray:
    """Return a group number for each mark. Marks join when one holds the other or they stand as close as letters."""
    first, second, gap_x, gap_y = close_pairs(boxes, 8 * unit, 0)
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    tall, short = np.maximum(height[first], height[second]), np.minimum(height[first], height[second])
    nested = (-gap_x >= 0.6 * np.minimum(width[first], width[second])) & (-gap_y >= 0.6 * short)
    alike = _ratio(contrast[first], contrast[second]) > R['al']
    in_a_row = (-gap_y >= 0.5 * short) & (gap_x <= R['wg'] * tall + 0.8) & ((tall <= R['wr'] * short) | (tall < 20 * unit))
    joined = nested | (in_a_row & alike)
    return link(len(boxes), first[joined], second[joined])


def _is_text(ink: Ink, words: Spans, contrast: Floats) -> Flags:
    """A word is wide and crossed by many strokes. A short one is known by the words beside it, in line and in colour."""
    width, height = (words[:, 2:] - words[:, :2]).T
    aspect, strokes = width / height, ink.crossings(words, contrast)
    text = (aspect >= R['asp']) & (strokes >= np.maximum(R['cr'] * aspect, R['ax']))
    text |= (aspect > 3) & (strokes >= np.maximum(0.8 * aspect, 4))
    text &= height >= 4 * ink.unit
    pairs, hues = close_pairs(words, 16 * ink.unit, 0), ink.hues(words)
    known, other = np.concatenate([pairs.first, pairs.second]), np.concatenate([pairs.second, pairs.first])
    slack = R['base'] * height[known] + 0.5
    in_line = (words[other, 1] >= words[known, 1] - slack) & (words[other, 3] <= words[known, 3] + slack)
    same_ink = ((hues[known] * hues[other]).sum(axis=1) > R['hue']) & (_ratio(contrast[known], contrast[other]) > 0.65)
    near = np.tile(pairs.gap_x, 2) <= R['lg'] * height[known]
    follows = in_line & near & (same_ink | (height[other] < 7 * ink.unit))
    known, other = known[follows], other[follows]
    while (reached := text[known] & ~text[other]).any():
        text[other[reached]] = True
    return text


def _ratio(one: Floats, other: Floats) -> Floats:
    return np.minimum(one, other) / np.maximum(one, other)
