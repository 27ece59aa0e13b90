"""COCO mAP of exported weights on data sets that `uilm dataset` made, held-out and other screens alike.

python benchmarks/learned_accuracy.py DATASET... [--weights model.onnx] [--bare]
"""

import argparse
import json
from pathlib import Path

from uilm.detections import CLASSES
from uilm.evaluation.coco import average_precisions
from uilm.learned import Detector
from uilm.training.data import validation_images


def measure(detector: Detector, dataset: Path, *, with_map: bool = True) -> dict[str, dict[str, float | None]]:
    """Return COCO's figures for each class that the data set has labels for."""
    results = [
        (sample, detector.detect_prepared(sample.image, sample.boundary_map))
        for split in ("train", "val")
        for sample in validation_images([dataset], split=split, with_map=with_map, zoom=detector.settings.zoom)
    ]
    figures = {label: average_precisions(results, label) for label in CLASSES}
    return {
        label: {name: value and round(value, 3) for name, value in row.items()}
        for label, row in figures.items()
        if row["mAP"] is not None
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path, nargs="+")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--bare", action="store_true", help="withhold the boundary maps")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    detector = Detector(arguments.weights, threads=arguments.threads)
    for dataset in arguments.datasets:
        for label, row in measure(detector, dataset, with_map=not arguments.bare).items():
            print(json.dumps({"dataset": dataset.name, "class": label} | row))


if __name__ == "__main__":
    main()
