"""`--mark-exports`: what Sketch would export, and under which names."""

import pytest

import uilm
from tests.drafts.test_regroup import PRESETS, STACK, board, dot, outline
from uilm.drafts import read_draft
from uilm.drafts.sketch import build as b
from uilm.drafts.sketch.records import is_marked
from uilm.evaluation.sameness import differences


def icon(name, x, **fields):
    return b.group(name, [dot("a", x), dot("b", x + 5)], **fields)


@pytest.fixture
def mark(tmp_path):
    def mark(*layers):
        source, once, twice = (tmp_path / folder / "app.sketch" for folder in (".", "once", "twice"))
        source.write_bytes(b.sketch_file([board(*layers)]))
        result = uilm.merge(source, once.parent, method="classical", only="sketch", mark_exports=True)
        uilm.merge(once, twice.parent, method="classical", only="sketch", mark_exports=True)
        assert once.read_bytes() == twice.read_bytes()
        assert not differences(read_draft(source), read_draft(once))[0].shows
        return read_draft(once).boards[0].root, result.warnings

    return mark


def test_exported_names_hold_no_tag_and_none_is_used_twice(mark):
    own = b.oval("Search", (150, 150, 9, 9), b.style("#000000"), exportOptions=PRESETS)
    root, _ = mark(icon("#merge#search", 10), icon("search #merge#class:hero#", 50), icon("#merge#", 90), own)
    assert [layer.name for layer in root.walk() if is_marked(layer.record)] == [
        "search-2",
        "search-3",
        "icon",
        "Search",
    ]
    assert outline(root.record)[0] == {"search-2": [{"#merge#search": ["a", "b"]}]}


def test_a_component_that_the_designer_marked_is_not_marked_again(mark):
    root, _ = mark(b.group("#merge#cart", [icon("cart", 10, exportOptions=PRESETS)]))
    assert outline(root.record) == [{"#merge#cart": [{"cart": ["a", "b"]}]}]


def test_in_a_stack_the_mark_goes_inside_or_is_reported(mark):
    items = [icon("#merge#plain", 10), icon("#merge#stacked", 50, groupLayout=STACK)]
    root, warnings = mark(b.group("stack", items, groupLayout=STACK, groupBehavior=1))
    assert outline(root.record) == [
        {"stack": [{"#merge#plain": [{"plain": ["a", "b"]}]}, {"#merge#stacked": ["a", "b"]}]}
    ]
    assert [warning for warning in warnings if '"stacked" in "board" is not marked' in warning]
