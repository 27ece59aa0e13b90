"""Layer merging on a screenshot: graphics gather the fragments that draw them, and correct their types."""

from dataclasses import replace

import numpy as np

from ...boxes import Boxes, areas
from ...classical.cards import PARTIAL_CARD
from ...classical.fragments import TEXT
from ...classical.overlap import containment, intersections
from ...classical.screen import Graphic, Screen
from ...detections import CARD, GRAPHIC, Detections
from ..proposal import LARGEST_ICON

_INSIDE = 0.7  # of a fragment's area, as in Algorithm 1
_SLACK = 1.5  # points
_WORD_ASPECT = 2


def gather_fragments(screen: Screen, found: Detections) -> Screen:
    """Return the screen with the cards and graphics of `found` in place of its own, and their boxes unchanged.

    The smallest graphic takes its fragments first, and they become pieces whatever they were taken for. A graphic
    in which none was seen, as on a photo, gets one of its own box.
    """
    graphics = found.labelled(GRAPHIC)
    members = members_of(graphics.boxes, screen.fragments, screen.scale)
    free = np.ones(len(screen.fragments), bool)
    for row in np.argsort(areas(graphics.boxes), kind="stable"):
        members[row] &= free
        free &= ~members[row]
    boxes, is_word = screen.fragments.boxes.copy(), free & (screen.fragments.labels == TEXT)
    boxes[is_word] = _without_end_icons(boxes[is_word], graphics.boxes)
    unseen = ~members.any(axis=1)
    retyped = Detections(boxes, np.where(free, screen.fragments.labels, GRAPHIC))
    fragments = Detections.join([retyped, Detections(graphics.boxes[unseen], GRAPHIC)])
    members = np.hstack([members, np.arange(len(graphics))[:, None] == np.flatnonzero(unseen)])
    gathered = [
        Graphic(tuple(np.flatnonzero(rows).tolist()), box, score)
        for rows, (_, box, score) in zip(members, graphics, strict=True)
    ]
    cards, cut = found.labelled(CARD, PARTIAL_CARD), screen.cards.labelled(PARTIAL_CARD)
    cut = cut[~(containment(cut.boxes, cards.boxes) > 0.3).any(axis=1)]
    return replace(screen, fragments=fragments, graphics=gathered, cards=Detections.join([cards, cut]))


def members_of(boxes: Boxes, fragments: Detections, scale: float) -> np.ndarray:
    """Tell in a (boxes, fragments) table which fragments would draw a graphic in each box."""
    roomy = boxes + _SLACK * scale * np.array([-1, -1, 1, 1])
    inside = containment(fragments.boxes, roomy).T > _INSIDE
    width, height = (fragments.boxes[:, 2:] - fragments.boxes[:, :2]).T
    is_word = (fragments.labels == TEXT) & (width > _WORD_ASPECT * height)
    # In an icon or a word mark, letters are part of the drawing. On taller art, a word is text that stands on it.
    on_art = (boxes[:, 3] - boxes[:, 1])[:, None] > np.maximum(LARGEST_ICON * scale, 1.5 * height)
    return inside & ~(is_word & on_art)


def _without_end_icons(words: Boxes, graphics: Boxes) -> Boxes:
    """Cut from each word an icon at either end that was taken for one of its letters."""
    words = words.copy()
    for word, graphic in np.argwhere(intersections(words, graphics) > 0.5 * areas(graphics)):
        (left, top, right, bottom), (start, _, stop, _) = words[word], graphics[graphic]
        near = 0.3 * (bottom - top)
        if start < left + near and stop < right - near:
            words[word, 0] = stop
        elif stop > right - near and start > left + near:
            words[word, 2] = start
    return words
