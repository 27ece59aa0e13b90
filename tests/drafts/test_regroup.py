"""The writer's rules, one small draft each."""

import io
import json
import os
import zipfile
from pathlib import Path

import jsonschema
import pytest

from uilm.drafts.regroup import Declined, merge_layers
from uilm.drafts.sketch import SketchDraft
from uilm.drafts.sketch import build as b
from uilm.drafts.sketch.records import frame_of
from uilm.evaluation.sameness import differences

PINNED_TOP_LEFT, PINNED_BOTTOM_RIGHT = 9, 36
PRESETS = {"_class": "exportOptions", "exportFormats": [{"fileFormat": "svg", "scale": 1}]}
STACK = {"_class": "MSImmutableFlexGroupLayout"}


def dot(name, x=10, y=10, size=10, colour="#336699", **fields):
    return b.oval(name, (x, y, size, size), b.style(colour), **fields)


def board(*layers, **fields):
    return b.artboard("board", (0, 0, 200, 200), list(layers), **fields)


def merged(*top_level, names="ab"):
    """Merge the layers with these one-letter names, check the picture, and return the first board's record."""
    original = b.sketch_file(list(top_level))
    draft = SketchDraft(original)
    merge_layers(draft, [layer for layer in draft.boards[0].root.walk() if layer.name in list(names)], "icon")
    written = SketchDraft(draft.to_bytes())
    assert not any(difference.shows for difference in differences(SketchDraft(original), written))
    return written.boards[0].root.record


def obstacle(*top_level, names="ab"):
    with pytest.raises(Declined) as declined:
        merged(*top_level, names=names)
    return declined.value.obstacle.code


def outline(record):
    return [{child["name"]: outline(child)} if "layers" in child else child["name"] for child in record["layers"]]


def test_loose_layers_are_wrapped_in_the_union_of_their_rotated_boxes():
    bar = b.rectangle("b", (10, 40, 20, 4), b.style("#000000"), rotation=90)
    record = merged(board(dot("a"), bar, dot("c", 100)))
    assert outline(record) == [{"#merge#icon": ["a", "b"]}, "c"]
    assert [record["layers"][0]["frame"][key] for key in ("x", "y", "width", "height")] == pytest.approx(
        [10, 10, 12, 42]
    )


def test_a_group_of_just_those_layers_is_renamed():
    bounds = b.rectangle("bounds", (8, 8, 24, 24), b.style())
    record = merged(board(b.group("search", [bounds, dot("a"), b.group("inner", [dot("b", 15)])])))
    assert outline(record) == [{"#merge#search": ["bounds", "a", {"inner": ["b"]}]}]


def test_other_tags_stay_chained():
    assert "#merge#class:hero#" in outline(merged(board(b.group("#class:hero#", [dot("a"), dot("b", 15)]))))[0]


def test_a_group_with_hidden_text_or_a_container_tag_is_not_renamed():
    hidden = b.text("t", (0, 0, 30, 14)) | {"isVisible": False}
    assert outline(merged(board(b.group("g", [dot("a"), dot("b", 15), hidden])))) == [
        {"g": [{"#merge#icon": ["a", "b"]}, "t"]}
    ]
    assert outline(merged(board(b.group("#group#", [dot("a"), dot("b", 15)])))) == [
        {"#group#": [{"#merge#icon": ["a", "b"]}]}
    ]


def test_layers_jump_only_what_they_cannot_touch():
    assert outline(merged(board(dot("a"), dot("far", 100), dot("b", 15)))) == ["far", {"#merge#icon": ["a", "b"]}]
    assert outline(merged(board(dot("a"), dot("photo", 2), dot("b", 19)))) == [{"#merge#icon": ["a", "b"]}, "photo"]
    assert obstacle(board(dot("a"), dot("between", 12), dot("b", 15))) == "stacking"


def test_a_shadow_counts_as_touching():
    caster = dot("caster", 60)
    caster["style"]["shadows"] = [b.shadow("#000000", -48, 0, 0)]
    assert obstacle(board(dot("a"), caster, dot("b", 15))) == "stacking"


def test_a_layer_leaves_a_plain_group_which_shrinks():
    record = merged(board(b.group("g", [dot("c", 100), dot("a")]), dot("b", 15)))
    assert outline(record) == [{"g": ["c"]}, {"#merge#icon": ["a", "b"]}]
    assert (record["layers"][0]["frame"]["x"], record["layers"][0]["frame"]["width"]) == (100, 10)


@pytest.mark.parametrize(
    "fields",
    [
        {"rotation": 30},
        {"style": b.style(opacity=0.5)},
        {"style": b.style("#ff0000")},
        {"style": b.style(corners={"radii": [4]})},
        {"isFixedToViewport": True},
        {"isTemplate": True},
        {"prototypeVisibility": 0},
        {"hasCustomPrototypeVisibility": True},
        {"prototypeScrolling": 1},
        {"flow": {"destinationArtboardID": "back"}},
        {"exportOptions": PRESETS},
        {"someFutureField": 0},
    ],
)
def test_a_layer_never_leaves_a_group_that_affects_it(fields):
    assert obstacle(board(b.group("g", [dot("c", 100), dot("a")], **fields), dot("b", 15))) == "parent"


