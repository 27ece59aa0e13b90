"""Features of a candidate's form, and of the types and styles of its layers."""

from collections.abc import Iterator

import numpy as np

from ....boxes import sizes
from ....table import Kind
from ..leaves import KINDS, Leaves
from .sets import SAME_SIZE, Column, Sets, area, gap_between, long, off_centre, share_inside, short

_SMALLEST_SCREEN, _LARGEST_IN_FRONT, _THICKEST_DIVIDER, _SHORTEST_DIVIDER = 300, 160, 3, 48  # points
_SQUARE = 1.3  # the longer side over the shorter
_SAME_BASELINE = 0.06  # of the candidate's shorter side


def _form(leaves: Leaves, sets: Sets) -> Iterator[Column]:
    width, height = sizes(sets.box).T
    yield from {"layers": sets.count, "long": long(sets.box), "short": short(sets.box), "height": height}.items()
    yield "aspect", width / height
    yield "elongation", long(sets.box) / short(sets.box)
    yield "share of the board's width", np.clip(width / max(leaves.size[0], _SMALLEST_SCREEN), 0.3, 1.1)
    yield "share of the board's height", np.clip(height / max(leaves.size[1], _SMALLEST_SCREEN), 0.3, 1.1)
    yield "share on the board", share_inside(sets.box, np.array([0, 0, *leaves.size]))
    yield "layers behind it", sets.first.clip(max=4) + 5 * (long(sets.box) <= _LARGEST_IN_FRONT)
    shapes = np.append(0, np.cumsum(leaves.is_shape))
    yield "jumped", (sets.last - sets.first + 1) / sets.count
    yield "shapes jumped", (shapes[sets.last + 1] - shapes[sets.first]) / sets.count
    base, rest = leaves.boxes[sets.first], sets.onward[sets.starts + 1]
    yield "first kind", leaves.kind[sets.first]
    yield "last kind", leaves.kind[sets.last]
    yield "first fills", area(base) / area(sets.box)
    yield "first under text", leaves.under_text[sets.first]
    yield "rest fills", area(rest) / area(sets.box)
    yield "rest off centre", off_centre(rest, sets.box)
    yield "last fills", area(leaves.boxes[sets.last]) / area(sets.box)
    yield "all but last fill", area(sets.up_to[sets.ends - 1]) / area(sets.box)


def _members(leaves: Leaves, sets: Sets) -> Iterator[Column]:
    places, boxes = sets.places, leaves.boxes[sets.places]
    for code, kind in enumerate(KINDS[: KINDS.index(Kind.TEXT)]):
        yield f"share of {kind}", sets.mean(leaves.kind[places] == code)
    drawn = leaves.is_path[places]
    yield "paths", sets.mean(drawn) * sets.count
    yield "largest path fills", sets.most(area(boxes) * drawn) / area(sets.box)
    for name in ("tilted", "mask", "under_text", "gradient", "outlined", "points"):
        yield f"mean {name}", sets.mean(getattr(leaves, name)[places])
    plate = leaves.around_text[places] & leaves.is_box[places]
    yield "a plate with text fills", sets.most(area(boxes) * plate) / area(sets.box)
    yield "most points", sets.most(leaves.points[places])
    yield "fewest copies", -sets.most(-leaves.copies[places])
    yield "share clipped", sets.mean(leaves.clipped_by[places] >= 0)
    yield "cover", sets.mean(area(boxes)) * sets.count / area(sets.box)
    yield "largest fills", sets.most(area(boxes)) / area(sets.box)
    yield "mean length", sets.mean(long(boxes))
    yield "mean relative length", sets.mean(long(boxes)) / long(sets.box)
    yield "mean thickness", sets.mean(short(boxes))
    yield "least thickness", -sets.most(-short(boxes))
    yield "share square", sets.mean(long(boxes) < _SQUARE * short(boxes))
    yield "share of links", sets.mean(leaves.is_link[places])
    yield "share of dividers", sets.mean((short(boxes) <= _THICKEST_DIVIDER) & (long(boxes) > _SHORTEST_DIVIDER))
    following = leaves.boxes[sets.following]
    yield "same size", sets.pair_mean(np.abs(sizes(boxes) - sizes(following)).max(axis=1) < SAME_SIZE)
    yield (
        "same baseline",
        sets.pair_mean(np.abs(boxes[:, 3] - following[:, 3]) < _SAME_BASELINE * short(sets.box)[sets.owner]),
    )
    yield "same paint", sets.pair_mean(leaves.paint[places] == leaves.paint[sets.following])
    yield "same outline", sets.pair_mean(leaves.outline[places] == leaves.outline[sets.following])
    yield "touching", sets.pair_mean(gap_between(boxes, following) <= 0)
    yield "mean step", sets.pair_mean(gap_between(boxes, following).clip(0) / np.minimum(long(boxes), long(following)))


def _variety(leaves: Leaves, sets: Sets) -> Iterator[Column]:
    """Tell drawings, whose parts all differ and lie off the pixel grid, from copies and from laid-out boxes."""
    places, last = sets.places, sets.last[sets.owner]
    repeated = leaves.next_twin[places] <= last
    twin = np.where(repeated, leaves.next_twin[places], places)
    share = sets.mean(repeated)
    yield "share repeated", share
    yield "forms", (1 - share) * sets.count
    yield "paints", sets.mean(leaves.next_in_paint[places] > last) * sets.count
    yield "longest period", sets.most(twin - places)
    steps = np.abs(leaves.boxes[twin] - leaves.boxes[places])[:, :2]
    yield "farthest twin", sets.most(steps.max(axis=1))
    yield "share of twins in line", sets.mean(repeated & (steps.min(axis=1) < SAME_SIZE)) / share.clip(1e-6)
    yield "share on the pixel grid", sets.mean(leaves.on_grid[places])
    lengths = np.log(leaves.sides[places].max(axis=1))
    yield "spread of lengths", sets.mean(lengths**2) - sets.mean(lengths) ** 2


FEATURES = (_form, _members, _variety)
