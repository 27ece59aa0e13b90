import json
import random

import pytest

from tests.drafts.random_drafts import random_draft
from tests.review.drafts import BELL, LOGO, STAR_ON_CART, STAR_ON_HOME, glyph, groups_of, merged, run, stored
from uilm.drafts import read_draft
from uilm.drafts.sketch import build
from uilm.evaluation.sameness import differences
from uilm.methods import Method
from uilm.output import read_result
from uilm.pipeline.decisions import Decisions
from uilm.pipeline.designs import merge_draft
from uilm.pipeline.settings import Settings
from uilm.training.data import validation_images


class Editing:
    """The result of `draft`, open for editing."""

    def __init__(self, draft):
        self.draft, self.path = draft, draft.with_name("edited.json")
        self.output = draft.parent / "applied" / draft.name
        self.result = stored(draft.parent / "out" / f"{draft.stem}.json")
        self.components = self.result["components"]

    def entry(self, first_layer):
        return next(entry for entry in self.components if entry["layers"][0]["name"] == first_layer)

    def layers(self, *names):
        found = [layer for board in read_draft(self.draft).boards for layer in board.root.walk(hidden=True)]
        return [{"id": next(layer.id for layer in found if layer.name == name)} for name in names]

    def apply(self, *options):
        self.path.write_text(json.dumps(self.result))
        return run("apply", self.draft, self.path, "-o", self.output.parent, *options)

    def groups(self, status=0):
        done = self.apply()
        assert done.exit_code == status, done.output
        assert not any(change.shows for change in differences(read_draft(self.draft), read_draft(self.output)))
        return groups_of(self.output)


@pytest.fixture
def editing(draft):
    return Editing(draft)


def assert_refused(done, *words):
    assert done.exit_code == 2
    assert len(done.stderr.splitlines()) == 1
    assert all(word in done.stderr for word in words), done.stderr


def test_an_unedited_result_gives_the_merged_draft(editing):
    assert editing.groups() == sorted([STAR_ON_HOME, STAR_ON_CART, BELL, LOGO])
    assert editing.output.read_bytes() == (editing.draft.parent / "out" / "app.sketch").read_bytes()


def repeated_components(path):
    outcome = merge_draft(path, Settings(Method.CLASSICAL))
    applied = merge_draft(
        path, Settings(Method.CLASSICAL), Decisions(outcome.result, "result.json", "", is_binding=True)
    )
    assert applied.draft.to_bytes() == outcome.draft.to_bytes(), path.name
    assert applied.result.boards == outcome.result.boards
    return len(applied.result.components)


def test_applying_repeats_the_merge_of_random_drafts(tmp_path):
    for seed in range(60):
        (tmp_path / f"{seed}.sketch").write_bytes(random_draft(seed))
    assert sum(map(repeated_components, tmp_path.iterdir())) > 30


def test_applying_repeats_the_merge_of_real_drafts(real_data):
    smallest = sorted((real_data / "drafts/dev/files").iterdir(), key=lambda path: path.stat().st_size)[:6]
    assert sum(map(repeated_components, smallest)) > 10


def test_the_order_of_entries_does_not_change_the_groups(editing):
    random.Random(1).shuffle(editing.components)
    assert editing.groups() == sorted([STAR_ON_HOME, STAR_ON_CART, BELL, LOGO])


@pytest.mark.parametrize("how", ["deleted", "marked", "moved"])
@pytest.mark.parametrize("gone", [STAR_ON_HOME, BELL, LOGO], ids=["new", "designers", "tagged"])
def test_a_dropped_entry_leaves_out_just_that_group(editing, gone, how):
    entry = editing.entry(gone[2][0])
    if how == "marked":
        entry["status"] = "rejected"
    else:
        editing.components.remove(entry)
    if how == "moved":
        editing.result["declined"].append(entry)
    assert editing.groups() == sorted(group for group in [STAR_ON_HOME, STAR_ON_CART, BELL, LOGO] if group != gone)
    home = read_draft(editing.output).boards[0]
    assert {"bell", "logo"} <= {layer.name.rpartition("#")[2] for layer in home.root.children}
    assert run("merge", editing.output, "--check", "--method", "classical").exit_code == 0


def test_rejecting_clears_a_tag_that_stands_twice(tmp_path):
    twice = build.group("#merge#outer", [build.group("#merge#inner", glyph("logo", 0, 0))])
    editing = Editing(merged(tmp_path, build.sketch_file([build.artboard("Home", (0, 0, 99, 99), [twice])])))
    editing.components.clear()
    assert editing.groups() == []


