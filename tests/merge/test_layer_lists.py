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


def test_values_as_a_data_frame_writes_them_read_the_same(tmp_path):
    shown = [bar | more for bar, more in zip(MENU, [{"id": 7.0}, {"id": None}, {"visible": None}], strict=True)]
    hidden = [MENU[0] | {"visible": value} for value in (False, "False", 0.0)]
    assert ids(merged(tmp_path, shown + hidden)) == [["7", "1", "bar2"]]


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


def example_layers(scale=1, shift=0):
    draft = read_draft(EXAMPLES / "shop.sketch")
    table = layer_table(draft, draft.boards[0])
    rows = (table.rows[at] for at in table.leaves)
    return [{"type": row.kind, "box": [side * scale + shift for side in row.box]} for row in rows]


def test_lists_in_the_right_units_get_no_warning(tmp_path):
    assert merged(tmp_path, example_layers(2)).warnings == ()
    assert merged(tmp_path, {"width": 375, "layers": example_layers()}).warnings == ()


@pytest.mark.parametrize(
    ("width", "layers", "words"),
    [(None, {}, '"width": 375,'), (375, {"scale": 2}, '"width": 750,'), (375, {"shift": 4000}, "all its layers lie")],
)
def test_a_list_that_is_not_on_the_screenshot_is_refused(tmp_path, width, layers, words):
    with pytest.raises(uilm.InputError, match=words):
        merged(tmp_path, {"width": width, "layers": example_layers(**layers)})


def test_layers_below_the_screenshot_are_left_out_with_a_warning(tmp_path):
    below = [{"name": "more", "type": "rectangle", "box": [20, y, 40, y + 2]} for y in (2000, 2006, 2012)]
    result = merged(tmp_path, MENU + below)
    assert ids(result) == [["bar0", "bar1", "bar2"]]
    assert result.warnings == ('Layers outside the 750 × 1520 of the screenshot are left out: 3, such as "more".',)


def test_a_few_layers_that_fill_just_a_corner_get_a_warning(tmp_path):
    [warning] = merged(tmp_path, [{"type": "rectangle", "box": [0, 0, 375, 760]}, *MENU]).warnings
    assert "give `width`" in warning
