"""Gathering boxes into groups, in time that grows with the number of close pairs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]


class Pairs(NamedTuple):
    """Rows of close boxes, with the space between them; a negative gap is an overlap."""

    first: Rows
    second: Rows
    gap_x: Rows
    gap_y: Rows


def close_pairs(boxes: np.ndarray, reach_x: float, reach_y: float) -> Pairs:
    """Return each pair of boxes that are at most the given distances apart, once."""
    order = np.argsort(boxes[:, 1], kind="stable")
    x0, y0, x1, y1 = boxes[order].T.copy()
    rows = np.arange(len(order))
    counts = np.maximum(np.searchsorted(y0, y1 + reach_y, side="right") - rows - 1, 0)
    first = np.repeat(rows, counts)
    second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(counts) - counts, counts)
    gap_x = np.maximum(x0[first], x0[second]) - np.minimum(x1[first], x1[second])
    near = gap_x <= reach_x
    first, second = first[near], second[near]
    return Pairs(order[first], order[second], gap_x[near], y0[second] - np.minimum(y1[first], y1[second]))


def link(count: int, first: Rows, second: Rows) -> Rows:
    """Return a group number, from 0 up, for each of `count` items of which the given pairs belong together."""
    root = np.arange(count)
    while (apart := root[first] != root[second]).any():
        one, other = root[first[apart]], root[second[apart]]
        root[np.maximum(one, other)] = np.minimum(one, other)
        while (root[root] != root).any():
            root = root[root]
    return np.unique(root, return_inverse=True)[1]


def bounds(boxes: np.ndarray, groups: Rows) -> np.ndarray:
    """Return the box around each group. Groups are numbered from 0, with none empty."""
    outward = np.array([-1, -1, 1, 1])
    if not len(boxes):
        return boxes
    order = np.argsort(groups, kind="stable")
    return (
        np.maximum.reduceat(boxes[order] * outward, np.searchsorted(groups[order], np.arange(groups.max() + 1)))
        * outward
    )


def runs(flags: NDArray[np.bool_]) -> list[list[int]]:
    """Return the `start, stop` of each unbroken run of true flags."""
    padded = np.concatenate([[False], flags, [False]])
    return np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2).tolist()


def largest(values: np.ndarray, groups: Rows) -> np.ndarray:
    """Return the largest value in each group."""
    result = np.full(groups.max(initial=-1) + 1, values.min(initial=0), values.dtype)
    np.maximum.at(result, groups, values)
    return result
