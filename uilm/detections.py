"""The one type that every detector returns."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from .boxes import Box, as_boxes

CARD = "card"
GRAPHIC = "graphic"
PICTURE = "picture"
BUTTON = "button"
INPUT = "input"
# The classes that uilm knows. A model lists its own, which begin with the first two and may go on with any others.
CLASSES = (GRAPHIC, CARD, PICTURE, BUTTON, INPUT)
# What the classical analysis tells apart besides. A partial card is one that the screen's edge or a bar cuts off.
TEXT, LINE, CONTAINER, PARTIAL_CARD = "text", "line", "container", "partial card"
_ANY_LENGTH = np.dtypes.StringDType()  # strings of a fixed width would cut a longer label that is assigned later


class Detection(NamedTuple):
    label: str
    box: Box
    score: float


class Detections:
    """Labelled, scored boxes in the pixels of one image.

    Indexing with a mask, a slice or indices gives `Detections`; iterating gives `(label, box, score)` rows.

    Parameters
    ----------
    boxes : (N, 4) array_like
        `x0, y0, x1, y1` in pixels.
    labels : str or (N,) array_like
        The class of each box, or one for all.
    scores : float or (N,) array_like
        From 0 to 1, for each box or for all.

    Examples
    --------
    >>> found = Detections([[0, 0, 90, 40], [8, 8, 24, 24]], ["card", "graphic"])
    >>> found.labels[0] = "partial card"
    >>> list(found.labelled("partial card"))
    [Detection(label='partial card', box=(0.0, 0.0, 90.0, 40.0), score=1.0)]
    """

    def __init__(self, boxes: ArrayLike = (), labels: ArrayLike = GRAPHIC, scores: ArrayLike = 1.0) -> None:
        self.boxes = as_boxes(boxes)
        self.labels = np.broadcast_to(np.asarray(labels, dtype=_ANY_LENGTH), len(self.boxes)).copy()
        self.scores = np.broadcast_to(np.asarray(scores, dtype=np.float64), len(self.boxes)).copy()

    @classmethod
    def join(cls, parts: Iterable["Detections"]) -> Self:
        every: list[Detections] = [cls(), *parts]
        return cls(
            np.concatenate([part.boxes for part in every]),
            np.concatenate([part.labels for part in every]),
            np.concatenate([part.scores for part in every]),
        )

    def labelled(self, *labels: str) -> Self:
        return self[np.array([label in labels for label in self.labels.tolist()], bool)]

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, rows: int | slice | list[int] | np.ndarray) -> Self:
        return type(self)(self.boxes[rows], self.labels[rows], self.scores[rows])

    def __iter__(self) -> Iterator[Detection]:
        for label, box, score in zip(self.labels.tolist(), self.boxes.tolist(), self.scores.tolist(), strict=True):
            yield Detection(label, tuple(box), score)

    def __repr__(self) -> str:
        return f"Detections(boxes={self.boxes.tolist()}, labels={self.labels.tolist()}, scores={self.scores.tolist()})"
