"""COCO's mean average precision on partly labelled screens."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..boxes import Boxes
from ..classical.overlap import ious
from ..datasets import Sample
from ..detections import CLASSES, Detections
from ..errors import SetupError
from .cases import IsFree
from .matching import LOOSE

# Where each figure is in COCO's table of precisions: its IoUs of 0.5, 0.55 and so on, and its range of sizes.
_FIGURES = {"mAP": (slice(None), 0), "AP50": (0, 0), "AP75": (5, 0)}
_FIGURES |= {name: (slice(None), place) for place, name in enumerate(("small", "medium", "large"), 1)}


class ScreenBoxes(NamedTuple):
    wanted: Boxes
    found: Detections
    is_free: IsFree


def average_precisions(results: Iterable[tuple[Sample, Detections]], label: str) -> dict[str, float | None]:
    """Return `coco_figures` for one class of a data set. A screen that is not labelled for it is left out."""
    index = CLASSES.index(label)
    screens = [
        ScreenBoxes(sample.boxes[sample.classes == index], found.labelled(label), sample.ignored[index].covers)
        for sample, found in results
        if not sample.ignored[index].everywhere
    ]
    return coco_figures(screens)


def coco_figures(screens: Sequence[ScreenBoxes]) -> dict[str, float | None]:
    """Return mAP, AP50, AP75 and the mAP by size; None where there is no label to measure on.

    A free detection that hits no label is left out. Small is under 32² pixels, and large over 96². Every box of an
    image counts, not COCO's best 100: a page can have more icons than that.
    """
    try:
        from faster_coco_eval import COCO, COCOeval_faster
    except ImportError as error:
        raise SetupError("mAP needs faster-coco-eval", 'Run `pip install ".[bench]"` in a checkout') from error
    truths: list[dict[str, Any]] = []
    guesses: list[dict[str, Any]] = []
    for number, (wanted, found, is_free) in enumerate(screens):
        found = found[(ious(found.boxes, wanted) >= LOOSE).any(axis=1) | ~is_free(found.boxes)]
        truths += _records(number, wanted, np.ones(len(wanted)))
        guesses += _records(number, found.boxes, found.scores)
    if not truths:
        return dict.fromkeys(_FIGURES)

    def dataset(records: list[dict[str, Any]]) -> COCO:
        numbered = [record | {"id": number} for number, record in enumerate(records, 1)]
        images = [{"id": number} for number in range(len(screens))]
        return COCO({"images": images, "annotations": numbered, "categories": [{"id": 1, "name": "box"}]})

    evaluation = COCOeval_faster(dataset(truths), dataset(guesses), "bbox", print_function=lambda *_: None)
    evaluation.params.maxDets = [max(len(guesses), 1)]
    evaluation.evaluate()
    evaluation.accumulate()
    precisions = evaluation.eval["precision"]  # by IoU, recall, category, size and limit; -1 without labels
    means = {name: float(precisions[at, :, 0, size, 0].mean()) for name, (at, size) in _FIGURES.items()}
    return {name: mean if mean >= 0 else None for name, mean in means.items()}


def _records(image: int, boxes: Boxes, scores: np.ndarray) -> list[dict[str, Any]]:
    common = {"image_id": image, "category_id": 1, "iscrowd": 0}
    return [
        common | {"bbox": [x0, y0, x1 - x0, y1 - y0], "area": (x1 - x0) * (y1 - y0), "score": score}
        for (x0, y0, x1, y1), score in zip(boxes.tolist(), scores.tolist(), strict=True)
    ]
