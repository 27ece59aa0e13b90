"""What held-out boards say: how good the scorer is, what its scores mean, and how far to trust the detector."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ...boxes import Box
from ...datasets.draft_labels import BoardLabels
from ...detections import Detections
from ...fusion.layers import scoring
from ...fusion.layers.candidates import Candidate, candidates_of
from ...fusion.layers.forest import Forest
from ...fusion.layers.leaves import Leaves
from ...table import LayerTable
from .examples import answers_for

_THRESHOLDS = np.arange(0.2, 0.61, 0.05)
_USUAL_EVIDENCE = np.array([2.0, -0.8])  # a sure box that fits adds 1.2 to the log-odds, and none takes 0.8
_FEWEST_DOUBTS = 100  # on a few dozen, even the sign of the fit is chance


@dataclass(frozen=True, slots=True)
class Trial:
    """One board, scored by trees that never saw its source."""

    leaves: Leaves
    candidates: list[Candidate]
    odds: np.ndarray
    right: np.ndarray
    free: np.ndarray
    labelled: int
    looked_at: np.ndarray | None = None
    seen: np.ndarray | None = None

    @classmethod
    def of(cls, table: LayerTable, labels: BoardLabels, forest: Forest) -> Self:
        leaves = Leaves(table)
        candidates = candidates_of(leaves)
        matches, free = answers_for(table, labels, candidates)
        return cls(
            leaves, candidates, scoring.score(leaves, candidates, forest), matches >= 0, free, len(labels.groups)
        )

    @property
    def judged(self) -> list[int]:
        """The chosen candidates that are right or wrong, rather than free."""
        return [index for index in scoring.choose(self.candidates, self.odds) if not self.free[index]]

    def with_evidence(self, look: Callable[[Box], Detections]) -> Self:
        chosen = scoring.choose(self.candidates, self.odds)
        around = scoring.doubtful_region(self.leaves, self.candidates, self.odds, chosen)
        if around is None:
            return self
        looked_at, seen = scoring.support(self.leaves, self.candidates, around, look(around))
        return replace(self, looked_at=looked_at, seen=seen)

    def weighed(self, evidence: np.ndarray) -> Self:
        if self.looked_at is None or self.seen is None:
            return self
        return replace(self, odds=scoring.weigh(self.odds, self.looked_at, self.seen, evidence))


class Figures(NamedTuple):
    precision: float
    recall: float
    f1: float

    def __str__(self) -> str:
        return f"F1 {self.f1:.3f} (precision {self.precision:.3f}, recall {self.recall:.3f})"


def figures(trials: Sequence[Trial], threshold: float) -> Figures:
    """Score exact groups, as they are proposed."""
    odds, right = _outcomes(trials)
    kept = right[expit(odds) >= threshold]
    hits, labelled = int(kept.sum()), sum(trial.labelled for trial in trials)
    return Figures(hits / max(len(kept), 1), hits / max(labelled, 1), 2 * hits / max(len(kept) + labelled, 1))


def best_threshold(trials: Sequence[Trial]) -> float:
    f1 = np.pad([figures(trials, threshold).f1 for threshold in _THRESHOLDS], 1, mode="edge")
    return round(float(_THRESHOLDS[np.convolve(f1, np.ones(3), "valid").argmax()]), 2)


def calibration(trials: Sequence[Trial]) -> tuple[float, float]:
    """Return the slope and the shift that make the log-odds true to how often held-out proposals are right."""
    odds, right = _outcomes(trials)
    slope, shift = _regress(np.column_stack([odds, np.ones(len(odds))]), right, np.array([1.0, 0.0]))
    return slope, shift


def evidence_weights(trials: Sequence[Trial]) -> np.ndarray:
    """Fit the detector's weights on the proposals that it looked at, where they are enough."""
    rows = [
        (trial.odds[index], trial.seen[index], 1, trial.right[index])
        for trial in trials
        if trial.looked_at is not None and trial.seen is not None
        for index in trial.judged
        if trial.looked_at[index]
    ]
    if len(rows) < _FEWEST_DOUBTS:
        return _USUAL_EVIDENCE
    table = np.array(rows, dtype=float)
    return _regress(table[:, 1:3], table[:, 3], _USUAL_EVIDENCE, table[:, 0])


def _outcomes(trials: Sequence[Trial]) -> tuple[np.ndarray, np.ndarray]:
    pairs = [(trial.odds[index], trial.right[index]) for trial in trials for index in trial.judged]
    odds, right = np.array(pairs, dtype=float).reshape(-1, 2).T
    return odds, right


def _regress(inputs: np.ndarray, answers: np.ndarray, prior: np.ndarray, offset: np.ndarray | float = 0) -> np.ndarray:
    """Fit a logistic regression that stays near `prior` where the examples are few."""

    def loss(weights: np.ndarray) -> float:
        odds = inputs @ weights + offset
        return float((np.logaddexp(0, odds) - answers * odds).sum() + 0.5 * np.square(weights - prior).sum())

    return minimize(loss, prior).x
