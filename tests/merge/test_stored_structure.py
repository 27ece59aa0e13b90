import json
from dataclasses import replace
from pathlib import Path

import pytest

import uilm
from uilm.output import encode_result
from uilm.structure import Font, Node, Solid, Span, Style

RELEASED = Path(__file__).parent / "stored" / "format-1-screenshot.json"


def stored(tmp_path, structure):
    result = uilm.read_result(RELEASED)
    result = replace(result, boards=(replace(result.boards[0], structure=structure),))
    (tmp_path / "r.json").write_bytes(encode_result(result))
    return result, json.loads((tmp_path / "r.json").read_bytes())


def test_every_node_of_format_1_opens_with_its_background():
    def flat(node):
        return [node, *(below for child in node["children"] for below in flat(child))]

    board = uilm.read_result(RELEASED).boards[0]
    old = flat(json.loads(RELEASED.read_bytes())["boards"][0]["structure"])
    assert (board.density, board.structure.background) == (None, Solid((243, 245, 242)))
    for node, was in zip(board.structure.walk(), old, strict=True):
        assert (node.kind, list(node.box), node.partial) == (was["kind"], was["box"], was["partial"])
        for key, value in was.get("background", {}).items():
            assert json.loads(json.dumps(getattr(node.background, key))) == value


def test_a_style_is_stored_once_and_reads_back(tmp_path):
    plain, bold = (Style(font=Font(14, (0, 0, 0), weight=weight)) for weight in (400, 700))
    text = Node("text", (0, 0, 40.5, 20), style=plain, text="to pay", spans=(Span(3, 6, bold),))
    result, document = stored(tmp_path, Node("background", (0, 0, 90, 90), children=(text, text)))
    assert list(document["boards"][0]["styles"]) == ["s1", "s2"]
    assert uilm.read_result(tmp_path / "r.json") == result


def test_a_style_that_is_not_listed_is_reported_with_its_place(tmp_path):
    _, document = stored(tmp_path, Node("background", (0, 0, 90, 90), style=Style(radius=4)))
    document["boards"][0]["styles"] = {}
    (tmp_path / "r.json").write_text(json.dumps(document))
    with pytest.raises(uilm.InputError, match=r"boards\.0\.structure\.style"):
        uilm.read_result(tmp_path / "r.json")
