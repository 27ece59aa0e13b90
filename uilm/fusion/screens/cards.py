"""Choosing a screenshot's cards: the detector says where they are, and the edges say exactly where."""

import numpy as np

from ...boxes import Boxes
from ...classical.cards import PARTIAL_CARD, tighten
from ...classical.fragments import TEXT
from ...classical.overlap import containment, ious
from ...classical.screen import Screen
from ...detections import CARD, Detections
from .article import SAME_CARD, confirm_trboxes, drop_covered
from .belief import belief, log_odds
from .snapping import side_support, snap_to_best

LEAST_CARD = 0.5
_WEIGHTS = {"detector": 0.8, "classical": 1.5, "outline": 1.0, "text": 1.0}
_BIAS = -2.5


def fuse_cards(screen: Screen, found: Detections, *, min_score: float = LEAST_CARD) -> Detections:
    """Return whole cards that do not overlap, best first. `found` holds the detector's weak boxes too."""
    boxes, cues = card_candidates(screen, found.labelled(CARD))
    cards = Detections(boxes, CARD, belief(cues, _WEIGHTS, _BIAS))
    cards = cards[np.argsort(-cards.scores, kind="stable")]
    inside = containment(cards.boxes, cards.boxes) > 0.3
    clash, kept = inside | inside.T, cards.scores >= min_score
    for row in range(len(cards)):
        if kept[row]:
            kept[row + 1 :] &= ~clash[row, row + 1 :]
    return cards[kept]


def card_candidates(screen: Screen, dlboxes: Detections) -> tuple[Boxes, dict[str, np.ndarray]]:
    """Return the trboxes and the other dlboxes, snapped, with the cues for each."""
    trboxes, scale = screen.cards.labelled(CARD), screen.edge_scale
    kept = confirm_trboxes(trboxes, dlboxes[dlboxes.scores > 0.3])
    rest = drop_covered(dlboxes, trboxes)
    snapped = snap_to_best(rest, screen.edges, kept, scale=scale)
    tight = np.reshape([tighten(screen.image, box, round(2 * scale)) for _, box, _ in snapped], (-1, 4))
    boxes = np.concatenate([trboxes.boxes, np.where(snapped.boxes == rest.boxes, rest.boxes.round(), tight)])
    confirmed = ((ious(trboxes.boxes, dlboxes.boxes) > SAME_CARD) * dlboxes.scores).max(axis=1, initial=0)
    cues = {
        "detector": log_odds(np.concatenate([confirmed, rest.scores])),
        "classical": np.arange(len(boxes)) < len(trboxes),
        "outline": side_support(boxes / scale, screen.edges).mean(axis=1),
        "text": (containment(screen.fragments.labelled(TEXT).boxes, boxes) > 0.8).any(axis=0),
        "cut": (ious(boxes, screen.cards.labelled(PARTIAL_CARD).boxes) > 0.7).any(axis=1),
    }
    return boxes, cues
