"""Time `uilm.detect` by each method: warm on a folder of screenshots and on a 1080×2340 feed, and from process start.

python benchmarks/fused_speed.py SCREENSHOTS [--cpu-time]
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import uilm
from uilm.classical import sample_feed
from uilm.images import IMAGE_SUFFIXES, Pixels, encode_png, read_image
from uilm.methods import Method

_REPEATS = 9
_COMMAND = [sys.executable, "-c", "from uilm.cli import app; app()", "detect"]


def warm_median(images: Iterable[Pixels], method: Method, clock: Callable[[], float]) -> float:
    times = []
    for image in images:
        start = clock()
        uilm.detect(image, method=method)
        times.append(clock() - start)
    return statistics.median(times)


def from_start(path: Path, method: Method) -> float:
    """Return the wall-clock time of the command's second run."""
    for _ in range(2):
        start = time.perf_counter()
        subprocess.run([*_COMMAND, str(path), "--method", method], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("screenshots", type=Path, help="a folder of screenshots")
    parser.add_argument("--cpu-time", action="store_true", help="count processor time when warm, for a busy machine")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu_time else time.perf_counter
    paths = sorted(path for path in arguments.screenshots.iterdir() if path.suffix.lower() in IMAGE_SUFFIXES)
    feed = sample_feed(size=(360, 780), scale=3).image
    print(f"{'method':<12}{'folder ms':>11}{'1080×2340 ms':>15}{'from start ms':>15}")
    with tempfile.TemporaryDirectory() as folder:
        shot = Path(folder) / "feed.png"
        shot.write_bytes(encode_png(feed))
        for method in Method:
            uilm.detect(feed, method=method)
            each, large = (warm_median(images, method, clock) for images in (map(read_image, paths), [feed] * _REPEATS))
            print(f"{method:<12}{1000 * each:>11.0f}{1000 * large:>15.0f}{1000 * from_start(shot, method):>15.0f}")


if __name__ == "__main__":
    main()
