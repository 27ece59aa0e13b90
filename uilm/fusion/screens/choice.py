"""Weighing a few cues into the chance that a box is right, and choosing among boxes that overlap."""

from collections.abc import Mapping

import numpy as np

from ...boxes import Boxes, areas
from ...classical.overlap import intersections

FAINTEST = 0.05  # the detector reports nothing weaker


def log_odds(scores: np.ndarray) -> np.ndarray:
    """Return the detector's scores as log odds. A box that it did not report counts as half its faintest."""
    scores = np.clip(scores, FAINTEST / 2, 0.995)
    return np.log(scores / (1 - scores))


def belief(cues: Mapping[str, np.ndarray], weights: Mapping[str, float], bias: float) -> np.ndarray:
    """Return the logistic function of the weighted cues."""
    odds = bias + np.sum([weight * cues[name] for name, weight in weights.items()], axis=0)
    return np.round(1 / (1 + np.exp(-odds)), 3)


def apart(boxes: Boxes, share: float) -> np.ndarray:
    """Keep each box unless it and an earlier kept one have over `share` of the smaller in common."""
    size, kept = areas(boxes), np.ones(len(boxes), bool)
    for row in range(len(boxes)):
        if kept[row]:
            kept[row + 1 :] &= intersections(boxes[row + 1 :], boxes[row])[:, 0] <= share * np.minimum(
                size[row + 1 :], size[row]
            )
    return kept
