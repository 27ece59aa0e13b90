"""What speaks for or against a box being a graphic."""

import cv2
import numpy as np

from ...boxes import Boxes
from ...classical.overlap import containment, ious
from ...classical.screen import Screen
from ...detections import GRAPHIC, PICTURE, TEXT, Detections
from ...images import Pixels
from ..proposal import LARGEST_ICON
from .choice import log_odds

SAME_GRAPHIC = 0.5  # IoU
_BODY_TEXT = 16  # points; a word mark is usually taller
_SPECK, _SMALL_ICON = 5, 24  # points
_THUMBNAIL = 12


def graphic_cues(screen: Screen, candidates: Detections) -> dict[str, np.ndarray]:
    """Measure candidates that carry the detector's scores. Every cue but the first runs from 0 to 1."""
    boxes, fragments = candidates.boxes, screen.fragments
    sizes = (boxes[:, 2:] - boxes[:, :2]) / screen.scale
    width, height = sizes.T
    words, thumbnails = fragments.labelled(TEXT).boxes, _thumbnails(screen.image, boxes)
    copies = _copies(thumbnails, sizes)
    classical = (ious(boxes, screen.detections.labelled(GRAPHIC).boxes) > SAME_GRAPHIC).any(axis=1)
    text = np.minimum(containment(boxes, words).sum(axis=1), 1)
    within = (containment(boxes, boxes) > 0.8) & (ious(boxes, boxes) < SAME_GRAPHIC)
    return {
        "detector": copies @ log_odds(candidates.scores) / copies.sum(axis=1),
        "classical": classical,
        "on_card": classical & (containment(boxes, screen.cards.boxes) > 0.9).any(axis=1) & (height < _SMALL_ICON),
        "text": text,
        "body_text": text * ((height < _BODY_TEXT) & (width > 2.5 * height)),
        "wordy": np.clip(((containment(words, boxes) > 0.8).sum(axis=0) - 3) / 10, 0, 1),
        "company": _in_company(boxes, boxes[candidates.scores > 0.7]),
        "part": (within * candidates.scores).max(axis=1, initial=0),
        "upright": (width < 0.8 * height) & (width > 0.35 * height),  # as most letters and digits are
        "large": sizes.max(axis=1) > LARGEST_ICON,
        "speck": sizes.max(axis=1) < _SPECK,
        "plain": _are_plain(thumbnails) & (sizes.max(axis=1) < 1.3 * sizes.min(axis=1)),
        "on_photo": (containment(boxes, fragments.labelled(PICTURE).boxes) > 0.8).any(axis=1),
    }


def _thumbnails(image: Pixels, boxes: Boxes) -> np.ndarray:
    size = _THUMBNAIL, _THUMBNAIL
    views = [image[y0:y1, x0:x1] for x0, y0, x1, y1 in boxes.astype(np.intp)]
    small = [cv2.cvtColor(cv2.resize(view, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2GRAY) for view in views]
    return np.reshape(small, (-1, *size)).astype(float)


def _copies(thumbnails: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Tell in a square table which boxes show the same shape at the same size, however strongly it is drawn."""
    shapes = thumbnails.reshape(len(sizes), _THUMBNAIL**2)
    shapes = shapes - shapes.mean(axis=1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1
    same_size = (np.abs(sizes[:, None] - sizes) <= 1.5 + 0.05 * sizes).all(axis=2)
    return (same_size & (shapes @ shapes.T > 0.85)) | np.eye(len(sizes), dtype=bool)


def _in_company(boxes: Boxes, sure: Boxes) -> np.ndarray:
    """Tell which boxes stand in a row or a column with a sure graphic of their size, as in a bar or a list."""
    size, other_size = ((each[:, 2:] - each[:, :2]).max(axis=1) for each in (boxes, sure))
    offset = np.abs((boxes[:, :2] + boxes[:, 2:])[:, None] - (sure[:, :2] + sure[:, 2:])) / 2
    alike = np.abs(size[:, None] - other_size) < 0.25 * size[:, None]
    in_line = (offset.min(axis=2) < 0.12 * size[:, None]) & (offset.max(axis=2) > size[:, None])
    return np.asarray((alike & in_line).any(axis=1))


def _are_plain(thumbnails: np.ndarray) -> np.ndarray:
    """Tell the squares and discs, filled or outlined, that CSS draws: swatches, page dots, empty checkboxes."""
    contrast = np.ptp(thumbnails, axis=(1, 2)) + 40
    lopsided = np.abs(thumbnails - np.rot90(thumbnails, axes=(1, 2))).mean(axis=(1, 2))
    return (thumbnails[:, 3:-3, 3:-3].std(axis=(1, 2)) < 0.04 * contrast) & (lopsided < 0.15 * contrast)
