"""Weighing a few cues into the chance that a box is right."""

from collections.abc import Mapping

import numpy as np

FAINTEST = 0.05  # the detector reports nothing weaker


def log_odds(scores: np.ndarray) -> np.ndarray:
    """Return the detector's scores as log odds. A box that it did not report counts as half its faintest."""
    scores = np.clip(scores, FAINTEST / 2, 0.995)
    return np.log(scores / (1 - scores))


def belief(cues: Mapping[str, np.ndarray], weights: Mapping[str, float], bias: float) -> np.ndarray:
    """Return the logistic function of the weighted cues."""
    return 1 / (1 + np.exp(-bias - np.sum([weight * cues[name] for name, weight in weights.items()], axis=0)))
