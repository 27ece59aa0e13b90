"""The default classical analysis of a screenshot, from pixels to cards, graphics and structure."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..boxes import Box, union
from ..detections import CARD, CONTAINER, GRAPHIC, LINE, PARTIAL_CARD, PICTURE, TEXT, Detections
from ..images import Pixels, checked_image
from ..structure import Node
from ..table import Kind, LayerTable, Row
from .cards.choice import choose_cards, tighten
from .cards.cuts import bar_rows
from .cards.edges import StraightEdges, find_straight_edges
from .cards.rectangles import find_rectangles
from .elements.fragments import type_regions
from .elements.ink import Ink
from .elements.merging import group_pieces, merge_fragments
from .elements.pictures import find_pictures
from .elements.tree import build_structure
from .grouping import bounds, held, largest, shared_areas
from .scale import screen_scale, shrink, stretch

_FINEST = 1.5  # pixels per point: enough to keep an icon apart from its label
_KINDS = {TEXT: Kind.TEXT, PICTURE: Kind.IMAGE, GRAPHIC: Kind.PATH, LINE: Kind.LINE, CONTAINER: Kind.RECTANGLE}


class Graphic(NamedTuple):
    rows: tuple[int, ...]  # of `Screen.fragments` and `Screen.table`
    box: Box
    score: float


@dataclass(frozen=True, eq=False)
class Screen:
    """What a screenshot holds. Every box is in the image's own pixels, and `scale` is its pixels per point.

    `fragments` are the connected regions, labelled `text` (a word), `graphic` (a piece of one), `picture`, `line` or
    `container`. `graphics` are the pieces merged. `cards` are labelled `card`, or `partial card` where cut off.
    `edges` alone are smaller, at about one pixel per point.
    """

    image: Pixels
    scale: float
    edges: StraightEdges
    fragments: Detections
    graphics: list[Graphic]
    cards: Detections

    @property
    def edge_scale(self) -> float:
        """The image's pixels to one of `edges`."""
        return len(self.image) / len(self.edges.horizontal.steps)

    @cached_property
    def detections(self) -> Detections:
        """The whole cards and the graphics."""
        boxes, scores = [graphic.box for graphic in self.graphics], [graphic.score for graphic in self.graphics]
        return Detections.join([self.cards.labelled(CARD), Detections(boxes, GRAPHIC, scores)])

    @cached_property
    def elements(self) -> Detections:
        """Everything after merging: cards, containers, pictures, lines, lines of text and graphics."""
        rest = merge_fragments(self.fragments[self.fragments.labels != GRAPHIC], scale=self.scale)
        return Detections.join([self.detections, self.cards.labelled(PARTIAL_CARD), rest])

    @cached_property
    def table(self) -> LayerTable:
        """The fragments as layers."""
        rows = [Row(f"f{n}", (n,), label, _KINDS[label], box) for n, (label, box, _) in enumerate(self.fragments)]
        return LayerTable(rows, (self.image.shape[1], self.image.shape[0]))

    @cached_property
    def structure(self) -> Node:
        """The elements as a tree in reading order."""
        return build_structure(self.image, self.elements, scale=self.scale)


def analyse_screen(image: Pixels, *, scale: float | None = None) -> Screen:
    """Find the cards, fragments and graphics of an RGB screenshot. `scale`, in pixels per point, is guessed if None."""
    image = checked_image(image)
    scale = scale or screen_scale(image)
    fine = shrink(image, scale / _FINEST)
    coarse = shrink(image, scale)
    edges = find_straight_edges(coarse)
    rectangles = find_rectangles(coarse, edges, fine)
    cards = choose_cards(coarse, edges, rectangles)
    pictures = find_pictures(coarse, rectangles.boxes, cards.boxes.astype(np.intp))

    ink = Ink(fine, scale * fine.shape[1] / image.shape[1])
    found = type_regions(ink, np.rint(pictures * stretch(coarse, fine)).astype(np.intp))
    fragments = Detections(np.rint(found.boxes * stretch(fine, image)), found.labels)
    graphics = [
        Graphic(rows, union(fragments.boxes[list(rows)].tolist()), score) for rows, score in _graphics(ink, found)
    ]
    boxes = [tighten(image, box, round(2 * scale)) for box in (cards.boxes * stretch(coarse, image)).tolist()]
    bars = np.array(bar_rows(coarse)) * stretch(coarse, image)[1]
    cards = _with_stubs(Detections(boxes, cards.labels, cards.scores), fragments, bars, scale)
    cards = cards[_have_content(cards, fragments, scale)]
    graphics = [graphic for graphic in graphics if not _straddles(graphic, cards, scale)]
    return Screen(image, scale, edges, fragments, graphics, cards)


