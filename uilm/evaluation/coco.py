"""COCO's mean average precision on partly labelled screens."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..boxes import Boxes
from ..classical.overlap import ious
from ..datasets import Sample
from ..detections import CLASSES, Detections
from ..errors import SetupError

_FIGURES = ("mAP", "AP50", "AP75", "small", "medium", "large")
_LOOSEST_HIT = 0.5


def average_precisions(results: Iterable[tuple[Sample, Detections]], label: str) -> dict[str, float | None]:
    """Return mAP, AP50, AP75 and the mAP by size for one class; None where there is no label to measure on.

    A detection that hits no label is left out where the screen's labels are silent, and a screen that is not
    labelled for the class is left out whole. Sizes are in the samples' pixels: small is under 32², large over 96².
    """
    try:
        from faster_coco_eval import COCO, COCOeval_faster
    except ImportError as error:
        raise SetupError("mAP needs faster-coco-eval", 'Run `pip install ".[bench]"` in a checkout') from error
    index = CLASSES.index(label)
    images: list[dict[str, Any]] = []
    truths: list[dict[str, Any]] = []
    guesses: list[dict[str, Any]] = []
    for number, (sample, detections) in enumerate(results):
        if sample.ignored[index].everywhere:
            continue
        wanted, found = sample.boxes[sample.classes == index], detections.labelled(label)
        hits = ious(found.boxes, wanted).max(axis=1, initial=0) >= _LOOSEST_HIT
        found = found[hits | ~sample.ignored[index].covers(found.boxes)]
        images.append({"id": number})
        truths += _records(number, wanted, np.ones(len(wanted)))
        guesses += _records(number, found.boxes, found.scores)
    if not truths:
        return dict.fromkeys(_FIGURES)

    def dataset(records: list[dict[str, Any]]) -> COCO:
        numbered = [record | {"id": number} for number, record in enumerate(records, 1)]
        return COCO({"images": images, "annotations": numbered, "categories": [{"id": 1, "name": label}]})

    evaluation = COCOeval_faster(dataset(truths), dataset(guesses), "bbox", print_function=lambda *_: None)
    evaluation.run()
    return {name: float(value) if value >= 0 else None for name, value in zip(_FIGURES, evaluation.stats, strict=False)}


def _records(image: int, boxes: Boxes, scores: np.ndarray) -> list[dict[str, Any]]:
    common = {"image_id": image, "category_id": 1, "iscrowd": 0}
    return [
        common | {"bbox": [x0, y0, x1 - x0, y1 - y0], "area": (x1 - x0) * (y1 - y0), "score": score}
        for (x0, y0, x1, y1), score in zip(boxes.tolist(), scores.tolist(), strict=True)
    ]
