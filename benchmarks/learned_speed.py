"""Warm time and peak memory of the exported detector on screenshots, each resized to 1080×2340.

python benchmarks/learned_speed.py IMAGE... [--weights model.onnx] [--threads 2]
"""

import argparse
import resource
import statistics
import sys
import time
from pathlib import Path

import cv2

from uilm.images import read_image
from uilm.learned import Detector

SIZE = (1080, 2340)
REPEATS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, nargs="+")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    cv2.setNumThreads(arguments.threads)
    detector, medians = Detector(arguments.weights, threads=arguments.threads), []
    for path in arguments.images:
        image, times = cv2.resize(read_image(path), SIZE), []
        detector.detect(image)
        for _ in range(REPEATS):
            start = time.perf_counter()
            detector.detect(image)
            times.append(time.perf_counter() - start)
        medians.append(statistics.median(times) * 1000)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{len(medians)} images: median {statistics.median(medians):.0f} ms, slowest {max(medians):.0f} ms")
    print(f"peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