def detect_elements(image: Pixels, *, scale: float | None = None) -> Detections:
    """Return the whole cards and the graphics of an RGB screenshot."""
    return analyse_screen(image, scale=scale).detections


def find_cards(image: Pixels, *, scale: float | None = None) -> Detections:
    """Return the whole cards of an RGB screenshot, also those under a floating button."""
    return analyse_screen(image, scale=scale).cards.labelled(CARD)


def find_fragments(image: Pixels, *, scale: float | None = None) -> Detections:
    """Return the connected regions of an RGB screenshot, typed as in `Screen.fragments`."""
    return analyse_screen(image, scale=scale).fragments


def _graphics(ink: Ink, fragments: Detections) -> list[tuple[tuple[int, ...], float]]:
    """Merge the pieces, and keep the groups that have an icon's proportions and stand clear of their ground."""
    rows = np.flatnonzero(fragments.labels == GRAPHIC)
    pieces = fragments.boxes[rows].astype(np.intp)
    group_of = group_pieces(pieces / ink.unit)
    boxes = bounds(pieces, group_of)
    width, height = (boxes[:, 2:] - boxes[:, :2]).T / ink.unit
    long, short = np.maximum(width, height), np.minimum(width, height)
    squarish = (short >= 5) & (width < np.where(height > 30, 5, 1.9) * height)
    dots = (np.bincount(group_of) == 3) & (short >= 1.3) & (long > 3 * short) & (long < 24)
    dots &= largest((pieces[:, 2:] - pieces[:, :2]).max(axis=1), group_of) <= 1.4 * short * ink.unit + 1
    shaped = np.flatnonzero((squarish | dots) & (long >= 10))
    boxes, contrast = boxes[shaped], ink.contrast(boxes[shaped])
    pictures = fragments.labelled(PICTURE).boxes
    on_picture = held(boxes, pictures, 0.5).any(axis=0)
    is_picture = held(pictures, boxes, 0.4).any(axis=1)
    clutter = ink.clutter(boxes, 3) / (contrast * np.where(on_picture, 0.04, 0.08))
    scores = 0.5 + 0.45 * (1 - clutter) * np.minimum(long[shaped] / 16, 1) * np.sqrt(short / long)[shaped]
    kept = (clutter < 1) & (contrast >= 30) & ~is_picture
    return [
        (tuple(rows[group_of == group].tolist()), round(score, 3))
        for group, score in zip(shaped[kept].tolist(), scores[kept].tolist(), strict=True)
    ]


def _with_stubs(cards: Detections, fragments: Detections, bars: np.ndarray, scale: float) -> Detections:
    """A photo that ends just above a bar, with no text, is a cut card whose caption is too short to have sides."""
    boxes, below = cards.boxes.copy(), bars - cards.boxes[:, 3, None]
    reach = np.where(below > 0, below, np.inf).min(axis=1, initial=np.inf)
    stub = (reach <= 12 * scale) & ~held(fragments.labelled(TEXT).boxes, boxes).any(axis=1)
    boxes[stub, 3] += np.rint(reach[stub])
    return Detections(boxes, np.where(stub, PARTIAL_CARD, cards.labels), cards.scores)


def _straddles(graphic: Graphic, cards: Detections, scale: float) -> bool:
    """Tell whether a large graphic is really bits of a card's photo and outline, run together with what is outside."""
    x0, y0, x1, y1 = graphic.box
    if max(x1 - x0, y1 - y0) < 64 * scale:
        return False
    shares = shared_areas(cards.boxes, np.array(graphic.box)) / ((x1 - x0) * (y1 - y0))
    return bool(((shares > 0.2) & (shares < 0.95)).any())


def _have_content(cards: Detections, fragments: Detections, scale: float) -> np.ndarray:
    """Tell cards from bare pictures, which have no text, and from buttons and fields, which are one low line of it."""
    text, pictures = fragments.labelled(TEXT).boxes, fragments.labelled(PICTURE).boxes
    keep = np.ones(len(cards), bool)
    for row, (words, photos) in enumerate(zip(held(text, cards.boxes), held(pictures, cards.boxes), strict=True)):
        several_lines = words.any() and text[words, 1].max() >= text[words, 3].min()
        if cards.labels[row] == PARTIAL_CARD:
            keep[row] = words.any() or photos.any()
        elif cards.boxes[row, 3] - cards.boxes[row, 1] < 62 * scale:
            keep[row] = several_lines or (words.any() and photos.any())
        else:
            keep[row] = words.any()
    return keep
