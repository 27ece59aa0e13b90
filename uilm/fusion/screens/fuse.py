"""The fused method on a bare screenshot."""

from ...classical.screen import Screen
from ...detections import Detections
from .cards import LEAST_CARD, fuse_cards
from .gathering import gather_fragments
from .graphics import LEAST_GRAPHIC, fuse_graphics


def fuse_screen(screen: Screen, found: Detections, *, min_score: float | None = None) -> Screen:
    """Return the classical `screen` as corrected by the detector's boxes, which should include its weakest.

    A score is the chance that the box is right. `min_score` replaces the default thresholds of cards and graphics.
    """
    cards = fuse_cards(screen, found, min_score=LEAST_CARD if min_score is None else min_score)
    graphics = fuse_graphics(screen, found, min_score=LEAST_GRAPHIC if min_score is None else min_score)
    return gather_fragments(screen, Detections.join([cards, graphics]))
