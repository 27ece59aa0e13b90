"""The sets of layers that are worth scoring. Their number grows in step with the number of layers."""

from collections.abc import Iterator
from itertools import combinations, groupby

import numpy as np

from ...boxes import Box, areas, grown, overlaps, union
from ...classical.overlap import intersections
from ...table import Kind
from .leaves import KINDS, MOSTLY_SHAPES, OUTWARD, Leaves

Candidate = tuple[int, ...]  # places, back to front

_EVERY_RUN = 8  # runs up to this length are all tried
_CLUSTERS_JOINED = 5
_PLATES = 2  # layers that may lie under a graphic without being part of it
_CUTS = 6
_MAIN_CLUSTERS = 3  # of a stretch, at whose ends it is cut
_LONGEST_CAPTION = 3  # text layers in a row
_MOST_PAIRS = 4_000_000
_LARGEST_INTERRUPTED, _SMALLEST_BACKDROP, _TOUCH = 160, 80, 2  # points


def candidates_of(leaves: Leaves) -> list[Candidate]:
    """Return runs in paint order, the rules' clusters and the designer's groups, without repeats."""
    found: dict[Candidate, None] = {}
    for start, stop in _stretches(leaves.free.tolist()):
        for first in range(start, stop):
            ends = range(first + 2, min(first + _EVERY_RUN, stop) + 1)
            found.update(dict.fromkeys(tuple(range(first, end)) for end in ends))
    found.update(dict.fromkeys(_interrupted(leaves)))
    for whole in (_under_labels(leaves, one) for one in dict.fromkeys(_wholes(leaves))):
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
            if free[place] and overlaps(grown(around, _TOUCH), boxes[place]):
                run, around = [*run, place], union([around, boxes[place]])
                if place - first >= len(run):
                    yield tuple(run)
            elif place - run[-1] > 2:
                break


def _wholes(leaves: Leaves) -> Iterator[Candidate]:
    """Yield the longer sets, which something other than their length marks out."""
    for key in (leaves.free, leaves.free * (leaves.paint + 1), leaves.free * (leaves.kind + 1)):
        yield from (tuple(range(*stretch)) for stretch in _stretches(key.tolist()))
    yield from _cut_stretches(leaves)
    yield from _labelled(leaves)
    yield from _backdrops(leaves)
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


def _cut_stretches(leaves: Leaves) -> Iterator[Candidate]:
    """Cut each long run of shapes at the ends of its largest clusters, and where a background gives way to art."""
    for start, stop in _stretches(leaves.free.tolist()):
        if stop - start > _EVERY_RUN:
            names, counts = np.unique(leaves.cluster[start:stop], return_counts=True)
            onward = np.maximum.accumulate((leaves.boxes[start:stop] * OUTWARD)[::-1])[::-1]
            shrinking = np.diff(areas(onward * OUTWARD))
            cuts = {start, stop, *(start + 1 + np.argsort(shrinking, kind="stable")[:_MAIN_CLUSTERS]).tolist()}
            for name in names[np.argsort(-counts, kind="stable")[:_MAIN_CLUSTERS]]:
                own = np.flatnonzero(leaves.cluster[start:stop] == name) + start
                cuts |= {int(own[0]), int(own[-1]) + 1}
            yield from (tuple(range(*ends)) for ends in combinations(sorted(cuts), 2))


def _labelled(leaves: Leaves) -> Iterator[Candidate]:
    """Yield the runs of drawn shapes that go on after a label, over the same ground: diagrams and maps."""
    run: list[int] = []
    around: Box = (0, 0, 0, 0)
    for start, stop in _stretches(leaves.free.tolist()):
        drawn = leaves.boxes[start:stop][leaves.is_path[start:stop] | leaves.is_link[start:stop]]
        if not len(drawn):
            continue
        box = union(drawn)
        if run and start - run[-1] <= _LONGEST_CAPTION + 1 and overlaps(grown(around, _TOUCH), box):
            run += range(start, stop)
            around = union([around, box])
        else:
            yield tuple(run)
            run, around = list(range(start, stop)), box
    yield tuple(run)


def _backdrops(leaves: Leaves) -> Iterator[Candidate]:
    """Yield the large paths and discs that follow each other, with some content painted between them."""
    is_round = leaves.is_path | (leaves.kind == KINDS.index(Kind.OVAL))
    places = np.flatnonzero(leaves.free & is_round & (leaves.sides.min(axis=1) > _SMALLEST_BACKDROP))
    yield from (tuple(run.tolist()) for run in np.split(places, np.flatnonzero(np.diff(places) > _EVERY_RUN) + 1))


def _under_labels(leaves: Leaves, whole: Candidate) -> Candidate:
    """Leave out the layers that are painted over a label, which stays live above the rest and must not cover them."""
    if not whole or whole[-1] - whole[0] < len(whole):
        return whole
    places = np.array(whole)
    labels = np.flatnonzero(~leaves.is_shape[whole[0] : whole[-1]]) + whole[0]
    if len(labels) * len(places) > _MOST_PAIRS:
        return whole
    touching, later = intersections(leaves.boxes[labels], leaves.boxes[places]) > 0, places > labels[:, None]
    is_above = np.logical_or.accumulate((touching & ~later).any(axis=1))
    return tuple(places[~(touching & later)[is_above].any(axis=0)].tolist())


def _parts(leaves: Leaves, cluster: np.ndarray) -> Iterator[Candidate]:
    """Cut a long cluster where what comes before and what comes after overlap least, or differ most in size."""
    if len(cluster) <= _EVERY_RUN:
        return
    signed = leaves.boxes[cluster] * OUTWARD
    before, after = np.maximum.accumulate(signed)[:-1], np.maximum.accumulate(signed[::-1])[::-1][1:]
    shared = np.minimum(before, after)
    common = (shared[:, :2] + shared[:, 2:]).clip(0).prod(axis=1)
    larger = np.maximum(*((side[:, :2] + side[:, 2:]).prod(axis=1) for side in (before, after)))
    cuts = sorted({0, len(cluster), *(np.argsort(common / larger, kind="stable")[:_CUTS] + 1).tolist()})
    for index, start in enumerate(cuts):
        yield from (tuple(cluster[start:stop].tolist()) for stop in cuts[index + 1 :])
