"""From labelled boards to rows of features with their answers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...classical.overlap import containment
from ...fusion.candidates import Candidate, candidates_of
from ...fusion.features import describe
from ...fusion.leaves import Leaves
from ...fusion.looks import look_of
from ...table import LayerTable
from ..data.draft_labels import BoardLabels
from .variants import variants_of

# Charts, toggles and glyphs on plates cost nothing either way in the labels, but users want them left alone.
_EITHER_WEIGHT = 0.4
_PLAIN_NEGATIVES = 40  # of a board; this sample stands for all that are neither near a group nor whole clusters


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
        on_board = containment(table.boxes[table.leaves], (0, 0, *table.size))[:, 0] > 0.5
        for variant in variants_of(table, rng, variants):
            leaves = Leaves(variant)
            candidates = candidates_of(leaves)
            matches, free = answers_for(variant, labels, candidates)
            weight = np.array([worth[candidate[0]] + worth[candidate[-1]] for candidate in candidates]) / 2
            telling = (matches >= 0) | _near_misses(leaves, candidates, matches)
            share = np.where(telling, 1, min(1, _PLAIN_NEGATIVES / max((~telling).sum(), 1)))
            kept = np.flatnonzero(rng.random(len(candidates)) < share)
            if len(kept):
                shown = on_board[[candidate[0] for candidate in candidates]]
                weight *= np.where(free, _EITHER_WEIGHT * shown, 1) / share
                columns = describe(leaves, [candidates[at] for at in kept])
                names = list(columns)
                blocks.append(np.stack(list(columns.values()), axis=1, dtype=np.float32))
                answers.append(matches[kept] >= 0)
                weights.append(weight[kept] / variants)
    return Examples(names, np.vstack(blocks), np.hstack(answers), np.hstack(weights)) if blocks else None


def _near_misses(leaves: Leaves, candidates: Sequence[Candidate], matches: np.ndarray) -> np.ndarray:
    """Mark the candidates that end one layer from a right answer, or that are one or two whole clusters."""
    right = {(candidates[at][0], candidates[at][-1]) for at in np.flatnonzero(matches >= 0)}
    near = {(first + step, last) for first, last in right for step in (-1, 1)}
    near |= {(first, last + step) for first, last in right for step in (-1, 1)}
    for cluster, following in zip(leaves.clusters, [*leaves.clusters[1:], *leaves.clusters[-1:]], strict=True):
        near |= {(cluster[0], cluster[-1]), (cluster[0], following[-1])}
    return np.array([(candidate[0], candidate[-1]) in near for candidate in candidates], dtype=bool)


def _worth(table: LayerTable, labels: BoardLabels, seen: dict[str, int]) -> np.ndarray:
    worth = np.ones(len(table.leaves))
    for group in labels.groups:
        places = np.flatnonzero([table.rows[row].id in group.layers for row in table.leaves])
        if len(places):
            look = look_of(table, tuple(table.leaves[places]))
            seen[look] = seen.get(look, 0) + 1
            worth[places] = 1 / seen[look]
    return worth
