"""Level and upright edges, down to steps of two grey levels, with the support for any stretch of them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...images import Pixels, checked_image

_RUN = 5  # pixels averaged along an edge, which lifts a faint step out of JPEG noise
_SAME_LINE = 0.9  # the share of a run that the rows under it must repeat
_STRONG_EDGE = 48  # grey levels
_LEVEL_SHARE = 0.38  # of the ground beside strong edges; less of it is level only in a lossy image
_CHROMA_NOISE = 2  # grey levels; JPEG keeps colour less well
_RIDGE, _RIDGE_NEARBY, _NEARBY = (
    Fraction(3, 4),
    Fraction(2, 3),
    7,
)  # of the strongest step beside an edge, and within so many pixels
_LOSSY_STEP = 3  # grey levels
_CALM = 4  # how many times weaker the change is two pixels from a step
_STRIP = 256  # rows at a time, so that the work stays in the processor's cache
_CONTEXT = 10  # rows that an edge depends on, each way


@dataclass(frozen=True)
class EdgeMap:
    """The edges that run along the rows of `steps`, which holds their height in grey levels and 0 elsewhere."""

    steps: Pixels

    @cached_property
    def mask(self) -> Pixels:
        return (self.steps > 0).view(np.uint8)

    def support(self, row: ArrayLike, start: ArrayLike, stop: ArrayLike) -> NDArray[np.float64]:
        """Return the share of the columns `start:stop` with an edge within a pixel of `row`. Integers broadcast."""
        return self._mean(self._sums[1], row, start, stop)

    def contrast(self, row: ArrayLike, start: ArrayLike, stop: ArrayLike) -> NDArray[np.float64]:
        """Return the mean step, in grey levels, along the same stretch."""
        return self._mean(self._sums[2], row, start, stop)

    @cached_property
    def _sums(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Integral images of the edges and of their steps, on only the rows near one; and each row's place in them."""
        is_near = _peak(self.steps.max(axis=1, keepdims=True), 1)[:, 0] > 0
        steps = np.pad(_peak(np.pad(self.steps[is_near], ((0, 1), (0, 0))), 1)[:-1], ((0, 1), (0, 0)))
        places = np.where(is_near, np.cumsum(is_near) - 1, len(steps) - 1)  # the last row is empty
        return places, cv2.integral((steps > 0).view(np.uint8)), cv2.integral(steps)

    def _mean(self, sums: NDArray[np.int32], row: ArrayLike, start: ArrayLike, stop: ArrayLike) -> NDArray[np.float64]:
        width = sums.shape[1]
        first = self._sums[0].take(np.asarray(row), mode="clip") * width
        start, stop = np.maximum(start, 0), np.minimum(stop, width - 1)
        above, below = sums.ravel(), sums.ravel()[width:]
        total = below[first + stop] - above[first + stop] - below[first + start] + above[first + start]
        return total / np.maximum(stop - start, 1)

    def segments(self, *, shortest: int = 16, gap: int = 7) -> NDArray[np.intp]:
        """Return (N, 3) rows of `row, start, stop`: the straight edges, bridged over breaks of under `gap` pixels."""
        edged = np.append(self.steps.any(axis=1), False)
        rows = np.flatnonzero(edged | np.roll(edged, 1) | np.roll(edged, 2))  # with the two under each
        rows = rows[rows < len(self.steps)]
        if not len(rows):
            return np.empty((0, 3), np.intp)
        bridged = cv2.morphologyEx(
            (self.steps[rows] > 0).view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, gap | 1), np.uint8)
        )
        width = bridged.shape[1] + 1
        padded = np.append(np.pad(bridged, ((0, 0), (1, 0))), np.uint8(0))
        changes = np.flatnonzero(padded[:-1] != padded[1:])
        row, start = np.divmod(changes[::2], width)
        runs = np.column_stack([row, start, start + changes[1::2] - changes[::2]])
        runs = runs[runs[:, 2] - runs[:, 1] >= shortest]
        # A step marks two rows, and a hairline the rows on both sides of it: the last row stands for the others.
        sums = np.pad(cv2.integral(bridged), ((0, 2), (0, 0)), mode="edge")
        row, start, stop = runs.T
        below = sums[row + 3, stop] - sums[row + 1, stop] - sums[row + 3, start] + sums[row + 1, start]
        runs[:, 0] = rows[row]
        return runs[below < _SAME_LINE * (stop - start)]


@dataclass(frozen=True)
class StraightEdges:
    """An image's level and upright edges.

    Attributes
    ----------
    horizontal, vertical
        Each gives the `support` and the `contrast` of any stretch, and its `segments`. `vertical` is held transposed,
        so that both are read alike: its rows are the image's columns.
    ringing
        Compression has rippled the ground beside strong edges.

    Examples
    --------
    >>> from uilm.classical import sample_feed
    >>> edges = find_straight_edges(sample_feed().image)
    >>> float(edges.vertical.support(10, 90, 300))  # a card's left side: column 10, rows 90 to 300
    1.0
    """

    horizontal: EdgeMap
    vertical: EdgeMap
    ringing: bool

    def along(self, side: int) -> EdgeMap:
        """Return the map that holds a box's side: 0 is its left, 1 its top, 2 its right and 3 its bottom."""
        return self.horizontal if side % 2 else self.vertical


