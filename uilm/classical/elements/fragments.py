"""Foreground analysis, first half: a type for each connected region."""

import numpy as np

from ...detections import CONTAINER, GRAPHIC, LINE, PICTURE, TEXT, Detections
from ..grouping import bounds, held, largest, shared_areas
from .ink import Flags, Ink, Regions, Spans
from .words import find_words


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
    word_of, text = find_words(ink, boxes[marks], regions.contrast[marks])
    words, contrast = bounds(boxes[marks], word_of), largest(regions.contrast[marks], word_of)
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
