"""Train MAD and its rivals for the same number of steps on the same data, and print their mAP as a table.

    python benchmarks/learned_ablation.py OUT --train DATASET[=SHARE]... --test DATASET... [--steps 400]

Needs the training environment. Each run takes one thread. A run whose weights are already in OUT is not repeated.
"""

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from learned_accuracy import measure

from uilm.learned import Detector

VARIANTS = {
    "mad": [],
    "feature-fusion": ["--set", "MODEL.FUSION=feature"],
    "faster-rcnn": ["--preset", "faster-rcnn"],
    "no-prior": ["--set", "MODEL.FUSION=none"],
    "no-augmentation": ["--set", "INPUT.DROP_LAYERS=False"],
    "mad-other-seed": ["--seed", "1"],  # its distance from the first is the noise
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--train", nargs="+", required=True)
    parser.add_argument("--test", type=Path, nargs="+", required=True)
    parser.add_argument("--steps", default="400")
    parser.add_argument("--jobs", type=int, default=2, help="runs at a time")
    arguments = parser.parse_args()

    def rows(name: str) -> list[str]:
        folder = arguments.out / name
        if not (folder / "model.onnx").exists():
            command = ["uilm", "train", *arguments.train, "-o", str(folder), "--steps", arguments.steps]
            command += ["--set", "SOLVER.IMS_PER_BATCH=4", "--val", arguments.train[0].partition("=")[0]]
            one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
            subprocess.run(command + VARIANTS[name], check=True, env=one_thread, stdout=subprocess.DEVNULL)
        detector = Detector(folder / "model.onnx", threads=1)
        return [
            f"| {name} | {dataset.name}, {label} | {row['mAP']} | {row['AP50']} | {row['AP75']} |"
            for dataset in arguments.test
            for label, row in measure(detector, dataset).items()
        ]

    with ThreadPoolExecutor(arguments.jobs) as pool:
        table = [row for part in pool.map(rows, VARIANTS) for row in part]
    print("| run | test | mAP | AP50 | AP75 |", "| --- " * 5 + "|", *table, sep="\n")


if __name__ == "__main__":
    main()
