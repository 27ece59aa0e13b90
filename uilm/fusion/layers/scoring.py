"""Boundary-prior merging: score candidate sets of layers, and choose the best that share none."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ...boxes import Box, as_boxes, union
from ...classical.overlap import containment, ious
from ...detections import Detections
from ...table import LayerTable
from ..proposal import LARGEST_ICON, Proposal, box_of, mergeable
from .candidates import Candidate, candidates_of
from .features import describe
from .forest import Forest
from .gather import gather_layers
from .leaves import Leaves
from .rules import points_per_unit

Look = Callable[[Box], Detections]
WITHOUT_EVIDENCE = np.zeros(2)
_LAYERS_AT_ONCE = 200_000
_NEVER = -30.0
_WORTH_LISTING = 0.05
_BACKED = 0.4
_IN_DOUBT = (0.25, 0.7)


def propose_by_scorer(table: LayerTable, forest: Forest, look: Look | None = None) -> list[Proposal]:
    """Return sets of layers that share none, each with the probability that it is exactly one graphic.

    `look` returns the detector's graphics in a box of the table's coordinates. It is costly, so it is called only
    when the layers alone leave a choice in doubt.
    """
    if mergeable(table).sum() < 2:
        return []
    leaves = Leaves(table)
    candidates = candidates_of(leaves)
    odds = score(leaves, candidates, forest)
    chosen = choose(candidates, odds)
    seen = np.zeros(len(candidates))
    if look and forest.evidence.any() and (around := doubtful_region(leaves, candidates, odds, chosen)):
        found = look(around)
        gathered = {tuple(leaves.places(area.rows).tolist()) for area in gather_layers(table, found)}
        further = sorted(gathered.difference(candidates))
        candidates, odds = candidates + further, np.append(odds, score(leaves, further, forest))
        looked_at, seen = support(leaves, candidates, around, found)
        odds = weigh(odds, looked_at, seen, forest.evidence)
        chosen = choose(candidates, odds)
    return [_proposal(leaves, candidates[index], odds[index], seen[index]) for index in chosen]


def score(leaves: Leaves, candidates: Sequence[Candidate], forest: Forest) -> NDArray[np.float64]:
    """Return the log-odds of each candidate, from the layers alone."""
    described = (describe(leaves, batch) for batch in _batches(candidates))
    return np.concatenate([[], *(np.where(_stays_apart(one), _NEVER, forest.log_odds(one)) for one in described)])


def _stays_apart(columns: dict[str, np.ndarray]) -> np.ndarray:
    """Mark bar charts, one box in several coats, and bare photos. Labels teach the trees little restraint there."""
    is_chart = (columns["steps like bars"] >= 0.6) & (columns["layers"] >= 3) & (columns["long"] > 48)
    return is_chart | (columns["coats of one box"] > 0.999) | (columns["share of image"] == 1)


def _batches(candidates: Sequence[Candidate]) -> Iterator[Sequence[Candidate]]:
    start = layers = 0
    for stop, candidate in enumerate(candidates, 1):
        layers += len(candidate)
        if layers >= _LAYERS_AT_ONCE or stop == len(candidates):
            yield candidates[start:stop]
            start, layers = stop, 0


def doubtful_region(leaves: Leaves, candidates: Sequence[Candidate], odds: np.ndarray, chosen: list[int]) -> Box | None:
    """Return the box around the choices that are close calls, or that overrule a likely proposal of the rules."""
    likely = (candidates[index] for index in np.flatnonzero(odds > 0).tolist())
    proposed = {
        place: one for one in likely if leaves.cluster_score[one[0]] and leaves.is_cluster(one) for place in one
    }
    doubtful = []
    for index in chosen:
        overruled = {proposed[place] for place in candidates[index] if place in proposed} - {candidates[index]}
        if overruled or _IN_DOUBT[0] < probability(odds[index]) < _IN_DOUBT[1]:
            doubtful += [candidates[index], *overruled]
    return union(_boxes_of(leaves, doubtful)) if doubtful else None


def _boxes_of(leaves: Leaves, candidates: Sequence[Candidate]) -> list[Box]:
    rows = leaves.table.leaves.tolist()
    return [box_of(leaves.table, tuple(rows[place] for place in candidate)) for candidate in candidates]


def support(
    leaves: Leaves, candidates: Sequence[Candidate], around: Box, found: Detections
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Return which candidates the detector's word counts for, and how well it backs each: its best score times fit.

    It misses half of all large art, so there only a box counts, and not the lack of one.
    """
    boxes = as_boxes(_boxes_of(leaves, candidates))
    seen = (np.clip((ious(boxes, found.boxes) - 0.4) / 0.4, 0, 1) * found.scores).max(axis=1, initial=0)
    is_small = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) <= LARGEST_ICON * points_per_unit(leaves.table)
    return (containment(boxes, around)[:, 0] > 0.99) & (is_small | (seen > _BACKED)), seen


def weigh(odds: np.ndarray, looked_at: np.ndarray, seen: np.ndarray, evidence: np.ndarray) -> NDArray[np.float64]:
    """Shift the layers' log-odds by the detector's support, and by a constant for its having looked."""
    return np.where(looked_at, odds + evidence[0] * seen + evidence[1], odds)


def probability(odds: float) -> float:
    return float(1 / (1 + np.exp(-odds)))


def choose(candidates: Sequence[Candidate], odds: np.ndarray) -> list[int]:
    """Return the best candidates that share no layer, back to front.

    Overlapping candidates exclude each other, so their probabilities add up to at most one: of any that overlap only
    the best can be likelier than not, and taking the best first is as good as searching.
    """
    taken: set[int] = set()
    chosen = []
    for index in np.argsort(-odds, kind="stable").tolist():
        if probability(odds[index]) < _WORTH_LISTING:
            break
        if taken.isdisjoint(candidates[index]):
            taken.update(candidates[index])
            chosen.append(index)
    return sorted(chosen, key=candidates.__getitem__)


def _proposal(leaves: Leaves, candidate: Candidate, odds: float, seen: float) -> Proposal:
    first, stop = candidate[0], candidate[-1] + 1
    grouped = ((leaves.group_start == first) & (leaves.group_stop == stop))[leaves.groups].any()
    signs = {
        "they touch or sit close": leaves.is_cluster(candidate),
        "the designer grouped them": grouped,
        "the detector sees a graphic there": seen > _BACKED,
    }
    reason = "; ".join(
        [f"{len(candidate)} layers have the form of one graphic", *(sign for sign in signs if signs[sign])]
    )
    return Proposal(tuple(leaves.table.leaves[list(candidate)].tolist()), probability(odds), reason)
