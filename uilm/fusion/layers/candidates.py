"""The sets of layers that are worth scoring. Their number grows in step with the number of layers."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ...boxes import grown, overlaps, union
from .leaves import MOSTLY_SHAPES, Leaves

Candidate = tuple[int, ...]  # places, back to front

_EVERY_RUN = 8  # runs up to this length are all tried
_CLUSTERS_JOINED = 5
_PLATES = 2  # layers that may lie under a graphic without being part of it
_CUTS = 6
_LARGEST_INTERRUPTED = 160  # points


def candidates_of(leaves: Leaves) -> list[Candidate]:
    """Return runs in paint order, the rules' clusters and the designer's groups, without repeats."""
    found: dict[Candidate, None] = {}
    for start, stop in _stretches(leaves.free.tolist()):
        for first in range(start, stop):
            ends = range(first + 2, min(first + _EVERY_RUN, stop) + 1)
            found.update(dict.fromkeys(tuple(range(first, end)) for end in ends))
    found.update(dict.fromkeys(_interrupted(leaves)))
    for whole in _wholes(leaves):
        found.update(dict.fromkeys(whole[plates:] for plates in range(_PLATES + 1) if len(whole) - plates > 1))
    return list(found)


def _stretches(keys: list) -> Iterator[tuple[int, int]]:
    """Yield the range of each run of equal keys that are not false."""
    start = 0
    for key, run in groupby(keys):
        stop = start + len(list(run))
        if key:
            yield start, stop
        start = stop


def _interrupted(leaves: Leaves) -> Iterator[Candidate]:
    """Yield short runs of touching layers with a label or a stray layer painted between them."""
    boxes, free = [tuple(box) for box in leaves.boxes.tolist()], leaves.free.tolist()
    for first in np.flatnonzero(leaves.free & (leaves.sides.max(axis=1) < _LARGEST_INTERRUPTED)).tolist():
        run, around = [first], boxes[first]
        for place in range(first + 1, min(first + _EVERY_RUN, leaves.count)):
            if free[place] and overlaps(grown(around, 2), boxes[place]):
                run, around = [*run, place], union([around, boxes[place]])
                if place - first >= len(run):
                    yield tuple(run)
            elif place - run[-1] > 2:
                break


def _wholes(leaves: Leaves) -> Iterator[Candidate]:
    """Yield the longer sets, which something other than their length marks out."""
    for key in (leaves.free, leaves.free * (leaves.paint + 1), leaves.free * (leaves.kind + 1)):
        yield from (tuple(range(*stretch)) for stretch in _stretches(key.tolist()))
    for group in leaves.groups:
        start, stop = leaves.group_start[group], leaves.group_stop[group]
        free = np.flatnonzero(leaves.free[start:stop]) + start
        if len(free) > MOSTLY_SHAPES * (stop - start):
            yield tuple(free.tolist())
    for index, cluster in enumerate(leaves.clusters):
        yield tuple(cluster.tolist())
        yield from _parts(leaves, cluster)
        stop = cluster[-1] + 1
        for later in leaves.clusters[index + 1 : index + _CLUSTERS_JOINED]:
            stop = max(stop, later[-1] + 1)
            if not leaves.free[cluster[0] : stop].all():
                break
            yield tuple(range(cluster[0], stop))


def _parts(leaves: Leaves, cluster: np.ndarray) -> Iterator[Candidate]:
    """Cut a long cluster where what comes before and what comes after overlap least, or differ most in size."""
    if len(cluster) <= _EVERY_RUN:
        return
    signed = leaves.boxes[cluster] * (-1, -1, 1, 1)
    before, after = np.maximum.accumulate(signed)[:-1], np.maximum.accumulate(signed[::-1])[::-1][1:]
    shared = np.minimum(before, after)
    common = (shared[:, :2] + shared[:, 2:]).clip(0).prod(axis=1)
    larger = np.maximum(*((side[:, :2] + side[:, 2:]).prod(axis=1) for side in (before, after)))
    cuts = sorted({0, len(cluster), *(np.argsort(common / larger, kind="stable")[:_CUTS] + 1).tolist()})
    for index, start in enumerate(cuts):
        yield from (tuple(cluster[start:stop].tolist()) for stop in cuts[index + 1 :])
