"""Background analysis, step 4: the panels, buttons and discs that lie over a ground.

Each routine takes an RGB image and `smallest`, the least length or diameter in pixels.
"""

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from ...boxes import areas
from ...detections import Detections
from ...images import Pixels, checked_image
from ..grouping import shared_areas

RECTANGLE, CIRCLE = "rectangle", "circle"
_FAINT, _STRONG = 5, 30  # steps in any channel; JPEG ringing or a photo drowns an outline among the faint ones


def find_lines(image: Pixels, *, smallest: float = 32) -> NDArray[np.float64]:
    """Return the (N, 4) ends `x0, y0, x1, y1` of the straight lines, by the probabilistic Hough transform."""
    lines = cv2.HoughLinesP(_edges(image), 1, np.pi / 180, max(round(smallest), 1), None, smallest, 1)
    return np.empty((0, 4)) if lines is None else lines.reshape(-1, 4).astype(float)


def find_circles(image: Pixels, *, smallest: float = 32) -> NDArray[np.float64]:
    """Return the (N, 3) circles `x, y, radius`, by the Hough transform of each colour channel."""
    found: list[np.ndarray] = []
    for plane in cv2.split(cv2.GaussianBlur(checked_image(image), (0, 0), 1)):  # a disc may be as light as its ground
        circles = cv2.HoughCircles(plane, cv2.HOUGH_GRADIENT_ALT, 1, smallest / 2, None, 60, 0.9, int(smallest / 2))
        for circle in [] if circles is None else circles.reshape(-1, 3) + np.array([0.5, 0.5, 0]):
            if all(np.abs(circle - other).max() > 0.2 * other[2] for other in found):
                found.append(circle)
    return np.array(found, float).reshape(-1, 3)


def find_symmetric_contours(image: Pixels, *, smallest: float = 32) -> Detections:
    """Return the closed contours that mirror both ways, each labelled `rectangle` (rounded or not) or `circle`."""
    contours: list[np.ndarray] = []
    for step in (_FAINT, _STRONG):
        closed = cv2.morphologyEx(_edges(image, step), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        contours += cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes: list[tuple[int, int, int, int]] = []
    labels, scores = [], []
    for contour in sorted(contours, key=cv2.contourArea):
        x, y, width, height = cv2.boundingRect(contour)
        box = (x + 1, y + 1, x + width, y + height)  # Canny marks the pixel before a step
        if min(width, height) < smallest or any(np.abs(np.subtract(box, other)).max() <= 4 for other in boxes):
            continue
        shape = cv2.drawContours(np.zeros((height, width), np.uint8), [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
        symmetry, fullness = (shape * shape[::-1] * shape[:, ::-1]).sum() / shape.sum(), shape.mean()
        is_round = abs(fullness - np.pi / 4) < 0.04 and abs(width - height) < 0.06 * width
        if symmetry > 0.95 and (is_round or fullness > 0.85):
            boxes.append(box)
            labels.append(CIRCLE if is_round else RECTANGLE)
            scores.append(symmetry)
    return Detections(boxes, labels, scores)


def find_overlays(image: Pixels, *, smallest: float = 32) -> Detections:
    """Return the outermost regions that contours, Hough circles and Hough lines bound: `rectangle` or `circle`."""
    height, width = checked_image(image).shape[:2]
    circles = find_circles(image, smallest=smallest)
    discs = np.rint(np.column_stack([circles[:, :2] - circles[:, 2:], circles[:, :2] + circles[:, 2:]]))
    found = Detections.join(
        [
            find_symmetric_contours(image, smallest=smallest),
            Detections(discs[((discs >= 0) & (discs <= (width, height) * 2)).all(axis=1)], CIRCLE),
            Detections(_bands(image, smallest), RECTANGLE),
        ]
    )
    size = areas(found.boxes)
    rows, kept = np.argsort(-size, kind="stable"), []
    rows = rows[size[rows] < 0.95 * width * height]
    while len(rows):
        kept.append(int(rows[0]))
        rows = rows[shared_areas(found.boxes[rows], found.boxes[rows[0]]) < 0.5 * size[rows]]
    return found[sorted(kept, key=lambda row: (found.boxes[row, 1], found.boxes[row, 0]))]


def _bands(image: Pixels, smallest: float) -> list[tuple[int, int, int, int]]:
    """Return the bars and sheets that lines right across the image cut off. The tallest band is the ground itself."""
    height, width = image.shape[:2]
    lines = cv2.HoughLines(_edges(image), 1, np.pi / 2, int(0.97 * width), min_theta=np.pi / 2, max_theta=np.pi / 2)
    cuts = sorted({0, height, *([] if lines is None else (round(row) + 1 for row in lines[..., 0].ravel().tolist()))})
    bands = [(0, top, width, bottom) for top, bottom in pairwise(cuts) if bottom - top >= smallest / 2]
    return sorted(bands, key=lambda band: band[3] - band[1])[:-1]


def _edges(image: Pixels, step: float = _FAINT) -> np.ndarray:
    return cv2.Canny(checked_image(image), 2 * step, 3.6 * step)  # Canny's gradient is 4 times the step
