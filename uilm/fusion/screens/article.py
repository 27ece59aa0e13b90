"""Steps 2 to 5 of the UI2code article's integrated approach, to the letter.

A `trbox` comes from traditional image processing and a `dlbox` from deep learning. Step 1 runs the two detectors, so
it is `uilm.pipeline.detect_side_by_side`.
"""

import numpy as np

from ...boxes import Boxes
from ...classical.cards.edges import StraightEdges
from ...classical.overlap import ious
from ...detections import Detections

SAME_CARD = 0.8  # IoU
_BESIDE, _INWARD = 0.2, 0.4  # shares of a side


def confirm_trboxes(trboxes: Detections, dlboxes: Detections, *, iou: float = SAME_CARD) -> Detections:
    """Step 2: keep each trbox that a dlbox overlaps by more than `iou`.

    Parameters
    ----------
    trboxes
        The classical cards, in pixels.
    dlboxes
        A detector's cards, in pixels.
    iou
        From 0 to 1; the default is the article's.

    Returns
    -------
    Detections
        The kept trboxes.

    Examples
    --------
    >>> trboxes, dlboxes = Detections([(0, 0, 90, 90), (99, 0, 200, 90)]), Detections((2, 2, 92, 92))
    >>> confirm_trboxes(trboxes, dlboxes).boxes.tolist()
    [[0.0, 0.0, 90.0, 90.0]]
    """
    return trboxes[ious(trboxes.boxes, dlboxes.boxes).max(axis=1, initial=0) > iou]


def drop_covered(dlboxes: Detections, kept: Detections, *, iou: float = SAME_CARD) -> Detections:
    """Step 3: drop each dlbox that a kept trbox overlaps by more than `iou`.

    Parameters
    ----------
    dlboxes
        A detector's cards, in pixels.
    kept
        The trboxes that step 2 kept.
    iou
        From 0 to 1; the default is the article's.

    Returns
    -------
    Detections
        The other dlboxes.

    Examples
    --------
    >>> len(drop_covered(Detections((2, 2, 92, 92)), Detections((0, 0, 90, 90))))
    0
    """
    return dlboxes[ious(dlboxes.boxes, kept.boxes).max(axis=1, initial=0) <= iou]


def snap_to_nearest(
    dlboxes: Detections, edges: StraightEdges, kept: Detections, *, scale: float = 1.0, reach: float = 10.0
) -> Detections:
    """Step 4: move each side to the nearest straight line beside it, but never across a side of a kept trbox.

    Parameters
    ----------
    dlboxes
        A detector's cards, in pixels.
    edges
        From `find_straight_edges`.
    kept
        The trboxes that step 2 kept.
    scale
        The boxes' pixels to one of `edges`.
    reach
        In pixels of `edges`. At one to a point, the default is the article's 20 pixels on its 2x screens.

    Returns
    -------
    Detections
        The dlboxes, moved.

    Examples
    --------
    >>> from uilm.classical import find_straight_edges
    >>> image = np.pad(np.full((80, 80, 3), 255, np.uint8), ((20, 20), (20, 20), (0, 0)))
    >>> edges, loose = find_straight_edges(image), Detections((16, 25, 104, 97), "card")
    >>> snap_to_nearest(loose, edges, Detections()).boxes.tolist()
    [[20.0, 20.0, 100.0, 100.0]]
    """
    boxes, fixed = dlboxes.boxes / scale, kept.boxes / scale
    segments = edges.vertical.segments(), edges.horizontal.segments()
    for box in boxes:
        for side in range(4):
            places, starts, stops = segments[side % 2].T
            low, high = room_for(box, side, fixed, reach)
            start, stop = extent_of(box, side)
            places = places[(starts < stop) & (stops > start) & (places >= low) & (places <= high)]
            if len(places):
                box[side] = places[np.abs(places - box[side]).argmin()]
    return Detections(boxes * scale, dlboxes.labels, dlboxes.scores)


def join_boxes(kept: Detections, snapped: Detections) -> Detections:
    """Step 5: join the two sets of cards.

    Parameters
    ----------
    kept
        The trboxes that step 2 kept.
    snapped
        The dlboxes of step 4.

    Returns
    -------
    Detections
        Best first.

    Examples
    --------
    >>> join_boxes(Detections((0, 0, 9, 9), scores=0.5), Detections((9, 0, 20, 9), scores=0.9)).scores.tolist()
    [0.9, 0.5]
    """
    joined = Detections.join([kept, snapped])
    return joined[np.argsort(-joined.scores, kind="stable")]


def fuse_by_article(
    trboxes: Detections, dlboxes: Detections, edges: StraightEdges, *, scale: float = 1.0
) -> Detections:
    """Run steps 2 to 5 with the article's constants, on two sets of cards.

    Parameters
    ----------
    trboxes
        The classical cards, in pixels.
    dlboxes
        A detector's cards, in pixels.
    edges
        From `find_straight_edges`.
    scale
        The boxes' pixels to one of `edges`.

    Returns
    -------
    Detections
        The cards, best first.

    Examples
    --------
    >>> from uilm.classical import find_straight_edges
    >>> image = np.pad(np.full((80, 80, 3), 255, np.uint8), ((20, 20), (20, 20), (0, 0)))
    >>> edges, loose = find_straight_edges(image), Detections((16, 25, 104, 97), "card")
    >>> fuse_by_article(Detections(), loose, edges).boxes.tolist()
    [[20.0, 20.0, 100.0, 100.0]]
    """
    kept = confirm_trboxes(trboxes, dlboxes)
    return join_boxes(kept, snap_to_nearest(drop_covered(dlboxes, kept), edges, kept, scale=scale))


def extent_of(box: np.ndarray, side: int) -> tuple[float, float]:
    """Return where a side begins and ends. Sides are numbered in a box's order."""
    return box[1 - side % 2], box[3 - side % 2]


def room_for(box: np.ndarray, side: int, fixed: Boxes, reach: float) -> tuple[float, float]:
    """Return the range in which a side may move: within `reach`, short of the box's middle, and into no fixed box."""
    axis, at = side % 2, box[side]
    start, stop = extent_of(box, side)
    shared = np.minimum(fixed[:, 3 - axis], stop) - np.maximum(fixed[:, 1 - axis], start)
    beside = fixed[shared > _BESIDE * np.minimum(stop - start, fixed[:, 3 - axis] - fixed[:, 1 - axis])]
    inward = min(reach, _INWARD * (box[axis + 2] - box[axis]))
    if side < 2:
        walls = beside[beside[:, axis] < at, axis + 2]
        return min(walls.max(initial=at - reach), at), at + inward
    walls = beside[beside[:, axis + 2] > at, axis]
    return at - inward, max(walls.min(initial=at + reach), at)
