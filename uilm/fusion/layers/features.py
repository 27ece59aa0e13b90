"""What the scorer knows of a candidate: geometry, layer types, style, surroundings, hierarchy and repetition."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .candidates import Candidate
from .leaves import KINDS, Leaves

Column = tuple[str, np.ndarray]
_NEARBY = 10  # places on either side that count as surroundings
_GRID = 64  # boxes are accumulated as integers of this many steps to a point


class _Sets:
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
        signed = np.rint(leaves.boxes[self.places] * (-_GRID, -_GRID, _GRID, _GRID)).astype(np.int64)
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


def describe(leaves: Leaves, candidates: Sequence[Candidate]) -> dict[str, np.ndarray]:
    """Return one column, by name, for each feature. Stored scorers go by these names, so a name keeps its meaning."""
    sets = _Sets(leaves, candidates)
    parts = (_form, _members, _plain_boxes, _seams, _neighbours, _surroundings, _stretch, _clusters, _hierarchy)
    return dict(chain.from_iterable(part(leaves, sets) for part in parts))


def _running_union(signed: np.ndarray, owner: np.ndarray) -> np.ndarray:
    offset = owner[:, None] << 32  # lifts each candidate above all before it, which restarts the maximum
    return (np.maximum.accumulate(signed + offset) - offset) / (-_GRID, -_GRID, _GRID, _GRID)


def _sides(box: np.ndarray) -> np.ndarray:
    return box[..., 2:] - box[..., :2]


def _long(box: np.ndarray) -> np.ndarray:
    return np.maximum(box[..., 2] - box[..., 0], box[..., 3] - box[..., 1])


def _short(box: np.ndarray) -> np.ndarray:
    return np.minimum(box[..., 2] - box[..., 0], box[..., 3] - box[..., 1])


def _area(box: np.ndarray) -> np.ndarray:
    return (box[..., 2] - box[..., 0]) * (box[..., 3] - box[..., 1])


def _common(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the box that two share, which is inverted by their gap where they share none."""
    return np.concatenate([np.maximum(a[..., :2], b[..., :2]), np.minimum(a[..., 2:], b[..., 2:])], axis=-1)


