"""Time the default classical detector against the article's card recipe, and against the pixel count.

python benchmarks/classical_speed.py SCREENSHOTS [--threads N] [--cpu-time]
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from uilm import classical
from uilm.images import IMAGE_SUFFIXES, Pixels, read_image

Clock = Callable[[], float]


def by_recipe(image: Pixels) -> object:
    return classical.cards_by_contour(image, classical.ARTICLE.for_width(image.shape[1]))


def milliseconds(routine: Callable[[Pixels], object], image: Pixels, clock: Clock, repeats: int) -> float:
    """Return the best of several runs, the first of which warms up."""
    times = []
    for _ in range(repeats):
        start = clock()
        routine(image)
        times.append(clock() - start)
    return 1000 * min(times)


def compare(paths: list[Path], clock: Clock, repeats: int) -> None:
    rows = []
    for image in map(read_image, paths):
        times = [milliseconds(routine, image, clock, repeats) for routine in (by_recipe, classical.detect_elements)]
        rows.append((len(image), *times))
    print(f"{'screenshots':<24}{'count':>6}{'recipe ms':>11}{'default ms':>12}{'ratio':>7}")
    for name, chosen in (("all", rows), ("over 1,000 pixels high", [row for row in rows if row[0] > 1000])):
        if chosen:
            recipe, default = (statistics.median(row[column] for row in chosen) for column in (1, 2))
            print(f"{name:<24}{len(chosen):>6}{recipe:>11.1f}{default:>12.1f}{default / recipe:>7.1f}")


def growth(clock: Clock, repeats: int) -> None:
    print(f"\n{'generated feed':<24}{'default ms':>12}{'ms per megapixel':>18}")
    for scale, copies in ((1, 1), (2, 1), (2.88, 1), (2.88, 2), (2.88, 4), (2.88, 8)):
        image = np.tile(classical.sample_feed(size=(375, 868), scale=scale).image, (copies, 1, 1))
        height, width = image.shape[:2]
        taken = milliseconds(classical.detect_elements, image, clock, repeats)
        print(f"{f'{width}×{height}':<24}{taken:>12.1f}{taken * 1e6 / (width * height):>18.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("screenshots", type=Path, help="a folder of screenshots")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--threads", type=int, help="for OpenCV; by default, all cores")
    parser.add_argument("--cpu-time", action="store_true", help="count processor time, for a busy machine")
    arguments = parser.parse_args()
    if arguments.threads:
        cv2.setNumThreads(arguments.threads)
    clock = time.process_time if arguments.cpu_time else time.perf_counter
    paths = sorted(path for path in arguments.screenshots.iterdir() if path.suffix.lower() in IMAGE_SUFFIXES)
    compare(paths, clock, arguments.repeats)
    growth(clock, arguments.repeats)


if __name__ == "__main__":
    main()
