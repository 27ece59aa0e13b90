"""Boosted trees as plain arrays, stored as `.npz` with no pickle in it."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Self

import numba
import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..files import StrPath

FORMAT = 1
_REMEDY = "Pass the scorer.npz that `uilm train --preset scorer` wrote"


@dataclass(frozen=True)
class Forest:
    """Nodes of all trees in one list, each tree in pre-order, so that a node's left child is the next node."""

    names: NDArray[np.str_]  # of the features
    roots: NDArray[np.int32]
    feature: NDArray[np.int16]  # -1 in a leaf
    value: NDArray[np.float32]  # the largest value that goes left, or a leaf's share of the log-odds
    right: NDArray[np.int32]
    evidence: NDArray[np.float64]  # how the detector's boxes shift the log-odds; see `scoring.weigh`
    threshold: NDArray[np.float64]  # the default `min_score`

    def log_odds(self, columns: Mapping[str, np.ndarray]) -> NDArray[np.float64]:
        rows = np.stack([columns[name] for name in self.names], axis=1, dtype=np.float32)
        return _descend(np.ascontiguousarray(rows), self.roots, self.feature, self.value, self.right)

    def rescaled(self, slope: float, shift: float) -> Self:
        """Return trees whose log-odds are `slope` times these, plus `shift`."""
        value = np.where(self.feature < 0, self.value * slope + shift / len(self.roots), self.value)
        return replace(self, value=value.astype(np.float32))

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(buffer, format=FORMAT, **{field.name: getattr(self, field.name) for field in fields(self)})
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, path: StrPath) -> Self:
        try:
            stored = np.load(io.BytesIO(data), allow_pickle=False)
            if stored["format"] > FORMAT:
                raise InputError("a later uilm trained this scorer", "Upgrade uilm", path)
            forest = cls(**{field.name: stored[field.name] for field in fields(cls)})
            forest._check()
        except (ValueError, LookupError, TypeError, OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError("this is not a uilm scorer, or a damaged one", _REMEDY, path) from error
        return forest

    def _check(self) -> None:
        """Make sure that every descent ends inside the arrays, since the kernel checks no index."""
        count, splits = len(self.value), np.flatnonzero(self.feature >= 0)
        ordered = (self.right[splits] > splits).all() and (self.right[splits] < count).all()
        rooted = self.roots.min() >= 0 and self.roots.max() < count
        if not (ordered and rooted and len(self.feature) == count and self.feature.max() < len(self.names)):
            raise ValueError("the trees are broken")


@numba.njit(cache=True, nogil=True)
def _descend(
    rows: np.ndarray, roots: np.ndarray, feature: np.ndarray, value: np.ndarray, right: np.ndarray
) -> NDArray[np.float64]:
    total = np.zeros(len(rows))
    for row in range(len(rows)):
        for node in roots:
            while feature[node] >= 0:
                node = node + 1 if rows[row, feature[node]] <= value[node] else right[node]
            total[row] += value[node]
    return total
