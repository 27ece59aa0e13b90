"""Candidates as flat arrays, and measures of boxes taken row by row."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ....boxes import sizes
from ..candidates import Candidate
from ..leaves import OUTWARD, Leaves

Column = tuple[str, np.ndarray]
SAME_SIZE = 0.6  # points
_GRID = 64  # boxes are accumulated as integers of this many steps to a point


class Sets:
    """Candidates laid end to end, so that each feature is a few array operations for all of them."""

    def __init__(self, leaves: Leaves, candidates: Sequence[Candidate]) -> None:
        self.count = np.array([len(candidate) for candidate in candidates])
        self.starts = np.cumsum(self.count) - self.count
        self.owner = np.repeat(np.arange(len(candidates)), self.count)
        self.places = np.fromiter(chain.from_iterable(candidates), np.intp)
        self.ends = self.starts + self.count - 1
        self.first, self.last = self.places[self.starts], self.places[self.ends]
        self.inner = np.ones(len(self.places), bool)  # true where another member follows
        self.inner[self.ends] = False
        self.following = np.where(self.inner, np.roll(self.places, -1), self.places)
        signed = np.rint(leaves.boxes[self.places] * (OUTWARD * _GRID)).astype(np.int64)
        self.up_to = _running_union(signed, self.owner)
        self.onward = _running_union(signed[::-1], -self.owner[::-1])[::-1]
        self.box = self.up_to[self.ends]

    def mean(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values.astype(float), self.starts) / self.count

    def most(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.starts)

    def pair_mean(self, values: np.ndarray) -> np.ndarray:
        return self.mean(values * self.inner) * self.count / (self.count - 1)

    def best_cut(self, values: np.ndarray) -> NDArray[np.intp]:
        """Return, for each candidate, the entry after which a cut has the largest value."""
        values = np.where(self.inner, values, -np.inf)
        return self.most(np.where(values == self.most(values)[self.owner], np.arange(len(values)), 0))


def _running_union(signed: np.ndarray, owner: np.ndarray) -> np.ndarray:
    offset = owner[:, None] << 32  # lifts each candidate above all before it, which restarts the maximum
    return (np.maximum.accumulate(signed + offset) - offset) / (OUTWARD * _GRID)


def long(box: np.ndarray) -> np.ndarray:
    return np.maximum(box[..., 2] - box[..., 0], box[..., 3] - box[..., 1])


def short(box: np.ndarray) -> np.ndarray:
    return np.minimum(box[..., 2] - box[..., 0], box[..., 3] - box[..., 1])


def area(box: np.ndarray) -> np.ndarray:
    return (box[..., 2] - box[..., 0]) * (box[..., 3] - box[..., 1])


def _common(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the box that two share, which is inverted by their gap where they share none."""
    return np.concatenate([np.maximum(a[..., :2], b[..., :2]), np.minimum(a[..., 2:], b[..., 2:])], axis=-1)


def gap_between(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return -short(_common(a, b))


def share_inside(inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
    common = _common(inner, outer)
    return np.where(short(common) > 0, area(common), 0) / area(inner)


def off_centre(inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
    shift = np.abs(inner[:, :2] + inner[:, 2:] - outer[:, :2] - outer[:, 2:]) / 2
    return (shift / sizes(outer)).max(axis=1)
