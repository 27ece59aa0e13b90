"""A screenshot with a JSON list of its layers."""

import json
from pathlib import Path

import pytest

import uilm
from uilm.drafts import layer_table, read_draft
from uilm.methods import Method

EXAMPLES = Path(__file__).parents[2] / "examples"
SCREENSHOT = EXAMPLES / "screenshot.png"
MENU = [{"id": f"bar{row}", "type": "rectangle", "box": [20, 60 + 6 * row, 40, 62 + 6 * row]} for row in range(3)]


def merged(tmp_path, data, method="classical"):
    (tmp_path / "layers.json").write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return uilm.merge(SCREENSHOT, layers=tmp_path / "layers.json", method=method)


def ids(result):
    return [[layer.id for layer in entry.layers] for entry in result.components]


@pytest.mark.parametrize("method", Method)
def test_the_examples_layers_give_most_of_the_drafts_components(tmp_path, method):
    draft = read_draft(EXAMPLES / "shop.sketch")
    table = layer_table(draft, draft.boards[0])
    layers = [{"id": row.id, "type": row.kind, "box": row.box} for row in (table.rows[at] for at in table.leaves)]
    result = merged(tmp_path, {"width": 375, "layers": layers}, method)
    expected = ids(uilm.merge(EXAMPLES / "shop.sketch", method="classical"))
    assert sum(found in expected for found in ids(result)) >= 9
    assert result.boards[0].size == (375, 760)


def test_nested_lists_in_sketchs_words_are_read(tmp_path):
    bars = [{"_class": "rectangle", "rect": {"x": 20, "y": y, "width": 20, "height": 2}} for y in (60, 66, 72)]
    hidden = bars[0] | {"isVisible": False}
    result = merged(tmp_path, [{"_class": "group", "box": [20, 60, 40, 74], "layers": [hidden, *bars]}])
    assert [layer.path for layer in result.components[0].layers] == [(0, 1), (0, 2), (0, 3)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_encodings_read_the_same(tmp_path, encoding):
    data = json.dumps(MENU, indent=1).replace("\n", "\r\n").encode(encoding)
    assert ids(merged(tmp_path, data)) == [["bar0", "bar1", "bar2"]]


def test_a_strange_entry_costs_a_warning(tmp_path):
    result = merged(tmp_path, [*MENU, None, {"type": "path", "box": [9, 9, 0, 0]}, {"type": "?", "box": [0, 0, 1, 1]}])
    assert (len(result.warnings), len(result.components)) == (3, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"[{", "not valid JSON"), ({"a": 1}, "no list"), ([1, 2], "none of"), ({"layers": [], "width": "x"}, "width")],
)
def test_a_bad_list_is_refused(tmp_path, data, cause):
    with pytest.raises(uilm.InputError, match=f"layers.json: .*{cause}"):
        merged(tmp_path, data)
