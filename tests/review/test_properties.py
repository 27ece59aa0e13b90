"""What holds for any edits, on random layer trees."""

import shutil
from collections import Counter

import pytest

from tests.drafts.random_drafts import random_draft
from tests.review.drafts import merged, run
from tests.review.model import run_model, verdicts
from uilm.drafts import read_draft
from uilm.evaluation.sameness import differences
from uilm.output import read_result
from uilm.tags import MERGE

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="no Node.js on PATH")
SEEDS = range(30)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    return [merged(tmp_path_factory.mktemp("random"), random_draft(seed), only="html,json") for seed in SEEDS]


def paths(entry):
    return frozenset(layer.path for layer in entry.layers)


def written_groups(source, corrected):
    """Return the source paths of what each outermost tagged group of the corrected draft paints."""
    origins = {layer.id: layer.path for board in read_draft(source).boards for layer in board.root.leaves()}
    return {
        painted
        for board in read_draft(corrected).boards
        for group in board.root.walk()
        if MERGE in group.name and not any(MERGE in outer.name for outer in group.ancestors())
        if (painted := frozenset(origins[leaf.id] for leaf in group.leaves() if leaf.has_ink))
    }


def test_any_edits_give_exactly_their_groups_or_a_named_refusal_and_the_same_picture(sources):
    tally = Counter()
    for seed, source in enumerate(sources):
        review = run_model(source.parent / "out/app.html", "edit", seed, 25)
        saved, output = source.with_name("reviewed.json"), source.parent / "applied"
        saved.write_text(review["saved"])
        done = run("apply", source, saved, "-o", output, "--only", "sketch,json")
        result = read_result(output / "app.json")
        wanted = {frozenset(map(tuple, layers)): name for layers, name in review["groups"]}
        made, refused = {paths(entry): entry.name for entry in result.components}, set(map(paths, result.unfit))

        assert done.exit_code == bool(refused), (seed, done.output)
        assert written_groups(source, output / "app.sketch") == made.keys(), seed
        assert wanted.keys() - made.keys() <= refused, seed
        assert all(entry.name and entry.obstacle.message in done.stderr for entry in result.unfit), seed
        assert all(any(group & other for other in refused) for group in made.keys() - wanted.keys()), seed
        assert all(made[group] == name for group, name in wanted.items() if name and group not in refused), seed
        assert not any(change.shows for change in differences(read_draft(source), read_draft(output / "app.sketch")))
        assert run("merge", output / "app.sketch", "--check", "--method", "classical").exit_code == 0, seed
        tally.update(edited=sum(bool(entry.edited) for entry in result.components), refused=len(refused))
    assert tally["edited"] > 15
    assert tally["refused"] > 5


def test_the_page_foresees_what_the_writer_declines(sources):
    tally = sum((verdicts(source, source.parent / "out/app.html", 40) for source in sources), Counter())
    declined = Counter()
    for (is_refused, code), count in tally.items():
        declined[is_refused] += count if code else 0
    assert tally[True, None] <= 0.02 * tally[False, None], tally
    assert declined[False] <= 0.05 * declined[True], tally