def find_straight_edges(image: Pixels, *, step: float = 2.0, shortest: int = 11) -> StraightEdges:
    """Find level and upright edges: steps, hairlines and the rims of soft shadows.

    Text and texture are left out, since they change as much along an edge as across it.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`. The defaults suit one pixel to a point.
    step
        The faintest edge, in grey levels.
    shortest
        The shortest, in pixels.

    Returns
    -------
    StraightEdges
        Of the same size.

    Examples
    --------
    >>> from uilm.classical import sample_feed
    >>> float(find_straight_edges(sample_feed().image).horizontal.support(68, 20, 170))
    1.0
    """
    planes = cv2.split(cv2.cvtColor(checked_image(image), cv2.COLOR_RGB2YCrCb))
    turned = [cv2.transpose(plane) for plane in planes]
    ringing = has_ringing(planes[0])
    return StraightEdges(
        _along_rows(list(planes), step, shortest, ringing), _along_rows(turned, step, shortest, ringing), ringing
    )


def has_ringing(luma: np.ndarray) -> bool:
    """Tell whether compression has rippled the ground beside strong edges, which is level in a clean capture."""
    change = cv2.morphologyEx(luma, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    strong = (change > _STRONG_EDGE).view(np.uint8)
    near, farther = (cv2.dilate(strong, np.ones((size, size), np.uint8)).view(bool) for size in (3, 7))
    beside = farther & ~near
    return bool(np.count_nonzero(beside & (change <= 1)) < _LEVEL_SHARE * np.count_nonzero(beside))


def _along_rows(planes: list[np.ndarray], step: float, shortest: int, ringing: bool) -> EdgeMap:
    steps = np.zeros_like(planes[0])
    # Most rows of a page repeat the one above, and an edge lies only beside one that does not.
    changes = np.any([(plane[1:] != plane[:-1]).any(axis=1) for plane in planes], axis=0)
    wanted = np.flatnonzero(
        cv2.dilate(np.append(changes, True).view(np.uint8)[:, None], np.ones((2 * _CONTEXT + 1, 1)))
    )
    for start in range(0, len(wanted), _STRIP):
        first = max(start - _CONTEXT, 0)
        strip = [plane[wanted[first : start + _STRIP + _CONTEXT]] for plane in planes]
        steps[wanted[start : start + _STRIP]] = _steps(strip, step, shortest, ringing)[start - first :][:_STRIP]
    return EdgeMap(steps)


def _steps(planes: list[np.ndarray], step: float, shortest: int, ringing: bool) -> np.ndarray:
    luma, red, blue = (cv2.Sobel(plane, cv2.CV_16S, 0, 1, ksize=1) for plane in planes)
    luma = _run_sum(luma)
    chroma = np.maximum(np.abs(red), np.abs(blue)) - _CHROMA_NOISE
    across = np.maximum(np.abs(luma), _run_sum(chroma))
    along = _run_sum(np.abs(cv2.Sobel(planes[0], cv2.CV_16S, 1, 0, ksize=1)))
    edge = (across >= round(step * _RUN)) & (across > along) & _reaches(across, _RIDGE, _peak(across, 1 + ringing))
    # Beside a stronger edge, ripples and shadows look like faint edges. A true step has level ground next to it.
    if ringing:
        lasting = cv2.boxFilter(luma, -1, (1, 5), normalize=False)
        is_step = (np.abs(lasting - 2 * luma) * 2 <= np.abs(luma)) & (across >= _LOSSY_STEP * _RUN)
    else:
        is_step = cv2.erode(across, np.array([[1], [0], [0], [0], [1]], np.uint8)) * _CALM <= across
    edge &= is_step | _reaches(across, _RIDGE_NEARBY, _peak(across, _NEARBY))
    kept = cv2.morphologyEx(edge.view(np.uint8), cv2.MORPH_OPEN, np.ones((1, shortest | 1), np.uint8))
    return kept * cv2.convertScaleAbs(across, alpha=1 / _RUN)


def _reaches(values: np.ndarray, share: Fraction, others: np.ndarray) -> np.ndarray:
    return values * share.denominator >= others * share.numerator  # in whole numbers, for speed


def _peak(values: np.ndarray, reach: int) -> np.ndarray:
    return cv2.dilate(values, np.ones((2 * reach + 1, 1), np.uint8))


def _run_sum(values: np.ndarray) -> np.ndarray:
    return cv2.boxFilter(values, -1, (_RUN, 1), normalize=False)
