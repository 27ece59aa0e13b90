"""From labelled boards to rows of features with their answers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...classical.overlap import containment
from ...datasets.draft_labels import BoardLabels, leaves_of
from ...fusion.layers.candidates import Candidate, candidates_of
from ...fusion.layers.features import describe
from ...fusion.layers.leaves import Leaves
from ...fusion.layers.looks import look_of
from ...table import LayerTable
from .variants import variants_of

# Charts, toggles and glyphs on plates cost nothing either way in the labels, but users want them left alone.
_EITHER_WEIGHT = 0.4
_LARGE = ("art", "background")
_LARGE_WEIGHT = 2  # they are rare, varied, and each has many wrong candidates
_PLAIN_NEGATIVES = 30  # of a board, and as many again that are long or reach from text to text
_LONG = 8


class Examples(NamedTuple):
    names: list[str]
    features: np.ndarray
    answers: np.ndarray
    weights: np.ndarray


def answers_for(
    table: LayerTable, labels: BoardLabels, candidates: Sequence[Candidate]
) -> tuple[np.ndarray, np.ndarray]:
    """Return, for each candidate, the index of the labelled group that it is or -1, and whether it is free."""
    ids = [table.rows[row].id for row in table.leaves]
    painted = frozenset(ids)
    owners = {layer: index for index, group in enumerate(labels.groups) for layer in group.layers}
    matches, free = np.full(len(candidates), -1), np.zeros(len(candidates), bool)
    for at, candidate in enumerate(candidates):
        layers = {ids[place] for place in candidate}
        index = next((owners[layer] for layer in layers if layer in owners), None)
        if index is not None and layers - labels.groups[index].optional == labels.groups[index].layers & painted:
            matches[at] = index
        else:
            free[at] = any(layers <= either for either in labels.either)
    return matches, free


def examples_of(boards: Sequence[tuple[LayerTable, BoardLabels]], variants: int, seed: int) -> Examples | None:
    """Return the examples of one draft's boards. A graphic that is repeated counts for less each time."""
    rng = np.random.default_rng(seed)
    names: list[str] = []
    blocks, answers, weights = [], [], []
    seen: dict[str, int] = {}
    for table, labels in boards:
        if len(table.leaves) < 2:
            continue
        worth = _worth(table, labels, seen)
        hidden = {
            table.rows[row].id for row in np.flatnonzero(containment(table.boxes, (0, 0, *table.size))[:, 0] < 0.5)
        }
        for variant in variants_of(table, rng, variants):
            leaves = Leaves(variant)
            candidates = candidates_of(leaves)
            matches, free = answers_for(variant, labels, candidates)
            share = _sampled_shares(leaves, candidates, matches)
            kept = np.flatnonzero(rng.random(len(candidates)) < share)
            if len(kept):
                firsts = [variant.rows[variant.leaves[candidate[0]]].id for candidate in candidates]
                weight = np.array([worth.get(first, 1.0) for first in firsts]) / share
                weight[free] *= [_EITHER_WEIGHT * (firsts[at] not in hidden) for at in np.flatnonzero(free)]
                weight *= np.array([*(_LARGE_WEIGHT if one.kind in _LARGE else 1 for one in labels.groups), 1])[matches]
                columns = describe(leaves, [candidates[at] for at in kept])
                names = list(columns)
                blocks.append(np.stack(list(columns.values()), axis=1, dtype=np.float32))
                answers.append(matches[kept] >= 0)
                weights.append(weight[kept] / variants)
    return Examples(names, np.vstack(blocks), np.hstack(answers), np.hstack(weights)) if blocks else None


def _sampled_shares(leaves: Leaves, candidates: Sequence[Candidate], matches: np.ndarray) -> np.ndarray:
    """Return the chance with which each candidate is kept. Most are plainly wrong, and a few can stand for those."""
    share = np.ones(len(candidates))
    plain = (matches < 0) & ~_near_misses(leaves, candidates, matches)
    spans = np.array([(candidate[0], candidate[-1] + 1) for candidate in candidates], dtype=int).reshape(-1, 2)
    free = np.append(leaves.free, False)
    marked = (spans[:, 1] - spans[:, 0] > _LONG) | ~(free[spans[:, 0] - 1] | free[spans[:, 1]])
    for stratum in (plain & marked, plain & ~marked):
        share[stratum] = min(1, _PLAIN_NEGATIVES / max(stratum.sum(), 1))
    return share


def _near_misses(leaves: Leaves, candidates: Sequence[Candidate], matches: np.ndarray) -> np.ndarray:
    """Mark the candidates that end one layer from a right answer, or that are one or two whole clusters."""
    right = {(candidates[at][0], candidates[at][-1]) for at in np.flatnonzero(matches >= 0).tolist()}
    near = {(first + step, last) for first, last in right for step in (-1, 1)}
    near |= {(first, last + step) for first, last in right for step in (-1, 1)}
    for cluster, following in zip(leaves.clusters, [*leaves.clusters[1:], *leaves.clusters[-1:]], strict=True):
        near |= {(cluster[0], cluster[-1]), (cluster[0], following[-1])}
    return np.array([(candidate[0], candidate[-1]) in near for candidate in candidates], dtype=bool)


def _worth(table: LayerTable, labels: BoardLabels, seen: dict[str, int]) -> dict[str, float]:
    worth: dict[str, float] = {}
    for group in labels.groups:
        if len(rows := leaves_of(table, group.layers)):
            look = look_of(table, tuple(rows))
            seen[look] = seen.get(look, 0) + 1
            worth |= dict.fromkeys(group.layers | group.optional, 1 / seen[look])
    return worth
