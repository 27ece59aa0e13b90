"""Background analysis, step 3: cutting the foreground into elements along its empty rows and columns."""

import numpy as np
from numpy.typing import ArrayLike

from ...detections import Detections
from .ground import Mask

ELEMENT = "element"


def slice_elements(foreground: Mask, *, gap: tuple[float, float] = (8, 5), smallest: float = 3) -> Detections:
    """Cut a mask by its projections, rows and columns in turn, until no piece can be cut.

    Parameters
    ----------
    foreground
        (height, width) `bool`.
    gap
        The narrowest empty space to cut at, in pixels across and down. The default keeps a line of 1x text whole.
    smallest
        Pieces under this many pixels both ways are dropped.

    Returns
    -------
    Detections
        The pieces in reading order, labelled `element`.

    Examples
    --------
    >>> mask = np.zeros((9, 40), bool)
    >>> mask[2:8, 3:9] = mask[2:8, 30:36] = True
    >>> slice_elements(mask).boxes.tolist()
    [[3.0, 2.0, 9.0, 8.0], [30.0, 2.0, 36.0, 8.0]]
    """
    foreground = np.asarray(foreground, bool)
    if foreground.ndim != 2:
        raise ValueError(f"the foreground must be a (height, width) mask, not {foreground.shape}")
    pending, boxes = [(0, 0, foreground.shape[1], foreground.shape[0])], []
    while pending:
        x0, y0, x1, y1 = box = pending.pop()
        view = foreground[y0:y1, x0:x1]
        pieces = [(x0, y0 + start, x1, y0 + stop) for start, stop in _runs(view.any(axis=1), gap[1])]
        if pieces == [box]:
            pieces = [(x0 + start, y0, x0 + stop, y1) for start, stop in _runs(view.any(axis=0), gap[0])]
        if pieces != [box]:
            pending += reversed(pieces)
        elif max(x1 - x0, y1 - y0) >= smallest:
            boxes.append(box)
    return Detections(boxes, ELEMENT)


def _runs(filled: ArrayLike, gap: float) -> list[tuple[int, int]]:
    places = np.flatnonzero(filled)
    parts = np.split(places, np.flatnonzero(np.diff(places) > max(gap, 1)) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]
