"""The writer's promise over random layer trees."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from tests.drafts.random_drafts import random_draft
from uilm.drafts.regroup import Declined, merge_layers
from uilm.drafts.sketch import SketchDraft
from uilm.drafts.sketch import build as b
from uilm.drafts.sketch.records import descendants_of, is_marked
from uilm.drafts.sketch.symbols import Symbols
from uilm.evaluation.sameness import differences

SEEDS = range(120)


def merge_at_random(seed):
    """Try runs and scattered sets of layers, and return the draft with a tally of what came of them."""
    rng, draft, tally = random.Random(seed), SketchDraft(random_draft(seed)), Counter()
    for board in draft.boards[:2]:
        for _ in range(8):
            leaves = list(board.root.leaves())
            if len(leaves) < 2:
                break
            start, count = rng.randrange(len(leaves) - 1), rng.randint(2, 4)
            chosen = leaves[start : start + count] if rng.random() < 0.5 else rng.sample(leaves, 2)
            if rng.random() < 0.3 and (
                pairs := [two for two in pairwise(leaves) if two[0].parent is not two[1].parent]
            ):
                chosen = list(rng.choice(pairs))
            before = repr(draft.pages)
            try:
                group, is_new = merge_layers(draft, chosen, "icon")
            except Declined as declined:
                assert repr(draft.pages) == before
                tally[declined.obstacle.code] += 1
            else:
                assert set(chosen) <= set(group.leaves())
                tally["grouped" if is_new else "renamed"] += 1
    return draft, tally


def contents(draft):
    """Return every record by id, without what regrouping may change."""
    changing = {"layers", "frame", "name"}
    records = (record for page in draft.pages.values() for record in descendants_of(page))
    return {
        record["do_objectID"]: {key: value for key, value in record.items() if key not in changing}
        | (
            {"exported as": is_marked(record) and record["name"]}
            if record["_class"] == "group"
            else {"name": record["name"], "size": (record["frame"]["width"], record["frame"]["height"])}
        )
        for record in records
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_a_merged_draft_draws_the_same_and_keeps_its_layers(seed):
    original, (draft, tally) = SketchDraft(random_draft(seed)), merge_at_random(seed)
    merged = SketchDraft(draft.to_bytes())
    assert [difference for difference in differences(original, merged) if difference.shows] == []
    before, after = contents(original), contents(merged)
    assert {key: after[key] for key in before} == before
    assert len(after) == len(before) + tally["grouped"]


def test_the_random_trees_reach_every_outcome():
    tally = sum((merge_at_random(seed)[1] for seed in SEEDS[:60]), Counter())
    assert tally["grouped"] > 60
    assert {"renamed", "stacking", "masking", "resizing", "parent", "protected"} <= tally.keys()


def test_the_random_trees_catch_a_writer_that_ignores_overrides(monkeypatch):
    monkeypatch.setattr(Symbols, "aimed_at", lambda *_: [])
    pairs = ((random_draft(seed), merge_at_random(seed)[0].to_bytes()) for seed in SEEDS[::3])
    assert any(differences(SketchDraft(old), SketchDraft(new), [2])[0].shows for old, new in pairs)


def shows(draft_bytes, change):
    changed = SketchDraft(draft_bytes)
    change(changed.boards[0].root.record["layers"])
    changed.mark_changed(changed.boards[0].root)
    return differences(SketchDraft(draft_bytes), SketchDraft(changed.to_bytes()))[0].shows


@pytest.fixture
def large_board():
    icon = b.oval("icon", (700, 900, 6, 6), b.style("#999999"))
    pair = [
        b.rectangle(name, (x, 20, 8, 8), b.style(code))
        for name, x, code in (("a", 20, "#ff0000"), ("b", 26, "#0000ff"))
    ]
    return b.sketch_file([b.artboard("board", (0, 0, 1440, 1000), [icon, *pair])])


def test_the_check_fails_when_one_icon_is_deleted(large_board):
    assert not shows(large_board, lambda layers: None)
    assert shows(large_board, lambda layers: layers.pop(0))


def test_the_check_fails_when_two_overlapping_layers_are_swapped(large_board):
    assert shows(large_board, lambda layers: layers.insert(1, layers.pop()))
