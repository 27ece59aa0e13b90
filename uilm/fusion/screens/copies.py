"""Like things get like answers: which boxes show the same thing, and where else a screen shows it."""

import cv2
import numpy as np

from ...boxes import Boxes, areas, as_boxes, padded, sizes
from ...classical.grouping import Rows, link
from ...classical.overlap import containment, ious, lie_in, nms
from ...classical.scale import stretch
from ...classical.screen import Screen
from ...images import Pixels, crop

THUMBNAIL = 12  # pixels
_SAME_SIZE, _SAME_SIZE_SHARE = 1.5, 0.05  # points, and of the size
_SAME_SHAPE, _SAME_IN_PLACE = 0.88, 0.93  # correlations of thumbnails: bare, and with their surroundings
_SURROUNDINGS = 4  # points; a letter of the same shape has neighbours there
_SAME_FRAME, _SAME_TONE, _INSET = 3, 6, 5  # points, grey levels and points
_MOST_COPIES = 200


def thumbnails(image: Pixels, boxes: Boxes) -> np.ndarray:
    """Return a small grey square for each box."""
    size = THUMBNAIL, THUMBNAIL
    small = [cv2.resize(crop(image, box), size, interpolation=cv2.INTER_AREA) for box in boxes.tolist()]
    return np.reshape(small, (-1, *size, 3)).mean(axis=3)


def like_graphics(screen: Screen, boxes: Boxes) -> Rows:
    """Number the boxes so that those with one shape and size, however strongly it is drawn, have one number."""
    shapes, extent = _shapes(screen.image, boxes), sizes(boxes) / screen.scale
    same_size = (np.abs(extent[:, None] - extent) <= _SAME_SIZE + _SAME_SIZE_SHARE * extent).all(axis=2)
    return link(len(boxes), *np.nonzero(same_size & (shapes @ shapes.T > _SAME_SHAPE) & (ious(boxes, boxes) == 0)))


def like_frames(screen: Screen, boxes: Boxes) -> Rows:
    """Number the boxes so that those with one size and one ground have one number."""
    extent, tones = sizes(boxes) / screen.scale, np.array([_rim_tone(screen, box) for box in boxes]).reshape(-1, 3)
    alike = (np.abs(extent[:, None] - extent) <= _SAME_FRAME).all(axis=2)
    alike &= (np.abs(tones[:, None] - tones) <= _SAME_TONE).all(axis=2)
    return link(len(boxes), *np.nonzero(alike & (ious(boxes, boxes) == 0)))


def missed_graphics(screen: Screen, sure: Boxes, known: Boxes) -> Boxes:
    """Return the further places that show one of the `sure` graphics. Each is sought where a mark of its size is."""
    marks = screen.marks.boxes * stretch(screen.marks.ink.image, screen.image)
    margin, limits, found = _SURROUNDINGS * screen.scale, screen.image.shape[1::-1] * 2, []
    for box in sure[np.unique(like_graphics(screen, sure), return_index=True)[1]]:
        own = np.flatnonzero(containment(marks, padded(box, screen.scale))[:, 0] > _SAME_SHAPE)
        if not len(own):
            continue
        anchor = marks[own[areas(marks[own]).argmax()]]
        same_size = (np.abs(sizes(marks) - anchor[2:] + anchor[:2]) <= screen.scale).all(axis=1)
        others = marks[same_size & ~screen.marks.in_long_word]
        places = np.rint(box + np.tile(others[:, :2] - anchor[:2], 2))
        places = places[~lie_in(places, known, 0.5) & ((places >= 0) & (places <= limits)).all(axis=1)][:_MOST_COPIES]
        shapes = _shapes(screen.image, padded(np.vstack([box, places]), margin))
        found += places[shapes[1:] @ shapes[0] > _SAME_IN_PLACE].tolist()
    return as_boxes(found)[nms(found, np.zeros(len(found)))]


def missed_frames(screen: Screen, sure: Boxes, known: Boxes) -> Boxes:
    """Return the further rectangles that have the size of one of the `sure` boxes, and are in line with it."""
    frames, slack = screen.rectangles, _SAME_FRAME * screen.scale
    same_size = (np.abs(sizes(frames)[:, None] - sizes(sure)) <= slack).all(axis=2)
    in_line = (np.abs(frames[:, None, :2] - sure[:, :2]) <= slack).any(axis=2)
    frames = frames[(same_size & in_line).any(axis=1) & (ious(frames, known).max(axis=1, initial=0) < _SAME_SHAPE)]
    return frames[~lie_in(frames, sure, 0.1)]


def _shapes(image: Pixels, boxes: Boxes) -> np.ndarray:
    shapes = thumbnails(image, boxes).reshape(len(boxes), THUMBNAIL**2)
    shapes = shapes - shapes.mean(axis=1, keepdims=True)
    return shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1)


def _rim_tone(screen: Screen, box: np.ndarray) -> np.ndarray:
    """Return the colour just inside a box's foot, which a card's photo seldom reaches."""
    view = crop(screen.image, box)
    return np.median(view[max(len(view) - round(_INSET * screen.scale), 0)], axis=0) if view.size else np.zeros(3)