def test_new_names_reach_every_kind_of_group(editing):
    for layer, name in {"star a": "rating", "bell a": "#merge#alarm", "logo a": "../<b>标志"}.items():
        editing.entry(layer)["name"] = name
    names = [name for board, name, _ in editing.groups() if board == "Home"]
    assert names == ["#merge#../<b>标志", "#merge#alarm", "#merge#rating"]


def test_a_new_entry_needs_only_layer_ids(editing):
    editing.components.append({"layers": editing.layers("right bar", "left bar")})
    assert ("Home", "#merge#art", ["left bar", "right bar"]) in editing.groups()


def test_changed_layers_are_followed_and_a_group_stands_for_its_layers(editing):
    editing.components.remove(editing.entry("bell a"))
    editing.entry("star a")["layers"] += editing.layers("bell")
    joined = ("Home", "#merge#icon", ["star a", "star b", "bell a", "bell b"])
    assert editing.groups() == sorted([joined, STAR_ON_CART, LOGO])


def test_a_tagged_group_can_be_given_more_layers(editing):
    editing.entry("logo a")["layers"] += editing.layers("left bar")
    assert ("Home", "#merge#logo", ["logo a", "logo b", "left bar"]) in editing.groups()


def test_the_safety_checks_hold_for_edits(editing):
    editing.components.append({"name": "greeting", "layers": editing.layers("Hello", "left bar")})
    editing.components.append(editing.result["declined"].pop())
    assert editing.groups(status=1) == sorted([STAR_ON_HOME, STAR_ON_CART, BELL, LOGO])
    done = editing.apply()
    assert 'the edit of "greeting" on "Home" does not fit. "Hello" shows live text.' in done.stderr
    assert 'The stack of "row"' in done.stderr
    assert "4 components, 2 declined" in done.stdout


@pytest.mark.parametrize("group", [STAR_ON_HOME, BELL, LOGO], ids=["new", "designers", "tagged"])
@pytest.mark.parametrize("kept", [2, 1], ids=["added", "swapped"])
def test_a_refused_edit_names_the_layer_and_keeps_what_was_there(editing, group, kept):
    entry = editing.entry(group[2][0])
    entry["layers"] = entry["layers"][:kept] + editing.layers("Hello")
    assert editing.groups(status=1) == sorted([STAR_ON_HOME, STAR_ON_CART, BELL, LOGO])
    assert '"Hello" shows live text' in editing.apply().stderr


def test_a_rejection_renames_no_export(tmp_path):
    marked = {"exportOptions": {"exportFormats": [{"fileFormat": "png", "scale": 1}]}}
    board = build.artboard("Home", (0, 0, 99, 99), [build.group("search", glyph("lens", 0, 0), **marked)])
    editing = Editing(merged(tmp_path, build.sketch_file([board])))
    editing.entry("lens a")["status"] = "rejected"
    assert editing.groups() == []
    assert [layer.name for layer in read_draft(editing.output).boards[0].root.walk() if layer.export.marked] == [
        "search"
    ]
    assert run("merge", editing.output, "--check", "--method", "classical").exit_code == 0


def test_boards_that_the_result_does_not_cover_keep_their_tags(editing):
    editing.result["boards"] = editing.result["boards"][1:2]
    editing.result["components"] = [entry for entry in editing.components if entry["board_index"] == 1]
    assert editing.groups() == [STAR_ON_CART, LOGO]


def test_repeated_ids_are_told_apart_by_path(tmp_path):
    layers = [*glyph("one", 0, 0), *glyph("two", 200, 0)]
    for layer, layer_id in zip(layers, "ABAB", strict=True):
        layer["do_objectID"] = layer_id
    editing = Editing(merged(tmp_path, build.sketch_file([build.artboard("Home", (0, 0, 375, 667), layers)])))
    editing.components.remove(editing.entry("one a"))
    assert editing.groups() == [("Home", "#merge#icon", ["two a", "two b"])]
    editing.components.append({"layers": [{"id": "A"}]})
    assert_refused(editing.apply(), "components.1", "needs a path: [0, 0, 0] or [0, 0, 2]")


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        (lambda editing: [], "lists no layers"),
        (lambda editing: [{"id": "nobody\x1b[2J"}], "has the id nobody\\x1b[2J"),
        (lambda editing: [editing.layers("left bar")[0] | {"path": [0, 0, 0]}], "not at [0, 0, 0]"),
        (lambda editing: editing.layers("left bar", "tick a"), "different boards"),
        (lambda editing: editing.layers("left bar", "hidden bar"), '"hidden bar" is hidden'),
        (lambda editing: editing.layers("left bar", "bell a"), '"bell a" is in components.'),
        (lambda editing: "left bar", "layers"),
    ],
)
def test_an_entry_that_does_not_fit_is_named_and_nothing_is_written(editing, layers, cause):
    editing.components.append({"layers": layers(editing)})
    assert_refused(editing.apply(), "edited.json", "components.4", cause)
    assert not editing.output.parent.exists()


