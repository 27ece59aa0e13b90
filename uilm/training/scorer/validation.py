"""What held-out boards say: how good the scorer is, what its scores mean, and how far to trust each cue."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize

from ...fusion.layers.contest import Cues, choose, probability, weigh
from ...fusion.layers.forest import Forest
from ...fusion.layers.leaves import Leaves
from ...fusion.layers.looks import look_of
from ...fusion.layers.scoring import contest_of
from ...table import LayerTable
from .boards import LabelledBoard
from .examples import answers_for

_LOWEST_THRESHOLD = 0.3
_SCORE_BANDS = (0.1, 0.3, 0.5, 0.7, 0.9, 1.0)
# Where few boards are held out the fit stays near these: a sure box adds 1.2 to the log-odds, and none takes 0.8.
_USUAL_WEIGHTS = {"odds": 1.0, "fit": 2.0, "looked": -0.8}
_PRIOR_STRENGTH = 2.0


class Trial:
    """One form of a board, scored by trees that never saw its source."""

    def __init__(self, board: LabelledBoard, form: str, table: LayerTable, forest: Forest, weight: float) -> None:
        self.board, self.form, self.weight = board, form, weight
        self.contest = contest_of(Leaves(table), forest)
        self.matches, self.free = answers_for(table, board.labels, self.contest.contenders)
        self.looks = [look_of(table, tuple(table.leaves[list(one)])) for one in self.contest.contenders]
        self.layer_cues: Cues = self.contest.layer_cues()
        self.pixel_cues: Cues = {}

    def outcomes(self, weights: Mapping[str, float]) -> list[tuple[float, int]]:
        """Return the score of each proposal that is not free, and the labelled group that it is, or -1."""
        odds = weigh(self.layer_cues | self.pixel_cues, weights)
        chosen = [index for index in choose(self.contest.contenders, odds) if not self.free[index]]
        return list(zip(probability(odds[chosen]).tolist(), self.matches[chosen].tolist(), strict=True))


@dataclass
class Figures:
    """Counts of exact groups."""

    proposed: int = 0
    labelled: Counter[str | None] = field(default_factory=Counter)
    found: Counter[str | None] = field(default_factory=Counter)

    @property
    def f1(self) -> float:
        return 2 * self.found.total() / max(self.proposed + self.labelled.total(), 1)

    def __str__(self) -> str:
        hits, count = self.found.total(), self.labelled.total()
        kinds = "".join(f", {kind} {self.found[kind]}/{self.labelled[kind]}" for kind in filter(None, self.labelled))
        return f"F1 {self.f1:.3f}, precision {hits / max(self.proposed, 1):.3f}, found {hits}/{count}{kinds}"


def figures(trials: Sequence[Trial], weights: Mapping[str, float], threshold: float) -> Figures:
    tally = Figures()
    for trial in trials:
        groups = trial.board.labels.groups
        merged = [match for chance, match in trial.outcomes(weights) if chance >= threshold]
        tally.proposed += len(merged)
        tally.labelled.update(group.kind for group in groups)
        tally.found.update(groups[match].kind for match in merged if match >= 0)
    return tally


def best_threshold(trials: Sequence[Trial], weights: Mapping[str, float]) -> float:
    """Calibrated scores give the best F1 when cut at half of it (Lipton et al., 2014). A search would follow noise."""
    return round(max(figures(trials, weights, 0.5).f1 / 2, _LOWEST_THRESHOLD), 2)


def reliability(trials: Sequence[Trial], weights: Mapping[str, float]) -> str:
    """Say how many proposals are right in each band of scores."""
    chances, matches = np.array([one for trial in trials for one in trial.outcomes(weights)]).reshape(-1, 2).T
    bands = {f"{low}-{high}": matches[(chances > low) & (chances <= high)] for low, high in pairwise(_SCORE_BANDS)}
    return ", ".join(f"{band}: {(own >= 0).sum()}/{len(own)}" for band, own in bands.items())


def fit_weights(trials: Sequence[Trial], fixed: Mapping[str, float]) -> dict[str, float]:
    """Fit a logistic regression on the cues that have no `fixed` weight. Copies within a source count once."""
    tables = [trial.layer_cues | trial.pixel_cues for trial in trials]
    cues = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    names = [name for name in cues if name not in fixed]
    inputs, offset = np.column_stack([cues[name] for name in names]), weigh(cues, fixed)
    right = np.concatenate([trial.matches >= 0 for trial in trials])
    keys = [(trial.board.source, look) for trial in trials for look in trial.looks]
    copies = Counter(keys)
    worth = np.concatenate([~trial.free * trial.weight for trial in trials]) / [copies[key] for key in keys]
    prior = np.array([_USUAL_WEIGHTS.get(name, 0.0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = inputs @ weights + offset, weights - prior
        value = worth @ (np.logaddexp(0, odds) - right * odds) + _PRIOR_STRENGTH * drift @ drift / 2
        return value, (worth * (probability(odds) - right)) @ inputs + _PRIOR_STRENGTH * drift

    return {**fixed, **dict(zip(names, minimize(loss, prior, jac=True).x.round(3).tolist(), strict=True))}