def _gap(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return -_short(_common(a, b))


def _inside(inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
    common = _common(inner, outer)
    return np.where(_short(common) > 0, _area(common), 0) / _area(inner)


def _off_centre(inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
    shift = np.abs(inner[:, :2] + inner[:, 2:] - outer[:, :2] - outer[:, 2:]) / 2
    return (shift / _sides(outer)).max(axis=1)


def _form(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    width, height = _sides(sets.box).T
    yield from {"layers": sets.count, "long": _long(sets.box), "short": _short(sets.box), "height": height}.items()
    yield "aspect", width / height
    yield "elongation", _long(sets.box) / _short(sets.box)
    yield "share of the board's width", np.clip(width / max(leaves.size[0], 300), 0.3, 1.1)
    yield "share of the board's height", np.clip(height / max(leaves.size[1], 300), 0.3, 1.1)
    yield "share on the board", _inside(sets.box, np.array([0, 0, *leaves.size]))
    yield "layers behind it", sets.first.clip(max=4) + 5 * (_long(sets.box) <= 160)
    shapes = np.append(0, np.cumsum(leaves.kind < 6))
    yield "jumped", (sets.last - sets.first + 1) / sets.count
    yield "shapes jumped", (shapes[sets.last + 1] - shapes[sets.first]) / sets.count
    base, rest = leaves.boxes[sets.first], sets.onward[sets.starts + 1]
    yield "first kind", leaves.kind[sets.first]
    yield "last kind", leaves.kind[sets.last]
    yield "first fills", _area(base) / _area(sets.box)
    yield "first under text", leaves.under_text[sets.first]
    yield "rest fills", _area(rest) / _area(sets.box)
    yield "rest off centre", _off_centre(rest, sets.box)
    yield "last fills", _area(leaves.boxes[sets.last]) / _area(sets.box)
    yield "all but last fill", _area(sets.up_to[sets.ends - 1]) / _area(sets.box)


def _members(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    places, boxes = sets.places, leaves.boxes[sets.places]
    for code, kind in enumerate(KINDS[:6]):
        yield f"share of {kind}", sets.mean(leaves.kind[places] == code)
    drawn = leaves.kind[places] == 3
    yield "paths", sets.mean(drawn) * sets.count
    yield "largest path fills", sets.most(_area(boxes) * drawn) / _area(sets.box)
    for name in ("tilted", "mask", "under_text", "gradient", "outlined", "points"):
        yield f"mean {name}", sets.mean(getattr(leaves, name)[places])
    plate = leaves.around_text[places] & (leaves.kind[places] <= 1)
    yield "a plate with text fills", sets.most(_area(boxes) * plate) / _area(sets.box)
    yield "most points", sets.most(leaves.points[places])
    yield "fewest copies", -sets.most(-leaves.copies[places])
    yield "share clipped", sets.mean(leaves.clipped_by[places] >= 0)
    yield "cover", sets.mean(_area(boxes)) * sets.count / _area(sets.box)
    yield "largest fills", sets.most(_area(boxes)) / _area(sets.box)
    yield "mean length", sets.mean(_long(boxes))
    yield "mean relative length", sets.mean(_long(boxes)) / _long(sets.box)
    yield "mean thickness", sets.mean(_short(boxes))
    yield "least thickness", -sets.most(-_short(boxes))
    yield "share square", sets.mean(_long(boxes) < 1.3 * _short(boxes))
    yield "share of links", sets.mean(leaves.is_link[places])
    yield "share of dividers", sets.mean((_short(boxes) <= 3) & (_long(boxes) > 48))
    following = leaves.boxes[sets.following]
    yield "same size", sets.pair_mean(np.abs(_sides(boxes) - _sides(following)).max(axis=1) < 0.6)
    yield "same baseline", sets.pair_mean(np.abs(boxes[:, 3] - following[:, 3]) < 0.06 * _short(sets.box)[sets.owner])
    yield "same paint", sets.pair_mean(leaves.paint[places] == leaves.paint[sets.following])
    yield "same outline", sets.pair_mean(leaves.outline[places] == leaves.outline[sets.following])
    yield "touching", sets.pair_mean(_gap(boxes, following) <= 0)
    yield "mean step", sets.pair_mean(_gap(boxes, following).clip(0) / np.minimum(_long(boxes), _long(following)))


def _plain_boxes(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    boxes, following = leaves.boxes[sets.places], leaves.boxes[sets.following]
    plain = (leaves.kind <= 1) & ~leaves.tilted
    both = plain[sets.places] & plain[sets.following]
    shift, growth = np.abs(boxes - following), np.abs(_sides(boxes) - _sides(following))
    upright = (shift[:, 3] < 1) & (growth[:, 0] < 1) & (growth[:, 1] >= 1) & (shift[:, 0] >= 1)
    lying = (shift[:, 0] < 1) & (growth[:, 1] < 1) & (growth[:, 0] >= 1) & (shift[:, 1] >= 1)
    yield "steps like bars", sets.pair_mean(both & (upright | lying))
    yield "coats of one box", sets.pair_mean(both & (shift.max(axis=1) <= 1))


def _seams(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    """Describe the places where a candidate would most easily come apart."""
    before, after = sets.up_to, np.roll(sets.onward, -1, axis=0)
    gap = _gap(before, after)
    smaller = np.minimum(_long(before), _long(after))
    yield "share of open seams", sets.pair_mean(gap > 0)
    yield "mean seam", sets.pair_mean(gap.clip(0))
    for name, values in (("widest", gap), ("loosest", gap / smaller)):
        at = sets.best_cut(values)
        yield f"{name} seam", gap[at]
        yield f"{name} seam by length", gap[at] / smaller[at]
        yield f"{name} seam by thickness", gap[at] / np.minimum(_short(before[at]), _short(after[at]))
        yield f"{name} seam by breadth", gap[at] / _short(sets.box)
        yield f"{name} seam's smaller side", np.minimum(_short(before[at]), _short(after[at]))
        yield f"{name} seam's balance", smaller[at] / np.maximum(_long(before[at]), _long(after[at]))
        yield f"{name} seam's fewer layers", np.minimum(at - sets.starts + 1, sets.ends - at)
    # A plate at the back hides every seam, so look at the layers on it too.
    on_plate = np.where(np.arange(len(gap)) == sets.starts[sets.owner], -np.inf, _gap(leaves.boxes[sets.places], after))
    yield "seam on the plate", sets.most(np.where(sets.inner, on_plate, -np.inf)).clip(-99) / _short(sets.box)


def _neighbours(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    for side, own, place in (("back", sets.first, sets.first - 1), ("front", sets.last, sets.last + 1)):
        exists = (place >= 0) & (place < leaves.count)
        place = place.clip(0, leaves.count - 1)
        box, cluster = leaves.boxes[place], leaves.cluster_box[place]
        columns = {
            "kind": leaves.kind[place],
            "gap": _gap(box, sets.box),
            "relative gap": _gap(box, sets.box) / _long(sets.box),
            "gap by breadth": _gap(box, sets.box) / _short(sets.box),
            "inside": _inside(box, sets.box),
            "around": _inside(sets.box, box),
            "relative length": _long(box) / _long(sets.box),
            "relative height": _sides(box)[:, 1] / _sides(sets.box)[:, 1],
            "under text": leaves.under_text[place],
            "same paint": leaves.paint[place] == leaves.paint[own],
            "same size": np.abs(leaves.sides[place] - leaves.sides[own]).max(axis=1) < 0.6,
            "same mask": np.where(leaves.clipped_by[own] >= 0, leaves.clipped_by[place] == leaves.clipped_by[own], -1),
            "same cluster": leaves.cluster[place] == leaves.cluster[own],
            "cluster's gap": _gap(cluster, sets.box) / _long(sets.box),
            "cluster's length": _long(cluster) / _long(sets.box),
        }
        # A missing neighbour reads as a text that is far away.
        for name, values in columns.items():
            yield f"{side} {name}", np.where(exists, values, 6 if name == "kind" else 999 * ("gap" in name))


def _surroundings(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    steps = np.arange(1, _NEARBY + 1)
    places = np.hstack([sets.first[:, None] - steps, sets.last[:, None] + steps])
    exists = (places >= 0) & (places < leaves.count)
    places = places.clip(0, leaves.count - 1)
    boxes, own = leaves.boxes[places], sets.box[:, None]
    shapes, inside = exists & (leaves.kind[places] < 6), _inside(boxes, own) > 0.7
    # A plain plate around it, which the rules keep apart, is its ground however snug it is.
    ground = (leaves.kind[places] <= 1) & (_inside(own, boxes) > 0.99)
    ground &= leaves.cluster[places] != leaves.cluster[sets.first, None]
    peers = shapes & (_area(boxes) < 4 * _area(own)) & ~ground
    yield "shapes inside", (shapes & inside).sum(axis=1)
    yield "texts inside", (exists & ~shapes & inside).sum(axis=1)
    yield "shapes touching", (peers & (_gap(boxes, own) <= 0.5)).sum(axis=1)
    yield "nearest shape", np.where(peers, _gap(boxes, own), 999).min(axis=1) / _long(sets.box)
    yield "nearest text", np.where(exists & ~shapes, _gap(boxes, own), 999).min(axis=1).clip(-1, 60)
    yield "within a path", (exists & (leaves.kind[places] == 3) & (_inside(own, boxes) > 0.7)).sum(axis=1)


def _stretch(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    """Describe the whole run of shapes between two texts, since a part of an illustration can look like an icon."""
    shapes = leaves.kind < 6
    starts = np.flatnonzero(np.diff(shapes, prepend=~shapes[0]))
    own = np.searchsorted(starts, sets.first, side="right") - 1
    count = np.diff(starts, append=leaves.count)[own]
    paths = np.add.reduceat((leaves.kind == 3).astype(int), starts)[own]
    yield "share of its stretch", sets.count / count
    yield "other paths in its stretch", paths - sets.mean(leaves.kind[sets.places] == 3) * sets.count
    before, after = sets.first - starts[own], starts[own] + count - 1 - sets.last
    yield "shapes before it", before.clip(0, 30)
    yield "shapes after it", after.clip(0, 30)


def _clusters(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    places = sets.places
    whole = sets.mean(1 / leaves.cluster_size[places]) * sets.count
    yield "clusters", whole.round(4)
    yield "cluster changes", sets.mean(leaves.cluster[places] != leaves.cluster[sets.following]) * sets.count
    yield "share of its cluster", sets.count / sets.most(leaves.cluster_size[places])
    yield "rules' score", sets.mean(leaves.cluster_score[places]).round(4)
    yield "fills its cluster", _area(sets.box) / sets.most(_area(leaves.cluster_box[places]))


def _hierarchy(leaves: Leaves, sets: _Sets) -> Iterator[Column]:
    shared = leaves.shared_group[sets.places]
    group = shared[sets.best_cut(-leaves.group_depth[shared])]
    start, stop, depth = leaves.group_start[group], leaves.group_stop[group], leaves.group_depth[group]
    barred = np.concatenate([[0], np.cumsum(leaves.kind >= 6)])
    joins = np.append(leaves.group_depth[leaves.shared_group], 0)  # the last entry serves the first place too
    yield "share of its group", np.where(group >= 0, sets.count / (stop - start), 0)
    yield "group is all shapes", (group >= 0) & (barred[stop] == barred[start])
    yield "group's name", leaves.group_words[group]
    yield "share of direct children", sets.mean(leaves.parent[sets.places] == group[sets.owner])
    yield "cuts a group", (joins[sets.first - 1] > depth).astype(int) + (joins[sets.last] > depth)
    yield "ends with its group", (joins[sets.first - 1] < depth).astype(int) + (joins[sets.last] < depth)
    drawing = leaves.drawing[sets.first]
    yield "share of its drawing", np.where(drawing >= 0, sets.count / leaves.group_shapes[drawing], 0)
    yield "links in its drawing", leaves.group_links[drawing] * (drawing >= 0)
    graphic = leaves.group_words[leaves.parent[sets.places]] * (leaves.parent[sets.places] != group[sets.owner])
    yield "share in named graphics", sets.mean(graphic > 0)
