"""Train MAD, its four rivals and its ablations for equal steps on the same data, and print their mAP as a table.

    python benchmarks/learned_ablation.py OUT --train DATASET[=SHARE]... --test DATASET... [--steps 2000] [--seeds 2]

Needs the training environment. Each run takes one thread. Stop it at any time, and give the same command again:
finished runs are kept, and the others go on from their checkpoints.
"""

import argparse
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from learned_accuracy import measure

from uilm.files import write_outputs
from uilm.learned import Detector
from uilm.training.run import CHECKPOINT, ONNX

NO_PRIOR = ["--set", "MODEL.FUSION=none"]
NO_AUGMENTATION = ["--set", "INPUT.DROP_LAYERS=False"]
# The rivals get the boundary prior and the augmentation too, so that the first five differ in the detector alone.
VARIANTS = {
    "mad": [],
    **{name: ["--preset", name] for name in ("retinanet", "faster-rcnn", "ga-faster-rcnn", "cascade-rcnn")},
    "mad-feature-fusion": ["--set", "MODEL.FUSION=feature"],
    "mad-no-prior": NO_PRIOR,
    "mad-no-augmentation": NO_AUGMENTATION,
    "mad-neither": NO_PRIOR + NO_AUGMENTATION,
}
FIGURES = ("mAP", "AP50", "AP75", "small", "medium", "large")
Figures = dict[str, dict[str, float | None]]  # by test set and class


def run(name: str, seed: int, options: argparse.Namespace) -> Figures:
    folder = options.out / f"{name}-{seed}"
    stored = folder / "figures.json"  # marks a finished run; weights are exported on the way too
    if not stored.exists():
        command = ["uilm", "train", *options.train, "-o", str(folder), "--steps", str(options.steps)]
        command += ["--seed", str(seed), "--set", f"SOLVER.IMS_PER_BATCH={options.batch}"]
        command += ["--val", options.train[0].partition("=")[0], "--validation-minutes", "inf"]
        command += ["--resume"] if (folder / CHECKPOINT).exists() else VARIANTS[name]
        subprocess.run(command, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"}, stdout=subprocess.DEVNULL)
        detector = Detector(folder / ONNX, threads=1)
        figures = {f"{test}, {label}": row for test in options.test for label, row in measure(detector, test).items()}
        write_outputs({stored: json.dumps(figures).encode()})
    return json.loads(stored.read_bytes())


def cell(values: list[float | None]) -> str:
    """The mean over the seeds, and half their range."""
    if not (known := [value for value in values if value is not None]):
        return "-"
    return f"{fmean(known):.3f} ±{(max(known) - min(known)) / 2:.3f}"


def table(runs: dict[str, list[Figures]]) -> list[str]:
    rows = [["test", "detector", *FIGURES], ["---"] * (2 + len(FIGURES))]
    for test in next(iter(runs.values()))[0]:
        for name, seeds in runs.items():
            rows.append([test, name, *(cell([one[test][figure] for one in seeds]) for figure in FIGURES)])
    return [f"| {' | '.join(row)} |" for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--train", nargs="+", required=True)
    parser.add_argument("--test", type=Path, nargs="+", required=True)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--batch", type=int, default=4, help="crops a step")
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--only", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--jobs", type=int, default=2, help="runs at a time")
    options = parser.parse_args()

    budget = json.dumps([options.train, list(map(str, options.test)), options.steps, options.batch]).encode()
    record = options.out / "budget.json"
    if record.exists() and record.read_bytes() != budget:
        parser.error(f"the runs in {options.out} have other data, steps or batches; see {record}")
    write_outputs({record: budget})
    with ThreadPoolExecutor(options.jobs) as pool:
        seeds = range(options.seeds)
        pending = {(name, seed): pool.submit(run, name, seed, options) for seed in seeds for name in options.only}
        try:
            runs = {name: [pending[name, seed].result() for seed in seeds] for name in options.only}
        finally:
            pool.shutdown(cancel_futures=True)
    print(*table(runs), sep="\n")


if __name__ == "__main__":
    main()
