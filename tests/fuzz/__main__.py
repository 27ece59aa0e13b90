"""Fuzz the readers for longer than the tests do: python -m tests.fuzz TARGET... --minutes 15 [--drafts FILE...]"""

import argparse
import faulthandler
import itertools
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from tests.fuzz.targets import NAMES, Targets

SLOW = 10  # seconds


def fuzz(targets, target, first_seed, minutes):
    """Print each new kind of failure with its seed, and return the tally."""
    tally, seen, end = Counter(), set(), time.process_time() + 60 * minutes
    for seed in itertools.count(first_seed):
        (targets.folder / "seed").write_text(str(seed))  # in case the process dies
        start = time.process_time()
        try:
            tally[targets.run(target, seed)] += 1
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a panic in resvg is no `Exception`
            tally["failed"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            where = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames if "uilm" in frame.filename]
            if (kind := (type(error), *where[-1:])) not in seen:
                seen.add(kind)
                print(f"{target} {seed}: {error!r:.200} at {' '.join(where[-5:])}", flush=True)
        if (took := time.process_time() - start) > SLOW:
            tally["slow"] += 1
            print(f"{target} {seed}: took {took:.0f} s", flush=True)
        if time.process_time() >= end:
            break
    print(f"{target}, seeds {first_seed} to {seed}: {dict(tally)}", flush=True)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=NAMES)
    parser.add_argument("--minutes", type=float, default=1, help="of processor time for each target; 0 tries one seed")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--drafts", type=Path, nargs="*", default=[], help="further small Sketch files to damage")
    arguments = parser.parse_args()
    faulthandler.enable()
    warnings.simplefilter("error", RuntimeWarning)  # NumPy's, which would reach the user's terminal
    with tempfile.TemporaryDirectory(prefix="uilm-fuzz-") as folder:
        targets = Targets(Path(folder), [path.read_bytes() for path in arguments.drafts])
        tallies = [fuzz(targets, target, arguments.seed, arguments.minutes) for target in arguments.targets]
    sys.exit(any(tally["failed"] or tally["slow"] for tally in tallies))


main()
