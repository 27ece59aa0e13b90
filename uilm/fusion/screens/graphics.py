"""Choosing a screenshot's graphics among the detector's areas and the classical groups of fragments."""

import cv2
import numpy as np

from ...boxes import Box, as_boxes, union
from ...classical.overlap import ious
from ...classical.screen import Screen
from ...detections import GRAPHIC, TEXT, Detections
from ...images import Pixels
from ..proposal import LARGEST_ICON
from .choice import apart, belief
from .cues import SAME_GRAPHIC, graphic_cues
from .gathering import members_of

LEAST_GRAPHIC = 0.45
_WEIGHTS = {
    "detector": 0.8,
    "classical": 1.0,
    "on_card": 1.2,
    "company": 0.4,
    "part": -1.2,
    "text": -1.3,
    "body_text": -3.0,
    "wordy": -3.0,
    "upright": -0.6,
    "large": -0.7,
    "speck": -2.0,
    "plain": -2.5,
    "on_photo": -0.7,
}
_BIAS = -0.9
_AT_ONCE = 800  # candidates that are compared with one another; a sheet of icons has thousands
_FIT = 0.6  # IoU of an area with its fragments
_CAPTIONED = 48  # points; a larger mark with a name under it is a logo
_INK = 24  # grey levels off the ground


def fuse_graphics(screen: Screen, found: Detections, *, min_score: float = LEAST_GRAPHIC) -> Detections:
    """Return graphics that do not overlap, with tight boxes, best first."""
    graphics = graphic_candidates(screen, found.labelled(GRAPHIC))
    downward = np.argsort(graphics.boxes[:, 1], kind="stable")
    for rows in np.array_split(downward, len(graphics) // _AT_ONCE + 1):
        graphics.scores[rows] = belief(graphic_cues(screen, graphics[rows]), _WEIGHTS, _BIAS)
    graphics = _outermost(graphics, screen.scale)
    graphics = graphics[graphics.scores >= min_score]
    tight = [_on_ink(screen.image, box, round(1.5 * screen.scale)) for _, box, _ in graphics]
    return Detections(tight, GRAPHIC, graphics.scores)[np.argsort(-graphics.scores, kind="stable")]


def graphic_candidates(screen: Screen, areas: Detections) -> Detections:
    """Return the areas, fitted to their fragments, and with a score of 0 the classical graphics that none found."""
    fitted = as_boxes([_fitted(area, screen) for _, area, _ in areas])
    overlooked = [one.box for one in screen.graphics if ious(one.box, fitted).max(initial=0) <= SAME_GRAPHIC]
    candidates = Detections.join([Detections(fitted, GRAPHIC, areas.scores), Detections(overlooked, GRAPHIC, 0)])
    height, width = screen.image.shape[:2]
    candidates.boxes = np.clip(candidates.boxes.round(), 0, (width, height, width, height))
    return candidates[(candidates.boxes[:, 2:] - candidates.boxes[:, :2]).min(axis=1) > 0]


def _fitted(area: Box, screen: Screen) -> Box:
    """Return the box of an area's fragments if they account for it, less the caption under an icon."""
    members = screen.fragments[members_of(np.array(area), screen.fragments, screen.scale)]
    if not len(members) or ious(box := union(members.boxes), area)[0, 0] < _FIT:
        return area
    pieces, words = members.labelled(GRAPHIC).boxes, members.labelled(TEXT).boxes
    if len(pieces) and len(words) and max(box[2] - box[0], box[3] - box[1]) < _CAPTIONED * screen.scale:
        icon = union(pieces)
        if words[:, 1].min() >= icon[3] and icon[3] - icon[1] > 0.5 * (box[3] - box[1]):
            return icon
    return box


def _outermost(graphics: Detections, scale: float) -> Detections:
    """Of overlapping graphics keep the best, but let art take in its parts, which look like icons on their own."""
    size = (graphics.boxes[:, 2:] - graphics.boxes[:, :2]).max(axis=1) / scale
    is_art = (size > LARGEST_ICON) & (graphics.scores >= LEAST_GRAPHIC)
    graphics = graphics[np.argsort(-graphics.scores - is_art, kind="stable")]
    return graphics[apart(graphics.boxes, 0.6)]


def _on_ink(image: Pixels, box: Box, margin: int) -> Box:
    """Move each side by up to `margin` onto the full-size pixels that differ from the ground around the box."""
    x0, y0, x1, y1 = (round(side) for side in box)
    left, top = max(x0 - margin - 1, 0), max(y0 - margin - 1, 0)
    view = image[top : y1 + margin + 1, left : x1 + margin + 1]
    ground = np.median(np.concatenate([view[0], view[-1], view[:, 0], view[:, -1]]), axis=0)
    x, y, width, height = cv2.boundingRect(cv2.bitwise_not(cv2.inRange(view, ground - _INK, ground + _INK)))
    ink = np.array([left + x, top + y, left + x + width, top + y + height])
    x0, y0, x1, y1 = np.where(np.abs(ink - box) <= margin, ink, box).tolist()
    return (x0, y0, x1, y1) if width and x1 > x0 and y1 > y0 else box