def test_a_layer_stays_in_a_group_whose_contents_a_slice_exports():
    knife = b.layer("slice", "export", (0, 0, 120, 30))
    assert obstacle(board(b.group("g", [knife, dot("c", 100), dot("a")]), dot("b", 15))) == "parent"


def overridden_group(overrides, nested=False):
    field = b.group("field", [dot("c", 40), dot("a")], do_objectID="FIELD")
    master = b.master("m", (0, 0, 60, 30), [field, dot("b", 15)])
    holder = b.master("holder", (0, 50, 60, 30), [b.instance(master, (0, 0, 60, 30), do_objectID="SLOT")])
    return master, holder, board(b.instance(holder if nested else master, (0, 0, 60, 30), overrides))


@pytest.mark.parametrize(
    ("name", "value"), [("isVisible", "0"), ("fillColor", b.colour("#ff0000")), ("layerStyle", "X"), ("future", 1)]
)
def test_a_layer_stays_in_a_group_that_an_instance_overrides(name, value):
    assert obstacle(*overridden_group({f"FIELD_{name}": value})) == "parent"
    assert obstacle(*overridden_group({f"SLOT/FIELD_{name}": value}, nested=True)) == "parent"


@pytest.mark.parametrize("overrides", [{"OTHER_isVisible": "0"}, {"FIELD_isVisible": "1"}, {"FIELD_symbolID": "X"}])
def test_an_override_that_does_nothing_to_the_group_is_no_obstacle(overrides):
    assert outline(merged(*overridden_group(overrides))) == [{"field": ["c"]}, {"#merge#icon": ["a", "b"]}]


def test_layers_that_a_smart_layout_moves_apart_are_declined():
    glyph = b.master("glyph", (300, 0, 10, 10), [dot("g", 0, 0)])
    row = b.group("row", [b.instance(glyph, (20, 10, 10, 10), do_objectID="SLOT"), dot("a", 0), dot("b", 40)])
    master = b.master("m", (0, 0, 60, 30), [row], groupLayout={"_class": "MSImmutableInferredGroupLayout", "axis": 0})
    assert obstacle(master, glyph, board(b.instance(master, (0, 0, 50, 30), {"SLOT_symbolID": ""}))) == "layout"
    assert outline(merged(master, glyph)) == [{"row": ["glyph", {"#merge#icon": ["a", "b"]}]}]


def test_a_group_with_export_presets_keeps_its_name():
    search = b.group("search", [dot("a"), dot("b", 15)], exportOptions=PRESETS)
    assert outline(merged(board(search))) == [{"#merge#search": [{"search": ["a", "b"]}]}]
    stack = b.group("stack", [search, dot("c", 40)], groupLayout=STACK, groupBehavior=1)
    assert outline(merged(board(stack))) == [{"stack": [{"search": [{"#merge#search": ["a", "b"]}]}, "c"]}]


def test_a_group_with_a_mask_is_framed_without_what_the_mask_clips():
    mask = b.rectangle("a", (40, 40, 16, 16), b.style("#ffffff"), hasClippingMask=True)
    group = merged(board(mask, dot("b", 0, 0, 100)))["layers"][0]
    assert [frame_of(record) for record in (group, *group["layers"])] == [
        (40, 40, 16, 16),
        (0, 0, 16, 16),
        (-40, -40, 100, 100),
    ]
    badge = dot("c", 50, 36, shouldBreakMaskChain=True)
    assert frame_of(merged(board(mask, dot("b", 0, 0, 100), badge), names="abc")["layers"][0]) == (40, 36, 20, 20)


def test_a_mask_stays_with_what_it_clips():
    assert obstacle(board(dot("a", hasClippingMask=True), dot("b", 15), dot("c", 12))) == "masking"
    assert (
        obstacle(board(dot("m", hasClippingMask=True), dot("a", 15), dot("b", 12, shouldBreakMaskChain=True)))
        == "masking"
    )


def test_a_chain_breaking_flag_goes_to_the_group():
    record = merged(
        board(dot("m", hasClippingMask=True), dot("a", 50, shouldBreakMaskChain=True), dot("b", 55), dot("c", 90))
    )
    assert record["layers"][1]["shouldBreakMaskChain"]


def test_an_unpainted_mask_of_just_these_layers_joins_them():
    mask = b.rectangle("m", (10, 10, 12, 12), b.style(), hasClippingMask=True)
    assert outline(merged(board(mask, dot("a"), dot("b", 15)))) == [{"#merge#icon": ["m", "a", "b"]}]


def test_a_stack_keeps_its_items_but_can_be_renamed():
    def stack(*items):
        return board(b.group("stack", list(items), groupLayout=STACK, groupBehavior=1))

    assert obstacle(stack(dot("a"), dot("b", 25), dot("c", 40))) == "layout"
    assert outline(merged(stack(dot("a"), dot("b", 25)))) == [{"#merge#stack": ["a", "b"]}]


