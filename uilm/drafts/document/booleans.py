"""Boolean operations on Skia's paths, with their results checked.

Where edges nearly coincide, Skia now and then drops a contour or fills a hole without raising.
"""

import itertools
import operator
from collections.abc import Callable, Iterator
from contextlib import suppress

import pathops
from pathops import Path, PathOp

Point = tuple[float, float]

_HOLDS: dict[PathOp, Callable[[bool, bool], bool]] = {
    PathOp.UNION: operator.or_,
    PathOp.DIFFERENCE: operator.gt,
    PathOp.INTERSECTION: operator.and_,
    PathOp.XOR: operator.ne,
}
# A scale for both paths, and a shift of the second in points, which is too small to see but parts their edges.
_TRIALS = ((1, 0, 0), (1, 0.0013, 0.0007), (64, -0.0021, 0.0034), (64, 0.0110, -0.0083), (0.25, -0.0170, -0.0230))
_PROBE_DISTANCE = 0.05  # points from an edge; more than any of those shifts
_MOST_PROBED_EDGES = 24  # of each path
_MOST_WRONG = 0.1  # the share of the probes that the best of the trials may still get wrong


def combined(first: Path, second: Path, operation: PathOp, *, clockwise: bool | None = None) -> Path:
    """Return the best of some trials. Raises `PathOpsError` if none is about right.

    With `clockwise`, outer contours run that way and holes the other, so that either fill rule gives the same area.
    """
    holds, places = _HOLDS[operation], [*_probes(first), *_probes(second)]
    wanted = [holds(first.contains(place), second.contains(place)) for place in places]
    best, least = None, _MOST_WRONG * len(places) + 1
    for scale, x, y in _TRIALS:
        with suppress(pathops.PathOpsError):
            result = pathops.op(
                _moved(first, scale),
                _moved(second, scale, x, y),
                operation,
                fix_winding=clockwise is not None,
                keep_starting_points=False,
                clockwise=bool(clockwise),
            )
            result = _moved(result, 1 / scale)
            wrong = sum(map(operator.ne, map(result.contains, places), wanted))
            if not wrong:
                return result
            best, least = (result, wrong) if wrong < least else (best, least)
    if best is None:
        raise pathops.PathOpsError("no trial is right")
    return best


def _moved(path: Path, scale: float, x: float = 0, y: float = 0) -> Path:
    return path if (scale, x, y) == (1, 0, 0) else path.transform(scale, 0, 0, scale, x * scale, y * scale)


def _probes(path: Path) -> Iterator[Point]:
    """Yield points on both sides of some edges, where a lost stroke or hole shows however thin it is."""
    edges, start, pen = [], (0.0, 0.0), (0.0, 0.0)
    for verb, points in path:
        if verb == pathops.PathVerb.MOVE:
            start = pen = points[0]
        elif verb != pathops.PathVerb.CONIC:
            edges.append((pen, *(points or [start])))
            pen = edges[-1][-1]
    for edge in edges[:: len(edges) // _MOST_PROBED_EDGES + 1]:
        controls = [complex(*point) for point in edge]
        while len(controls) > 2:
            controls = [(a + b) / 2 for a, b in itertools.pairwise(controls)]
        if heading := controls[1] - controls[0]:
            middle, step = (controls[0] + controls[1]) / 2, heading / abs(heading) * 1j * _PROBE_DISTANCE
            yield from ((place.real, place.imag) for place in (middle + step, middle - step))
