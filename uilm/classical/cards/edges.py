"""Level and upright edges, down to steps of two grey levels, with the support for any stretch of them."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...images import Pixels, checked_image

_RUN = 5  # pixels averaged along an edge, which lifts a faint step out of JPEG noise


@dataclass(frozen=True)
class EdgeMap:
    """The edges that run along the rows of `steps`, which holds their height in grey levels and 0 elsewhere."""

    steps: Pixels

    @cached_property
    def mask(self) -> Pixels:
        return (self.steps > 0).view(np.uint8)

    def support(self, row: ArrayLike, start: ArrayLike, stop: ArrayLike) -> NDArray[np.float64]:
        """Return the share of the columns `start:stop` with an edge within a pixel of `row`. Integers broadcast."""
        return _mean_along(self._mask_sums, row, start, stop)

    def contrast(self, row: ArrayLike, start: ArrayLike, stop: ArrayLike) -> NDArray[np.float64]:
        """Return the mean step, in grey levels, along the same stretch."""
        return _mean_along(self._step_sums, row, start, stop)

    @cached_property
    def _mask_sums(self) -> NDArray[np.int32]:
        return _running_sums(self.mask)

    @cached_property
    def _step_sums(self) -> NDArray[np.int32]:
        return _running_sums(self.steps)

    def segments(self, *, shortest: int = 16, gap: int = 7) -> NDArray[np.intp]:
        """Return (N, 3) rows of `row, start, stop`: the straight edges, bridged over breaks of under `gap` pixels."""
        bridged = cv2.morphologyEx(self.mask, cv2.MORPH_CLOSE, np.ones((1, gap | 1), np.uint8))
        width = bridged.shape[1] + 1
        padded = np.pad(bridged, ((0, 0), (1, 0))).ravel()
        changes = np.flatnonzero(padded != np.roll(padded, -1))
        row, start = np.divmod(changes[::2], width)
        runs = np.column_stack([row, start, start + changes[1::2] - changes[::2]])
        runs = runs[runs[:, 2] - runs[:, 1] >= shortest]
        # A step marks two rows, and a hairline the rows on both sides of it: the last row stands for the others.
        sums = np.pad(cv2.integral(bridged), ((0, 2), (0, 0)), mode="edge")
        row, start, stop = runs.T
        below = sums[row + 3, stop] - sums[row + 1, stop] - sums[row + 3, start] + sums[row + 1, start]
        return runs[below < 0.9 * (stop - start)]


@dataclass(frozen=True)
class StraightEdges:
    """`vertical` is held transposed, so that both maps are read alike: its rows are the image's columns."""

    horizontal: EdgeMap
    vertical: EdgeMap
    ringing: bool  # compression has rippled the ground beside strong edges

    def along(self, side: int) -> EdgeMap:
        """Return the map that holds a box's side: 0 is its left, 1 its top, 2 its right and 3 its bottom."""
        return self.horizontal if side % 2 else self.vertical


def find_straight_edges(image: Pixels, *, step: float = 2.0, shortest: int = 11) -> StraightEdges:
    """Find the level and upright edges of an RGB image: steps, hairlines and the rims of soft shadows.

    `step` is the faintest edge in grey levels, and `shortest` the shortest in pixels. The defaults suit
    one pixel per point. Text and texture are left out, since they change as much along an edge as across it.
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
    near, farther = (cv2.dilate(change, np.ones((size, size), np.uint8)) > 48 for size in (3, 7))
    beside = farther & ~near
    return bool(np.count_nonzero(beside & (change <= 1)) < 0.38 * np.count_nonzero(beside))


def _along_rows(planes: list[np.ndarray], step: float, shortest: int, ringing: bool) -> EdgeMap:
    luma, red, blue = (cv2.Sobel(plane, cv2.CV_16S, 0, 1, ksize=1) for plane in planes)
    luma = _run_sum(luma)
    chroma = np.maximum(np.abs(red), np.abs(blue)) - 2  # JPEG keeps colour less well
    across = np.maximum(np.abs(luma), _run_sum(chroma))
    along = _run_sum(np.abs(cv2.Sobel(planes[0], cv2.CV_16S, 1, 0, ksize=1)))
    edge = (across >= round(step * _RUN)) & (across > along) & (across * 4 >= _peak(across, 1 + ringing) * 3)
    # Beside a stronger edge, ripples and shadows look like faint edges. A true step has level ground next to it.
    if ringing:
        lasting = cv2.boxFilter(luma, -1, (1, 5), normalize=False)
        is_step = (np.abs(lasting - 2 * luma) * 2 <= np.abs(luma)) & (across >= 3 * _RUN)
    else:
        is_step = cv2.erode(across, np.array([[1], [0], [0], [0], [1]], np.uint8)) * 4 <= across
    edge &= is_step | (across * 3 >= _peak(across, 7) * 2)
    kept = cv2.morphologyEx(edge.view(np.uint8), cv2.MORPH_OPEN, np.ones((1, shortest | 1), np.uint8))
    return EdgeMap(np.asarray(kept * cv2.convertScaleAbs(across, alpha=1 / _RUN), np.uint8))


def _running_sums(values: Pixels) -> NDArray[np.int32]:
    return np.asarray(cv2.integral(_peak(values, 1)), np.int32)


def _mean_along(sums: NDArray[np.int32], row: ArrayLike, start: ArrayLike, stop: ArrayLike) -> NDArray[np.float64]:
    height, width = sums.shape
    first = np.minimum(row, height - 2) * width
    start, stop = np.maximum(start, 0), np.minimum(stop, width - 1)
    above, below = sums.ravel(), sums.ravel()[width:]
    total = below[first + stop] - above[first + stop] - below[first + start] + above[first + start]
    return total / np.maximum(stop - start, 1)


def _peak(values: np.ndarray, reach: int) -> np.ndarray:
    return cv2.dilate(values, np.ones((2 * reach + 1, 1), np.uint8))


def _run_sum(values: np.ndarray) -> np.ndarray:
    return cv2.boxFilter(values, -1, (_RUN, 1), normalize=False)
