"""Compare the throughput of `uilm merge --jobs 2` on two cores with that of `--jobs 1` on one. Needs Linux.

    python benchmarks/batch_jobs.py DATA [--count N] [--repeats N] [-- OPTIONS OF MERGE]

It merges the screenshots in DATA/screens/dev and then the drafts in DATA/drafts/dev. Times are for the whole
command, with its start-up and all outputs, and the best of the repeats.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MERGE = (sys.executable, "-c", "from uilm.cli import main; main()", "merge")
LIBRARIES = {"screenshots": "screens/dev/images", "drafts": "drafts/dev/files"}


def seconds_for(inputs: list[Path], jobs: int, options: list[str]) -> float:
    cores = sorted(os.sched_getaffinity(0))[:jobs]
    with tempfile.TemporaryDirectory() as output:
        start = time.perf_counter()
        run = subprocess.run(
            [*MERGE, *inputs, "-o", output, "--jobs", str(jobs), *options],
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
            capture_output=True,
            text=True,
        )
        if run.returncode:
            sys.exit(run.stderr)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("options", nargs="*")
    parser.add_argument("--library", choices=LIBRARIES, help="measure just this one")
    parser.add_argument("--count", type=int, help="take only the first inputs")
    parser.add_argument("--repeats", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    for name in [arguments.library] if arguments.library else LIBRARIES:
        inputs = sorted((arguments.data / LIBRARIES[name]).iterdir())[: arguments.count]
        seconds_for([min(inputs, key=lambda path: path.stat().st_size)], 1, arguments.options)  # fills numba's cache
        one, two = (
            min(seconds_for(inputs, jobs, arguments.options) for _ in range(arguments.repeats)) for jobs in (1, 2)
        )
        rates = f"1 job {len(inputs) / one:.2f}/s ({one:.1f} s), 2 jobs {len(inputs) / two:.2f}/s ({two:.1f} s)"
        print(f"{len(inputs)} {name}: {rates}, {one / two:.2f} times", flush=True)


if __name__ == "__main__":
    main()
