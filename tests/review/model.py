"""The page's model in Node, and how far its verdicts on edits agree with the writer's."""

import json
import subprocess
from collections import Counter
from pathlib import Path

from uilm.drafts import read_draft
from uilm.drafts.regroup import obstacle_to
from uilm.tags import untagged


def run_model(page, task, seed, count):
    command = ["node", Path(__file__).with_suffix(".mjs"), page, task, str(seed), str(count)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def verdicts(source, page, count):
    """Count random sets of layers by (the page refuses, the code with which the writer does)."""
    draft = read_draft(source)
    for layer in (layer for board in draft.boards for layer in board.root.walk() if layer.is_container):
        layer.name = untagged(layer.name)  # as `apply` does for an edit
    leaves = {layer.path: layer for board in draft.boards for layer in board.root.leaves()}
    tally = Counter()
    for paths, refusal in run_model(page, "judge", 0, count):
        obstacle = obstacle_to(draft, [leaves[tuple(path)] for path in paths])
        tally[bool(refusal), obstacle and obstacle.code] += 1
    return tally
