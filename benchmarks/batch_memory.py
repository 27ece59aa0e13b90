"""Follow the memory of `uilm merge` over a long run of screenshots.

    python benchmarks/batch_memory.py DATA [--count N] [--jobs N] [-- OPTIONS OF MERGE]

The screenshots in DATA/screens are shuffled, so that each tenth of the run has small and large ones. Resident memory
is read whenever an input is finished.
"""

import argparse
import itertools
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil

MERGE = (sys.executable, "-c", "from uilm.cli import main; main()", "merge")


def megabytes(command: psutil.Process) -> tuple[float, float]:
    """Return the resident memory of the command itself, and that of all its workers."""
    return command.memory_info().rss / 1e6, sum(child.memory_info().rss for child in command.children()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("options", nargs="*")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--jobs", default="2")
    arguments = parser.parse_intermixed_args()
    images = sorted(arguments.data.glob("screens/*/images/*"))
    random.Random(0).shuffle(images)
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "library")
        library.mkdir()
        for number, image in zip(range(arguments.count), itertools.cycle(images)):
            shutil.copyfile(image, library / f"{number:06}{image.suffix}")
        call = [*MERGE, library, "-o", Path(folder, "out"), "--jobs", arguments.jobs, *arguments.options]
        with psutil.Popen(call, stdout=subprocess.PIPE) as command:
            # The workers are gone by the last line.
            readings = np.array([megabytes(command) for _ in itertools.islice(command.stdout, arguments.count - 1)])
            command.communicate()
        if command.returncode:
            sys.exit(command.returncode)
    tenths = np.array_split(readings, 10)
    print("inputs  command MB  workers MB  both, at most")
    for done, tenth in zip(itertools.accumulate(map(len, tenths)), tenths, strict=True):
        print("{:6}  {:10.0f}  {:10.0f}  {:13.0f}".format(done, *np.median(tenth, axis=0), tenth.sum(axis=1).max()))
    second, last = (np.median(tenth.sum(axis=1)) for tenth in (tenths[1], tenths[-1]))
    print(f"the last tenth takes {last / second:.2f} times the memory of the second")


if __name__ == "__main__":
    main()
