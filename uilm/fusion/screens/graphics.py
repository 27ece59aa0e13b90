"""Choosing a screenshot's graphics among the detector's areas and the classical groups of fragments."""

import cv2
import numpy as np

from ...boxes import Box, Boxes, areas, union
from ...classical.fragments import TEXT
from ...classical.overlap import containment, ious
from ...classical.screen import Screen
from ...detections import GRAPHIC, Detections
from ...images import Pixels
from .belief import belief, log_odds
from .gathering import members_of

LEAST_GRAPHIC = 0.45
_SAME = 0.5  # IoU
_LARGEST_ICON = 48  # points
_INK = 24  # grey levels off the ground
_WEIGHTS = {"detector": 0.8, "classical": 1.0, "fit": 1.0, "text": -1.0, "large": 0.0, "company": 0.5}
_BIAS = -1.8


def fuse_graphics(screen: Screen, found: Detections, *, min_score: float = LEAST_GRAPHIC) -> Detections:
    """Return graphics that do not overlap, with tight boxes, best first. `found` should hold weak boxes too."""
    boxes, cues = graphic_candidates(screen, found.labelled(GRAPHIC))
    graphics = Detections(boxes, GRAPHIC, belief(cues, _WEIGHTS, _BIAS))
    graphics = _apart(graphics[graphics.scores >= min(min_score, LEAST_GRAPHIC)], screen)
    graphics = graphics[graphics.scores >= min_score]
    tight = [_on_ink(screen.image, box, round(1.5 * screen.scale)) for _, box, _ in graphics]
    return Detections(tight, GRAPHIC, graphics.scores)[np.argsort(-graphics.scores, kind="stable")]


def graphic_candidates(screen: Screen, found: Detections) -> tuple[Boxes, dict[str, np.ndarray]]:
    """Return the boxes that either method proposes, fitted to their fragments, and the cues for each."""
    own, fragments = screen.detections.labelled(GRAPHIC), screen.fragments
    overlooked = own.boxes[~(ious(own.boxes, found.boxes) > _SAME).any(axis=1)]
    guesses = np.concatenate([found.boxes, overlooked])
    scores = np.concatenate([found.scores, np.zeros(len(overlooked))])
    members = members_of(guesses, fragments, screen.scale)
    boxes = guesses.copy()
    for row in np.flatnonzero(members.any(axis=1)):
        boxes[row] = union(fragments.boxes[members[row]].tolist())
    fit = _paired_ious(boxes, guesses) * members.any(axis=1)
    boxes = np.where((fit > 0.6)[:, None], boxes, guesses)
    size = (boxes[:, 2:] - boxes[:, :2]) / screen.scale
    cues = {
        "detector": log_odds(scores),
        "classical": (ious(boxes, own.boxes) > _SAME).any(axis=1),
        "fit": fit,
        "text": np.minimum(containment(boxes, fragments.labelled(TEXT).boxes).sum(axis=1), 1),
        "large": size.max(axis=1) > _LARGEST_ICON,
        "company": _in_company(boxes, found[found.scores > 0.7].boxes),
    }
    return boxes, cues


def _paired_ious(one: Boxes, other: Boxes) -> np.ndarray:
    shared = areas(np.hstack([np.maximum(one[:, :2], other[:, :2]), np.minimum(one[:, 2:], other[:, 2:])]))
    return shared / np.maximum(areas(one) + areas(other) - shared, 1)


def _in_company(boxes: Boxes, sure: Boxes) -> np.ndarray:
    """Tell which boxes stand in a row or a column with a sure graphic of their size, as in a bar or a list."""
    size, other_size = ((each[:, 2:] - each[:, :2]).max(axis=1) for each in (boxes, sure))
    offset = np.abs((boxes[:, :2] + boxes[:, 2:])[:, None] - (sure[:, :2] + sure[:, 2:])) / 2
    alike = np.abs(size[:, None] - other_size) < 0.25 * size[:, None]
    in_line = (offset.min(axis=2) < 0.12 * size[:, None]) & (offset.max(axis=2) > size[:, None])
    return (alike & in_line).any(axis=1)


def _apart(graphics: Detections, screen: Screen) -> Detections:
    """Of overlapping graphics keep the best, but let art take in its parts, which look like icons on their own."""
    size = (graphics.boxes[:, 2:] - graphics.boxes[:, :2]).min(axis=1) / screen.scale
    is_art = (size > _LARGEST_ICON) & (graphics.scores >= LEAST_GRAPHIC)
    graphics = graphics[np.argsort(-graphics.scores - is_art, kind="stable")]
    inside = containment(graphics.boxes, graphics.boxes) > 0.6
    clash, kept = inside | inside.T, np.ones(len(graphics), bool)
    for row in range(len(graphics)):
        if kept[row]:
            kept[row + 1 :] &= ~clash[row, row + 1 :]
    return graphics[kept]


def _on_ink(image: Pixels, box: Box, margin: int) -> Box:
    """Fit a box to the full-size pixels that differ from the ground around it, if that is plain."""
    x0, y0, x1, y1 = (round(side) for side in box)
    left, top = max(x0 - margin - 1, 0), max(y0 - margin - 1, 0)
    view = image[top : y1 + margin + 1, left : x1 + margin + 1]
    rim = np.concatenate([view[0], view[-1], view[:, 0], view[:, -1]])
    ground = np.median(rim, axis=0)
    ink = cv2.inRange(view, ground - _INK, ground + _INK) == 0
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
    fitted = np.array([left + x, top + y, left + x + width, top + y + height])
    near = np.abs(fitted - (x0, y0, x1, y1)) <= margin
    x0, y0, x1, y1 = np.where(near & ink.any(), fitted, (x0, y0, x1, y1)).tolist()
    return x0, y0, x1, y1