def resized_master(first, second):
    master = b.master(
        "m", (0, 0, 60, 60), [dot("a", resizingConstraint=first), dot("b", 15, resizingConstraint=second)]
    )
    return master, b.artboard("use", (100, 0, 200, 200), [b.instance(master, (0, 0, 180, 90))])


def test_a_group_in_a_master_takes_the_constraints_that_its_layers_share():
    record = merged(*resized_master(PINNED_BOTTOM_RIGHT, PINNED_BOTTOM_RIGHT))
    assert record["layers"][0]["resizingConstraint"] == PINNED_BOTTOM_RIGHT


def test_layers_that_resize_apart_are_declined():
    assert obstacle(*resized_master(PINNED_TOP_LEFT, PINNED_BOTTOM_RIGHT)) == "resizing"


def test_live_text_is_declined_in_every_guise():
    label = b.master("label", (300, 0, 30, 14), [b.text("t", (0, 0, 30, 14))])
    glyph = b.master("glyph", (300, 30, 10, 10), [dot("g", 0, 0)])
    holder = b.master("holder", (300, 60, 10, 10), [b.instance(glyph, (0, 0, 10, 10), do_objectID="SLOT")])
    frame = (12, 12, 30, 14)
    guises = [
        b.text("b", frame),
        b.instance(label, frame, name="b"),
        b.instance(holder, frame, {"SLOT_symbolID": label["symbolID"]}, name="b"),
        b.instance(holder, frame, name="b") | {"overrides": {"SLOT": {"symbolID": label["symbolID"]}}},
        b.combined("b", [dot("part"), b.text("t", frame)], b.style("#000000")),
    ]
    assert [obstacle(board(dot("a"), guise), label, glyph, holder) for guise in guises] == ["text"] * 5
    assert outline(merged(board(dot("a"), b.instance(holder, frame, name="b")), glyph, holder)) == [
        {"#merge#icon": ["a", "b"]}
    ]


def test_a_masters_slot_that_some_instance_fills_with_text_is_declined():
    label = b.master("label", (300, 0, 30, 14), [b.text("t", (0, 0, 30, 14))])
    glyph = b.master("glyph", (300, 30, 10, 10), [dot("g", 0, 0)])
    holder = b.master(
        "holder", (0, 0, 40, 40), [dot("a"), b.instance(glyph, (12, 12, 10, 10), do_objectID="SLOT", name="b")]
    )
    use = board(b.instance(holder, (0, 0, 40, 40), {"SLOT_symbolID": label["symbolID"]}))
    assert obstacle(holder, label, glyph, use) == "text"


@pytest.mark.parametrize("tag", ["#nomerge#", "keep #NoMerge#", "icon#merge#"])
def test_tags_protect_what_is_below_them(tag):
    assert obstacle(board(b.group(tag, [dot("a"), dot("b", 15), dot("c", 90)]))) == "protected"


def test_wrapping_loose_layers_leaves_the_pages_boards_in_place():
    draft = SketchDraft(b.sketch_file([dot("a", 300), board(dot("c")), dot("b", 305)]))
    merge_layers(draft, list(draft.boards[1].root.leaves()), "icon")
    assert outline(*SketchDraft(draft.to_bytes()).pages.values()) == [{"board": ["c"]}, {"#merge#icon": ["a", "b"]}]


def test_unknown_keys_and_other_members_stay():
    members = {"workspace/notes.bin": b"\x00\xff", "../odd name": b"x"}
    original = b.sketch_file([board(dot("a", future={"x": [1e-7, "\ud83d 图标"]}), dot("b", 15))], members)
    draft = SketchDraft(original)
    merge_layers(draft, list(draft.boards[0].root.leaves()), "icon")
    before, after = (zipfile.ZipFile(io.BytesIO(data)) for data in (original, draft.to_bytes()))
    assert before.namelist() == after.namelist()
    assert [name for name in before.namelist() if before.read(name) != after.read(name)] == list(draft.pages)
    assert next(SketchDraft(draft.to_bytes()).boards[0].root.leaves()).record["future"] == {"x": [1e-7, "\ud83d 图标"]}


@pytest.mark.skipif(
    "SKETCH_SCHEMAS" not in os.environ, reason="SKETCH_SCHEMAS does not name @sketch-hq/sketch-file-format/dist"
)
def test_a_new_group_passes_sketchs_published_schema():
    schema = json.loads(Path(os.environ["SKETCH_SCHEMAS"], "page.schema.json").read_bytes())
    validator = jsonschema.Draft7Validator({"$ref": "#/definitions/Group", "definitions": schema["definitions"]})
    group = merged(board(dot("a"), dot("b", 15)))["layers"][0]
    assert list(validator.iter_errors(group)) == []
    del group["hasClickThrough"]
    assert not validator.is_valid(group)
