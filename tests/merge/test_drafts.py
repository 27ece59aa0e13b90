"""Merging a draft, from the file to the files."""

import hashlib
import json
from importlib import resources
from pathlib import Path

import jsonschema
import pytest

import uilm
from uilm.drafts import read_draft
from uilm.drafts.sketch import SketchDraft
from uilm.drafts.sketch import build as b
from uilm.evaluation.sameness import differences
from uilm.methods import Method
from uilm.output.result_json import result_schema

SHOP = Path(__file__).parents[2] / "examples" / "shop.sketch"
STORED = Path(__file__).with_name("stored")
INK = b.style("#223344")


def merge(source, folder, **options):
    return uilm.merge(source, folder, only="sketch,json", **options)


def magnifier(x=20, y=20, **fields):
    pen = b.style(borders=[b.border("#223344", 2)])
    handle = b.path("handle", [(x + 12, y + 12), (x + 18, y + 18)], pen, closed=False, **fields)
    return [b.oval("lens", (x, y, 14, 14), pen, **fields), handle]


def draft_file(folder, *layers):
    (folder / "in.sketch").write_bytes(b.sketch_file([b.artboard("board", (0, 0, 375, 667), list(layers))]))
    return folder / "in.sketch"


@pytest.mark.parametrize("method", Method)
def test_the_example_draws_the_same_and_a_second_run_changes_nothing(tmp_path, method):
    first = merge(SHOP, tmp_path / "1", method=method)
    merged = tmp_path / "1" / "shop.sketch"
    assert len(first.components) >= 10
    assert not any(difference.shows for difference in differences(read_draft(SHOP), read_draft(merged)))
    second = merge(merged, tmp_path / "2", method=method)
    assert (tmp_path / "2" / "shop.sketch").read_bytes() == merged.read_bytes()
    assert {entry.status for entry in second.components} == {"kept"}
    assert {entry.group for entry in second.components} == {entry.group for entry in first.components}


def test_the_default_finds_each_graphic_of_the_example_whole():
    sizes = sorted(len(entry.layers) for entry in uilm.merge(SHOP).components if entry.kind != "background")
    assert sizes == [2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 6, 8, 8]


def test_the_output_is_deterministic(tmp_path):
    merge(SHOP, tmp_path / "1"), merge(SHOP, tmp_path / "2")
    for name in ("shop.sketch", "shop.json"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_the_result_follows_the_packaged_schema_and_reads_back(tmp_path):
    result = merge(SHOP, tmp_path)
    schema = json.loads(resources.files("uilm.output").joinpath("result.schema.json").read_bytes())
    stored = json.loads((tmp_path / "shop.json").read_bytes())
    jsonschema.validate(stored, schema)
    assert schema["$defs"].keys() == result_schema()["$defs"].keys()
    assert (
        schema["$defs"]["Component"]["properties"].keys() == result_schema()["$defs"]["Component"]["properties"].keys()
    )
    assert stored["source"]["sha256"] == hashlib.sha256(SHOP.read_bytes()).hexdigest()
    assert uilm.read_result(tmp_path / "shop.json") == result


def test_paths_tell_layers_with_one_id_apart(tmp_path):
    source = draft_file(tmp_path, *magnifier(do_objectID="SAME"), *magnifier(200, 300, do_objectID="SAME"))
    result = merge(source, tmp_path / "out")
    assert [[layer.path for layer in entry.layers] for entry in result.components] == [
        [(0, 0, 0), (0, 0, 1)],
        [(0, 0, 2), (0, 0, 3)],
    ]
    assert len({entry.group for entry in result.components}) == len({entry.id for entry in result.components}) == 2


def test_tags_are_obeyed(tmp_path):
    source = draft_file(
        tmp_path,
        b.group("#nomerge#", magnifier()),
        b.group("mine #merge#", [*magnifier(99), b.text("t", (0, 99, 9, 9))]),
    )
    result = merge(source, tmp_path / "out")
    assert [(entry.name, entry.status) for entry in result.components] == [("mine", "kept")]
    assert (tmp_path / "out" / "in.sketch").read_bytes() == source.read_bytes()


def test_a_declined_merge_is_listed_with_its_reason(tmp_path):
    stack = b.group(
        "row", [*magnifier(), b.text("Search", (60, 20, 60, 16))], groupLayout={"_class": "MSImmutableFlexGroupLayout"}
    )
    result = merge(draft_file(tmp_path, stack), tmp_path / "out")
    assert [(entry.obstacle.code, "row" in entry.obstacle.message) for entry in result.declined] == [("layout", True)]
    assert result.layers_before == result.layers_after == 3


def test_strange_layers_and_names_do_not_cost_the_file(tmp_path):
    broken = b.oval("broken", (300, 300, 9, 9), INK) | {"style": {"fills": 5}}
    source = draft_file(tmp_path, b.group("图标 \ud83d", magnifier()), {"_class": "oval"}, None, broken)
    result = merge(source, tmp_path / "out")
    assert len(result.warnings) >= 2
    assert [entry.name for entry in uilm.read_result(tmp_path / "out" / "in.json").components] == ["图标 \ud83d"]
    assert SketchDraft((tmp_path / "out" / "in.sketch").read_bytes()).boards[0].root.record["layers"][1:3] == [
        {"_class": "oval"},
        None,
    ]


def test_min_score_trades_recall_for_precision():
    strict, loose = (uilm.merge(SHOP, min_score=score).components for score in (0.97, 0.05))
    assert len(strict) < len(loose)
    assert all(entry.score >= 0.97 for entry in strict)


@pytest.mark.parametrize("path", sorted(STORED.glob("*.json")), ids=lambda path: path.stem)
def test_stored_results_still_open_whole(path):
    from uilm.output import encode_result

    written, stored = json.loads(encode_result(uilm.read_result(path))), json.loads(path.read_bytes())
    for board in (*written["boards"], *stored["boards"]):  # test_stored_structure.py follows these
        board.pop("structure", None), board.pop("styles", None)
    assert written == stored | {"format": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1", "not valid JSON"),
        ("[]", "not a uilm result"),
        ('{"format": 99}', "later uilm"),
        ('{"format": 1}', "source"),
    ],
)
def test_a_bad_result_is_refused(tmp_path, text, cause):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(uilm.InputError, match=cause):
        uilm.read_result(tmp_path / "r.json")


def test_real_drafts_draw_the_same_after_merging(real_data, tmp_path):
    smallest = sorted((real_data / "drafts" / "train" / "files").iterdir(), key=lambda path: path.stat().st_size)[:6]
    changed = 0
    for path in smallest:
        boards = {entry.board_index for entry in merge(path, tmp_path).components}
        found = differences(read_draft(path), read_draft(tmp_path / path.name), sorted(boards)[:3])
        assert [difference for difference in found if difference.shows] == []
        changed += len(found)
    assert changed >= 5


def test_a_stored_scorer_of_format_1_still_merges():
    assert len(uilm.merge(SHOP, weights=STORED / "format-1-scorer.npz").components) > 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_result_reads_the_same_however_it_was_saved(tmp_path, encoding):
    clean = STORED / "format-1-draft.json"
    text = clean.read_text("utf-8").replace('"format": 1,', '"format": 1.0,')
    (tmp_path / "saved.json").write_text(text, encoding, newline="\r\n")
    assert uilm.read_result(tmp_path / "saved.json") == uilm.read_result(clean)
