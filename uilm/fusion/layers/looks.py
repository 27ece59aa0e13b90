"""Copies of one graphic: the key that they share, and one decision for all of them."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from statistics import fmean

from ...table import LayerTable
from ..proposal import Proposal


def look_of(table: LayerTable, rows: tuple[int, ...]) -> str:
    """Hash the layers' kinds, paints, outlines and places relative to each other, to half a unit."""
    boxes = table.boxes[list(rows)]
    relative = ((boxes - boxes[0, [0, 1, 0, 1]]) * 2 + 0.01).round().astype(int).tolist()
    layers = [(table.rows[row].kind.value, table.rows[row].paint, table.rows[row].outline) for row in rows]
    return hashlib.sha256(repr((layers, relative)).encode()).hexdigest()[:12]


def decide_alike(
    tables: Sequence[LayerTable], proposals: Sequence[Sequence[Proposal]], min_score: float
) -> list[list[Proposal]]:
    """Give the copies of a graphic, on all these boards, their mean score, and keep those that reach `min_score`."""
    looks = [[look_of(table, one.rows) for one in found] for table, found in zip(tables, proposals, strict=True)]
    scores: dict[str, list[float]] = defaultdict(list)
    for look, proposal in zip(chain(*looks), chain(*proposals), strict=True):
        scores[look].append(proposal.score)
    means = {look: fmean(values) for look, values in scores.items()}
    return [
        [replace(one, score=means[look]) for look, one in zip(keys, found, strict=True) if means[look] >= min_score]
        for keys, found in zip(looks, proposals, strict=True)
    ]
