"""Decisions go with the layers to another revision."""

import json
from pathlib import Path

import pytest

import uilm
from tests.review.drafts import BELL, LOGO, STAR_ON_CART, STAR_ON_HOME, glyph, groups_of, run, stored, two_screens
from uilm.drafts.sketch import build
from uilm.output import read_result

ROOT = Path(__file__).parents[2]
ALARM = ("Home", "#merge#alarm", BELL[2])
BARS = ("Home", "#merge#bars", ["left bar", "right bar"])
MOON = glyph("moon", 20, 560, "#aa00aa")


@pytest.fixture
def review(draft):
    """Rename the bell, accept the logo, reject the star on Home, and group the bars."""
    result = stored(draft.parent / "out/app.json")
    entries = {(entry["board"], entry["layers"][0]["name"]): entry for entry in result["components"]}
    entries["Home/Home", "bell a"].update(name="alarm", named=True)
    entries["Home/Home", "logo a"].update(accepted=True)
    entries["Home/Home", "star a"].update(status="rejected")
    result["components"].append({"name": "bars", "layers": [{"id": "Home/left bar"}, {"id": "Home/right bar"}]})
    path = draft.with_name("reviewed.json")
    path.write_text(json.dumps(result))
    return path


def carried(review, data, *options):
    revision = review.with_name("v2.sketch")
    revision.write_bytes(data)
    done = run("merge", revision, "-o", review.parent / "v2", "--method", "classical", "--decisions", review, *options)
    assert done.exit_code == 0, done.output
    return groups_of(review.parent / "v2/v2.sketch"), read_result(review.parent / "v2/v2.json"), done


def test_decisions_are_carried_to_a_revision_and_what_is_new_is_marked(review):
    groups, result, done = carried(
        review, two_screens("Welcome", MOON, change=lambda layers: layers.insert(0, layers.pop(4)))
    )
    assert groups == sorted([ALARM, LOGO, BARS, STAR_ON_CART, ("Home", "#merge#icon", ["moon a", "moon b"])])
    assert [entry.layers[0].name for entry in result.components if entry.new] == ["moon a"]
    assert [entry.name for entry in result.components if entry.accepted] == ["logo"]
    assert "1 rejected, 1 new" in done.stdout
    assert run("merge", review.parent / "v2/v2.sketch", "--check", "--method", "classical").exit_code == 0


def test_a_carried_result_can_be_carried_again(review):
    first, *_ = carried(review, two_screens("Welcome"))
    review.write_bytes((review.parent / "v2/v2.json").read_bytes())
    assert carried(review, two_screens("Good morning"))[0] == first


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda layers: layers.pop(2), '"alarm" on "Home" does not fit. The layer "bell a" is gone.'),
        (lambda layers: layers[2].update(isVisible=False), 'The layer "bell a" is hidden.'),
        (lambda layers: layers[5].update(name="#nomerge#left bar"), '"bars" on "Home" does not fit. "#nomerge#left'),
    ],
)
def test_a_decision_that_no_longer_fits_is_listed_and_the_others_hold(review, change, why):
    groups, result, done = carried(review, two_screens(change=change))
    assert why in done.stderr
    assert len(result.unfit) == 1
    assert LOGO in groups
    assert STAR_ON_HOME not in groups


def test_a_graphic_that_has_gained_a_layer_keeps_its_name_and_is_looked_at_again(review):
    def add_clapper(layers):
        layers[2]["layers"].append(build.oval("clapper", (6, 12, 8, 8), build.style("#cc2200")))

    groups, result, done = carried(review, two_screens(change=add_clapper))
    assert ("Home", "#merge#alarm", ["bell a", "bell b", "clapper"]) in groups
    assert [entry.name for entry in result.components if entry.new] == ["alarm"]
    assert 'It has gained the layer "clapper"' in done.stderr


def test_a_designers_later_name_is_not_taken_for_a_decision(review):
    groups, *_ = carried(review, two_screens(change=lambda layers: layers[3].update(name="#merge#brand")))
    assert ("Home", "#merge#brand", LOGO[2]) in groups


def test_an_entry_deleted_by_hand_is_not_proposed_again(draft):
    result = stored(draft.parent / "out/app.json")
    result["components"] = [entry for entry in result["components"] if entry["name"] != "bell"]
    (review := draft.with_name("reviewed.json")).write_text(json.dumps(result))
    assert carried(review, two_screens("Welcome"))[0] == sorted([STAR_ON_HOME, STAR_ON_CART, LOGO])


def test_decisions_on_boards_that_are_not_merged_are_not_said_to_be_unfit(review):
    _, result, _ = carried(review, two_screens("Welcome"), "--board", "Cart")
    assert not result.unfit


def test_apply_takes_a_revision_too(review, draft):
    draft.write_bytes(two_screens("Welcome"))
    assert run("apply", draft, review, "-o", draft.parent / "out").exit_code == 0
    assert groups_of(draft.parent / "out/app.sketch") == sorted([ALARM, LOGO, BARS, STAR_ON_CART])


def test_other_decisions_make_a_rerun_merge_again(review, draft):
    done = run("merge", draft, "-o", draft.parent / "out", "--method", "classical", "--decisions", review)
    assert "up to date" not in done.stdout
    assert ALARM in groups_of(draft.parent / "out/app.sketch")


def test_among_several_inputs_they_go_to_the_one_of_that_name(review, draft):
    other = draft.with_name("other.sketch")
    other.write_bytes(two_screens())
    options = "-o", draft.parent / "both", "--method", "classical", "--only", "sketch", "-j", "1", "--decisions", review
    assert run("merge", draft, other, *options).exit_code == 0
    assert [ALARM in groups_of(draft.parent / "both" / path.name) for path in (draft, other)] == [True, False]


def test_python_takes_them_as_a_keyword(review, draft):
    result = uilm.merge(draft, method="classical", decisions=review)
    assert sorted(entry.name for entry in result.components) == ["alarm", "bars", "icon", "logo"]


@pytest.mark.parametrize("command", ["apply", "merge"])
def test_a_review_in_format_1_still_holds(tmp_path, command):
    result = stored(ROOT / "tests/merge/stored/format-1-draft.json")
    result["source"]["sha256"] = "0" * 64 if command == "merge" else result["source"]["sha256"]
    rejected, accepted, renamed = result["components"].pop(0), *result["components"][:2]
    result["declined"].append(rejected | {"status": "rejected"})
    result["boards"][0]["layers_after"] += len(rejected["layers"]) - 1
    accepted["accepted"], renamed["name"] = True, "menu"
    (review := tmp_path / "shop.reviewed.json").write_text(json.dumps(result))
    given = [review] if command == "apply" else ["--decisions", review]
    assert run(command, ROOT / "examples/shop.sketch", *given, "-o", tmp_path, "--only", "json").exit_code == 0
    after = read_result(tmp_path / "shop.json")
    assert [entry.id for entry in after.components if entry.accepted] == [accepted["id"]]
    assert [(entry.id, entry.name) for entry in after.components if entry.named] == [(renamed["id"], "menu")]
    assert [entry.id for entry in after.declined if entry.status == "rejected"] == [rejected["id"]]
