"""Choosing a screenshot's cards: the detector says where they are, and the edges say exactly where."""

import numpy as np

from ...boxes import Boxes, areas
from ...classical.cards.choice import are_partial, tighten
from ...classical.cards.cuts import Cuts
from ...classical.overlap import containment, ious
from ...classical.scale import shrink
from ...classical.screen import Screen
from ...detections import CARD, GRAPHIC, PARTIAL_CARD, PICTURE, TEXT, Detections
from .article import SAME_CARD, confirm_trboxes, drop_covered
from .choice import apart, belief, log_odds
from .snapping import on_edge_map, side_support, snap_to_best

LEAST_CARD = 0.45
_WEIGHTS = {"detector": 0.8, "classical": 1.7, "outline": 1.0, "text": 1.0, "empty": -3.0, "low": -1.5}
_BIAS = -3.0
_ROUGHLY = 0.6  # IoU at which a dlbox speaks for a trbox, though it also competes with it
_LOWEST = 40  # points; below it are buttons and chips
_AT_EDGE = 3  # points
_FOOT = 100  # how far a tab bar reaches into the screen, in points


def fuse_cards(screen: Screen, found: Detections, *, min_score: float = LEAST_CARD) -> Detections:
    """Return cards that do not overlap, best first, labelled `card` or, where cut off, `partial card`."""
    boxes, cues = card_candidates(screen, found.labelled(CARD))
    scores = belief(cues, _WEIGHTS, _BIAS)
    order = np.argsort(-scores, kind="stable")
    order = order[scores[order] >= min(min_score, LEAST_CARD)]
    order = order[apart(boxes[order], 0.3)]
    partial = _are_cut(screen, boxes[order]) & ~cues["classical"][order]
    cards = Detections(boxes[order], np.where(partial, PARTIAL_CARD, CARD), scores[order])
    return cards[cards.scores >= min_score]


def card_candidates(screen: Screen, dlboxes: Detections) -> tuple[Boxes, dict[str, np.ndarray]]:
    """Return the trboxes and the dlboxes that they do not cover, snapped, with the cues for each."""
    trboxes, scale = screen.cards.labelled(CARD), screen.edge_scale
    kept = confirm_trboxes(trboxes, dlboxes[dlboxes.scores >= LEAST_CARD])
    rest = drop_covered(dlboxes, trboxes)
    snapped = snap_to_best(rest, screen.edges, kept, scale=scale)
    tight = np.reshape([tighten(screen.image, box, round(2 * scale)) for _, box, _ in snapped], (-1, 4))
    moved = ~np.isclose(snapped.boxes, rest.boxes) | (side_support(rest.boxes / scale, screen.edges) > 0.5)
    boxes = np.concatenate([trboxes.boxes, np.where(moved, tight, rest.boxes.round())])
    overlap = ious(trboxes.boxes, dlboxes.boxes)
    # A dlbox often runs past its card, whereas one that is much smaller suggests that the trbox spans two.
    larger = areas(dlboxes.boxes) > areas(trboxes.boxes)[:, None]
    agreement = (overlap > _ROUGHLY) * np.where(larger | (overlap > SAME_CARD), 1, 0.5)
    confirmed = (agreement * dlboxes.scores).max(axis=1, initial=0)

    def holds(*labels: str) -> np.ndarray:
        return containment(screen.fragments.labelled(*labels).boxes, boxes).max(axis=0, initial=0) > 0.6

    cues = {
        "detector": log_odds(np.concatenate([confirmed, rest.scores])),
        "classical": np.arange(len(boxes)) < len(trboxes),
        "outline": side_support(boxes / scale, screen.edges).mean(axis=1),
        "text": holds(TEXT),
        "empty": ~holds(TEXT, PICTURE, GRAPHIC),
        "low": boxes[:, 3] - boxes[:, 1] < _LOWEST * screen.scale,
    }
    return boxes, cues


def _are_cut(screen: Screen, boxes: Boxes) -> np.ndarray:
    """Tell which cards the screen's edge or a bar cuts off. The detector boxes whatever shows of them."""
    cuts = Cuts(shrink(screen.image, screen.scale), screen.edges)
    spans = on_edge_map(boxes / screen.edge_scale, screen.edges)
    height, width = cuts.grey.shape
    cut = np.abs(spans - (0, 0, width, height)) <= _AT_EDGE
    cut |= np.column_stack([cuts.made(spans, side) for side in range(4)])
    foot = np.array([row for row in cuts.bars if row > height - _FOOT])
    cut[:, 3] |= ((spans[:, 1, None] < foot) & (spans[:, 3, None] > foot + _AT_EDGE)).any(axis=1)
    return are_partial(spans, cut, width)
