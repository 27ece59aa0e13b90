"""A trained scorer: boosted trees as plain arrays and the weights of its cues, in an `.npz` with no pickle."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...files import StrPath, read_input

FORMAT = 2
SHIPPED = Path(__file__).parents[2] / "learned" / "weights" / "scorer.npz"
MOST_LEAVES = 32  # in a tree, since each is a bit
_ARRAYS = ("names", "roots", "feature", "value", "right")
_ROWS_AT_ONCE = 512  # whose bits stay in the processor's cache
_REMEDY = "Pass the scorer.npz that `uilm train --preset scorer` wrote"


@dataclass(frozen=True)
class Forest:
    """Nodes of all trees in one list, each tree in pre-order, so that a node's left child is the next node."""

    names: NDArray[np.str_]  # of the features
    roots: NDArray[np.int32]
    feature: NDArray[np.int16]  # -1 in a leaf
    value: NDArray[np.float32]  # the largest value that goes left, or a leaf's share of the log-odds
    right: NDArray[np.int32]
    weights: Mapping[str, float] = field(default_factory=lambda: {"odds": 1.0})  # of the cues in `contest`
    doubt: tuple[float, float] = (0.1, 1.0)  # the probabilities at which the detector is asked
    threshold: float = 0.4  # the default `min_score`

    def log_odds(self, columns: Mapping[str, np.ndarray]) -> NDArray[np.float64]:
        """Score rows of features, one feature at a time for all trees.

        A test that sends a row right rules out the leaves to its left, and the first leaf that remains is the row's.
        """
        if unknown := set(self.names.tolist()).difference(columns):
            raise InputError(f'the scorer needs the feature "{min(unknown)}", which this uilm lacks', "Upgrade uilm")
        steps = [(table, limits.searchsorted(columns[name].astype(np.float32))) for name, limits, table in self._tests]
        leaves = np.flatnonzero(self.feature < 0)
        firsts, worth = leaves.searchsorted(self.roots), self.value[leaves]
        total = np.empty(len(next(iter(columns.values()))))
        for start in range(0, len(total), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            left = np.full((len(total[rows]), len(self.roots)), ~np.uint32(0))
            for table, passed in steps:
                left &= table.take(passed[rows], axis=0)
            total[rows] = worth[firsts + np.bitwise_count(~left & (left - 1))].sum(axis=1, dtype=np.float64)
        return total

    @cached_property
    def _tests(self) -> list[tuple[str, NDArray[np.float32], NDArray[np.uint32]]]:
        """Each feature's limits in order, and for each number of them that a value passes, each tree's leaves left."""
        nodes = np.arange(len(self.feature))
        tree, leaves_before = self._tree_of(nodes), np.append(0, np.cumsum(self.feature < 0))
        tests = []
        for feature in np.unique(self.feature[self.feature >= 0]).tolist():
            own = nodes[self.feature == feature]
            first, stop = leaves_before[[own, self.right[own]]] - leaves_before[self.roots[tree[own]]]
            limits, rank = np.unique(self.value[own], return_inverse=True)
            table = np.full((len(limits) + 1, len(self.roots)), ~np.uint32(0))
            np.bitwise_and.at(table, (rank + 1, tree[own]), ~((1 << stop) - (1 << first)).astype(np.uint32))
            tests.append((str(self.names[feature]), limits, np.bitwise_and.accumulate(table)))
        return tests

    def _tree_of(self, nodes: NDArray[np.intp]) -> NDArray[np.intp]:
        return self.roots.searchsorted(nodes, side="right") - 1

    def to_bytes(self) -> bytes:
        buffer, stored = io.BytesIO(), {name: getattr(self, name) for name in (*_ARRAYS, "doubt", "threshold")}
        stored |= {"cues": list(self.weights), "weights": list(self.weights.values())}
        np.savez_compressed(buffer, format=FORMAT, **stored)
        return buffer.getvalue()

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls.from_bytes(read_input(SHIPPED), SHIPPED)

    @classmethod
    def from_bytes(cls, data: bytes, path: StrPath) -> Self:
        try:
            stored = np.load(io.BytesIO(data), allow_pickle=False)
            if stored["format"] > FORMAT:
                raise InputError("a later uilm trained this scorer", "Upgrade uilm", path)
            fusion = _fusion_of_format_1(stored["evidence"]) if stored["format"] == 1 else stored
            forest = cls(
                **{name: stored[name] for name in _ARRAYS},
                weights=dict(zip(map(str, fusion["cues"]), map(float, fusion["weights"]), strict=True)),
                doubt=(float(fusion["doubt"][0]), float(fusion["doubt"][1])),
                threshold=stored["threshold"].item(),
            )
            forest._check()
        except (ValueError, LookupError, TypeError, OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError("this is not a uilm scorer, or a damaged one", _REMEDY, path) from error
        return forest

    def _check(self) -> None:
        ends = np.append(self.roots[1:], len(self.value))
        splits = np.flatnonzero(self.feature >= 0)
        own_end = ends[self._tree_of(splits)]
        sound = (
            self.roots[0] == 0
            and (ends > self.roots).all()
            and (self.feature[ends - 1] < 0).all()
            and np.add.reduceat(self.feature < 0, self.roots).max() <= MOST_LEAVES
            and ((self.right[splits] > splits) & (self.right[splits] < own_end)).all()
            and len(self.feature) == len(self.value)
            and self.feature.max() < len(self.names)
            and np.isfinite([*self.value[self.feature < 0], *self.weights.values(), self.threshold]).all()
        )
        if not sound:
            raise ValueError("the trees are broken")


def _fusion_of_format_1(evidence: np.ndarray) -> dict[str, Any]:
    """It weighed no rivals, and asked the detector only in a close call, or never where both its weights are 0."""
    fit, looked = evidence.reshape(2)
    weights = {"odds": 1} | ({"fit": fit, "looked": looked} if evidence.any() else {})
    return {"cues": list(weights), "weights": list(weights.values()), "doubt": (0.25, 0.7)}
