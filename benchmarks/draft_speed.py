"""Time `uilm merge --method classical --only sketch,json` on a folder's largest draft.

    python benchmarks/draft_speed.py DRAFTS

It is timed as a whole process, against parsing its JSON. Peak memory is read on Unix only.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path


def json_members(path: Path) -> list[bytes]:
    with zipfile.ZipFile(path) as archive:
        return [archive.read(name) for name in archive.namelist() if name.endswith(".json")]


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def merge_in_a_process(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        options = ["-o", folder, "--method", "classical", "--only", "sketch,json"]
        subprocess.run(
            [Path(sys.executable).with_name("uilm"), "merge", path, *options], check=True, capture_output=True
        )


def largest_draft(drafts: list[Path]) -> None:
    path = max(drafts, key=lambda draft: sum(map(len, json_members(draft))))
    merging = median_seconds(lambda: merge_in_a_process(path))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    members = json_members(path)
    parsing = median_seconds(lambda: [json.loads(member) for member in members])
    print(f"{path.name}: {sum(map(len, members)) / 1e6:.0f} MB of JSON parse in {parsing:.2f} s")
    print(f"classical merge: {merging:.2f} s, {merging / parsing:.1f} times as long, peak {peak:.0f} MB")


if __name__ == "__main__":
    largest_draft(sorted(Path(sys.argv[1]).rglob("*.sketch")))
