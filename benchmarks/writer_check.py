"""Merge drafts, or all those below some folders, and hold the writer to its promises.

    python benchmarks/writer_check.py DRAFTS... [--method classical]

Each changed board, and each board that shows a changed master, is drawn before and after. What Sketch
exports must keep its names, and a second merge must change nothing. Exits with 1 if any of that fails.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from uilm.drafts import Draft, read_draft
from uilm.drafts.sketch import SketchDraft
from uilm.drafts.sketch.records import descendants_of, is_marked
from uilm.evaluation.sameness import differences
from uilm.methods import DEFAULT_METHOD, Method
from uilm.pipeline.designs import merge_draft
from uilm.pipeline.settings import Settings


def affected_boards(before: Draft, after: Draft) -> list[int]:
    changed = {symbol for symbol, master in before.masters.items() if master != after.masters[symbol]}

    def shows_one(record: dict) -> bool:
        instances = [part for part in descendants_of(record) if part.get("_class") == "symbolInstance"]
        named = repr([(part.get("symbolID"), part.get("overrideValues"), part.get("overrides")) for part in instances])
        return bool(instances) and any(symbol in named for symbol in changed)

    while wider := {symbol for symbol, master in before.masters.items() if symbol not in changed and shows_one(master)}:
        changed |= wider

    def records(board) -> list[dict]:
        return [layer.record for layer in board.root.children]

    return [
        index
        for index, (old, new) in enumerate(zip(before.boards, after.boards, strict=True))
        if records(old) != records(new) or shows_one({"layers": records(old)})
    ]


def export_names(draft: SketchDraft) -> Counter:
    return Counter(one.get("name") for page in draft.pages.values() for one in descendants_of(page) if is_marked(one))


def check(path: Path, settings: Settings) -> tuple[Counter, int]:
    outcome = merge_draft(path, settings)
    written = outcome.draft.to_bytes()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, path.name).write_bytes(written)
        again = merge_draft(Path(folder, path.name), settings).draft.to_bytes()
    before, after = read_draft(path), SketchDraft(written)
    found = differences(before, after, affected_boards(before, after))
    for difference in found:
        if difference.largest:
            print(f"  {difference}")
    tally = Counter(drafts=1, components=len(outcome.result.components), boards_drawn=len(found))
    tally.update(f"declined_{entry.obstacle.code}" for entry in outcome.result.declined)
    tally.update(boards_that_differ=sum(one.shows for one in found), changed_by_second_run=int(again != written))
    tally.update(exports_renamed=(export_names(before) - export_names(after)).total())
    return tally, max((difference.largest for difference in found), default=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drafts", type=Path, nargs="+")
    parser.add_argument("--method", type=Method, default=DEFAULT_METHOD)
    arguments = parser.parse_args()
    total, largest = Counter(), 0
    for path in [path for given in arguments.drafts for path in sorted(given.rglob("*.sketch")) or [given]]:
        tally, difference = check(path, Settings(arguments.method))
        print(path.name, dict(+tally), flush=True)
        total.update(tally)
        largest = max(largest, difference)
    print(dict(total), f"largest difference in any pixel: {largest} of 255")
    sys.exit(bool(total["boards_that_differ"] or total["changed_by_second_run"] or total["exports_renamed"]))


if __name__ == "__main__":
    main()