def test_another_designs_result_is_refused(draft):
    other, out = draft.with_name("other.sketch"), draft.parent / "out"
    other.write_bytes(build.sketch_file([build.artboard("Other", (0, 0, 99, 99), glyph("moon", 0, 0))]))
    assert_refused(run("apply", other, out / "app.json", "-o", out / "x"), "review of app.sketch", "other.sketch")
    assert not (out / "x").exists()


def test_a_screenshots_result_is_refused_for_a_draft(editing):
    editing.result["source"] |= {"kind": "screenshot", "name": "shot.png"}
    assert_refused(editing.apply(), "review of shot.png")


def test_a_file_in_the_way_is_set_aside_unless_the_merge_wrote_it(editing):
    editing.components.clear()
    editing.output = editing.draft.parent / "out" / "app.sketch"
    assert editing.groups() == []
    assert not editing.output.with_suffix(".kept").exists()
    editing.output.write_bytes(b"a designer's later work")
    assert "app.kept" in editing.apply().stderr
    assert (editing.output.with_suffix(".kept") / "app.sketch").read_bytes() == b"a designer's later work"


def test_the_other_outputs_follow_the_corrections(editing):
    editing.entry("bell a")["name"] = "alarm"
    editing.entry("logo a")["status"] = "rejected"
    assert editing.apply("--only", "sketch,json,html,assets").exit_code == 0
    result = read_result(editing.output.with_suffix(".json"))
    assert sorted(entry.name for entry in result.components) == ["alarm", "icon", "icon"]
    assert {(entry.name, entry.status) for entry in result.declined} == {("icon", "declined"), ("logo", "rejected")}
    assert any(path.name.startswith("alarm") for path in editing.output.with_suffix(".assets").iterdir())
    again = editing.draft.parent / "again"
    assert run("apply", editing.draft, editing.output.with_suffix(".json"), "-o", again).exit_code == 0
    assert (again / "app.sketch").read_bytes() == editing.output.read_bytes()


def test_export_marks_are_set_as_the_merge_sets_them(editing):
    marked = editing.draft.parent / "marked"
    run("merge", editing.draft, "-o", marked, "--method", "classical", "--only", "sketch", "--mark-exports")
    editing.apply("--mark-exports")
    assert editing.output.read_bytes() == (marked / "app.sketch").read_bytes()
    assert editing.output.read_bytes() != (editing.draft.parent / "out/app.sketch").read_bytes()


def test_a_corrected_draft_is_training_data(editing):
    editing.entry("bell a")["status"] = "rejected"
    editing.apply()
    folder = editing.draft.parent / "set"
    assert run("dataset", editing.output, "-o", folder, "--val-share", "0").exit_code == 0
    assert sorted(len(sample.boxes) for sample in validation_images([folder], split="train")) == [1, 2]


def test_the_result_is_never_written_over(draft):
    out = draft.parent / "out"
    assert_refused(run("apply", draft, out / "app.json", "-o", out, "--only", "json"), "overwrite an input")


def test_the_draft_is_never_written_over(draft):
    before = draft.read_bytes()
    assert_refused(run("apply", draft, draft.parent / "out/app.json", "-o", draft.parent), "overwrite an input")
    assert draft.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_result_that_a_windows_editor_saved_is_read(editing, encoding):
    editing.path.write_text(json.dumps(editing.result, indent=4), encoding=encoding, newline="\r\n")
    assert run("apply", editing.draft, editing.path, "-o", editing.output.parent).exit_code == 0
    assert groups_of(editing.output) == sorted([STAR_ON_HOME, STAR_ON_CART, BELL, LOGO])
