"""Time `uilm merge` on one Figma file, with all outputs, as a whole process. Unix only.

    python benchmarks/figma_speed.py FILE.fig [CHECKOUT...]

Each CHECKOUT is another version of uilm, which takes turns with this one. Version 0.1.0 needs fig2sketch installed.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def merge(design: Path, checkout: Path) -> tuple[float, float, float]:
    """Return the seconds on the clock and on the processor, and the peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", "from uilm.cli import main; main()", "merge", design, "-o", folder]
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=checkout, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"uilm merge failed in {checkout}")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("design", type=Path)
    parser.add_argument("checkouts", type=Path, nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    checkouts = [Path(__file__).parents[1], *arguments.checkouts]
    runs = [[merge(arguments.design.resolve(), checkout) for checkout in checkouts] for _ in range(arguments.runs)]
    for checkout, own in zip(checkouts, zip(*runs, strict=True), strict=True):
        clock, processor, peak = map(statistics.median, zip(*own, strict=True))
        print(f"{checkout}: {clock:.1f} s, {processor:.1f} s of processor time, peak {peak:.0f} MB")


if __name__ == "__main__":
    main()
