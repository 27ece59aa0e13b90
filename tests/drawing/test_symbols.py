import copy

import pytest

from tests.drawing.canvas import (
    BLACK,
    BLOCKS,
    BLUE,
    GREEN,
    RED,
    assert_same,
    box,
    draw,
    opened,
    painted,
    picture,
    words,
)
from uilm.drafts.drawing import Renderer
from uilm.drafts.sketch import SketchDraft, build

SMALL, PLACE = (0, 0, 20, 20), (30, 40, 20, 20)


def master(name, *layers, frame=SMALL, **fields):
    return build.master(name, frame, list(layers), **fields)


def dot(name, colour):
    return master(name, box(SMALL, colour, do_objectID="DOT"))


def nested():
    red, blue, green = dot("red", RED), dot("blue", BLUE), dot("green", GREEN)
    button = master("button", build.group("group", [build.instance(red, SMALL, do_objectID="ICON")]))
    bar = master("bar", build.instance(button, SMALL, {"ICON_symbolID": green["symbolID"]}, do_objectID="BUTTON"))
    return bar, blue, [red, blue, green, button, bar]


def test_a_library_symbol():
    red = dot("red", RED)
    assert_same(draw(build.instance(red, PLACE), foreignSymbols=[{"symbolMaster": red}]), painted((PLACE, RED)))


def test_an_outer_swap_wins_and_leaves_other_instances_alone():
    bar, blue, masters = nested()
    swapped = build.instance(bar, PLACE, {"BUTTON/ICON_symbolID": blue["symbolID"]})
    assert_same(draw(swapped, build.instance(bar, SMALL), masters=masters), painted((PLACE, BLUE), (SMALL, GREEN)))


@pytest.mark.parametrize("wrapped", [False, True])
def test_overrides_of_the_first_generation(wrapped):
    bar, blue, masters = nested()
    tree = {"BUTTON": {"ICON": {"symbolID": blue["symbolID"]}}}
    instance = build.instance(bar, PLACE) | {"overrides": {"0": tree} if wrapped else tree}
    assert_same(draw(instance, masters=masters), painted((PLACE, BLUE)))


def test_a_swap_for_nothing_hides():
    bar, _, masters = nested()
    assert_same(draw(build.instance(bar, PLACE, {"BUTTON/ICON_symbolID": ""}), masters=masters), painted())


@pytest.mark.parametrize(
    "override",
    [
        {"BUTTON/ICON/DOT_layerStyle": "STYLE"},
        {"BUTTON/ICON/DOT_color:fill-0": build.colour(BLACK)},
        {"BUTTON/ICON_fillColor": build.colour(BLACK)},
    ],
)
def test_style_colour_and_tint_overrides_reach_into_a_swapped_symbol(override):
    bar, blue, masters = nested()
    instance = build.instance(bar, PLACE, override | {"BUTTON/ICON_symbolID": blue["symbolID"]})
    styles = {"objects": [{"do_objectID": "STYLE", "value": build.style(BLACK)}]}
    assert_same(draw(instance, masters=masters, layerStyles=styles), painted((PLACE, BLACK)))


def test_text_and_text_style_overrides():
    label = master("label", words("a", SMALL, do_objectID="TEXT"))
    styles = {"objects": [{"do_objectID": "STYLE", "value": build.text("", SMALL, 20, RED, "Blocks")["style"]}]}
    instance = build.instance(label, PLACE, {"TEXT_stringValue": "A", "TEXT_textStyle": "STYLE"})
    assert_same(draw(instance, masters=[label], members=BLOCKS, layerTextStyles=styles), painted((PLACE, RED)))


def test_an_image_override_covers_its_frame():
    members = {"images/a.png": picture([RED]), "images/b.png": picture([GREEN, BLUE, GREEN])}
    photo = master("photo", build.bitmap("photo", SMALL, "images/a.png", do_objectID="PHOTO"))
    instance = build.instance(photo, PLACE, {"PHOTO_image": {"_ref": "images/b.png"}})
    assert_same(draw(instance, masters=[photo], members=members), painted((PLACE, BLUE)))


def test_scale_thickens_borders_where_resizing_does_not():
    ring = master("ring", box(SMALL, None, style={"borders": [build.border(RED, 2, position=1)]}))
    for scale, width in ((2, 4), (1, 2)):
        hole = (width, width, 40 - 2 * width, 40 - 2 * width)
        pixels = draw(build.instance(ring, (0, 0, 40, 40), scale=scale), masters=[ring])
        assert_same(pixels, painted(((0, 0, 40, 40), RED), (hole, "#ffffff")))


@pytest.mark.parametrize("shown", [True, False])
def test_background_of_a_master(shown):
    card = master("card", hasBackgroundColor=True, includeBackgroundColorInInstance=shown)
    card["backgroundColor"] = build.colour(BLUE)
    assert_same(draw(build.instance(card, PLACE), masters=[card]), painted(*[(PLACE, BLUE)] * shown))


@pytest.mark.parametrize(
    ("fields", "x", "width"),
    [
        ({}, 20, 40),
        ({"resizingConstraint": 63 - 2}, 30, 20),
        ({"resizingConstraint": 63 - 4 - 2}, 10, 20),
        ({"resizingConstraint": 63 - 1 - 2}, 60, 20),
        ({"resizingConstraint": 63 - 4 - 1}, 10, 70),
        ({"resizingConstraint": 63 - 4}, 10, 45),
        ({"resizingConstraint": 0, "horizontalPins": 4, "horizontalSizing": 0}, 60, 20),
        ({"resizingConstraint": 0, "horizontalPins": 5, "horizontalSizing": 0}, 10, 70),
        ({"resizingConstraint": 0, "horizontalPins": 0, "horizontalSizing": 3}, 20, 40),
    ],
)
def test_constraints(fields, x, width):
    row = master("row", box((10, 0, 20, 20), **fields), frame=(0, 0, 50, 20))
    assert_same(draw(build.instance(row, (0, 0, 100, 20)), masters=[row]), painted(((x, 0, width, 20), RED)))


def test_constraints_refer_to_the_group():
    group = build.group("group", [box((10, 0, 10, 20), resizingConstraint=63 - 4 - 2), box((30, 0, 10, 20), BLUE)])
    row = master("row", group, frame=(0, 0, 50, 20))
    pixels = draw(build.instance(row, (0, 0, 100, 20)), masters=[row])
    assert_same(pixels, painted(((20, 0, 10, 20), RED), ((60, 0, 20, 20), BLUE)))


def test_a_smart_layout_makes_room_for_longer_text():
    layers = [
        box((0, 0, 50, 20)),
        words("A", (5, 0, 20, 20), textBehaviour=0, do_objectID="T"),
        box((30, 5, 10, 10), BLUE),
    ]
    button = master("button", *layers, frame=(0, 0, 50, 20), groupLayout={"axis": 0})
    pixels = draw(build.instance(button, (0, 0, 90, 20), {"T_stringValue": "AAA"}), masters=[button], members=BLOCKS)
    assert_same(pixels, painted(((0, 0, 90, 20), RED), ((5, 0, 60, 20), BLACK), ((70, 5, 10, 10), BLUE)))


def test_drawing_leaves_the_records_as_they_were():
    bar, blue, masters = nested()
    instance = build.instance(bar, (0, 0, 70, 30), {"BUTTON/ICON_symbolID": blue["symbolID"]})
    draft = SketchDraft(build.sketch_file([build.artboard("board", (0, 0, 100, 100), [instance]), *masters]))
    before = copy.deepcopy(draft.pages)
    assert_same(Renderer(draft).pixels(draft.boards[0]), painted(((0, 0, 70, 30), BLUE)))
    assert draft.pages == before


def test_an_instance_of_a_missing_symbol_costs_a_warning():
    renderer, board = opened([build.instance(master("gone"), SMALL), box(PLACE)])
    assert_same(renderer.pixels(board), painted((PLACE, RED)))
    assert renderer.warnings == ['Layer "gone" is left out: its symbol is not in the file.']


@pytest.mark.parametrize(
    ("anchor", "stored", "shown"),
    [
        (0, (70, 20), (50, 20)),
        (0, (15, 10), (15, 10)),
        (1, (25, 20), (5, 20)),
        (2, (50, 40), (10, 40)),
        (2, (10, 60), (10, 20)),
    ],
)
def test_a_smart_layout_moves_the_layers_that_overlap_a_text_by_its_anchor(anchor, stored, shown):
    layers = [words("AAA", (30, 0, 60, 20), textBehaviour=0, do_objectID="T"), box((stored[0], 30, stored[1], 10))]
    row = master("row", *layers, frame=(0, 0, 120, 40), groupLayout={"axis": 0, "layoutAnchor": anchor})
    pixels = draw(build.instance(row, (0, 0, 80, 40), {"T_stringValue": "A"}), masters=[row], members=BLOCKS)
    assert_same(pixels, painted(((30, 0, 20, 20), BLACK), ((shown[0], 30, shown[1], 10), RED)))


@pytest.mark.parametrize(
    ("justify", "sizing", "spans"),
    [(1, 0, [(30, 10), (50, 10)]), (3, 0, [(0, 10), (80, 10)]), (1, 2, [(0, 70), (80, 10)])],
)
def test_a_resized_stack_places_its_items_again(justify, sizing, spans):
    layout = {"_class": "MSImmutableFlexGroupLayout", "flexDirection": 0, "justifyContent": justify, "alignItems": 2}
    items = [box((0, 0, 10, 10), horizontalSizing=sizing), box((20, 0, 10, 10))]
    row = master("row", *items, frame=(0, 0, 30, 10), groupLayout=layout)
    pixels = draw(build.instance(row, (0, 0, 90, 30)), masters=[row])
    assert_same(pixels, painted(*(((x, 20, width, 10), RED) for x, width in spans)))


@pytest.mark.parametrize(
    ("override", "code"),
    [({"B_opacity:fill-0": 0.5}, "#ff7f7f"), ({"B_color:fill-0": build.gradient([BLUE, BLUE])}, BLUE)],
)
def test_overrides_of_a_fills_opacity_and_gradient(override, code):
    tile = master("tile", box((0, 0, 10, 10), do_objectID="B"), frame=(0, 0, 10, 10))
    assert_same(draw(build.instance(tile, (0, 0, 10, 10), override), masters=[tile]), painted(((0, 0, 10, 10), code)))


def test_an_override_that_is_not_understood_is_reported():
    tile = master("tile", box((0, 0, 10, 10), do_objectID="B"), frame=(0, 0, 10, 10))
    renderer, board = opened([build.instance(tile, (0, 0, 10, 10), {"B_glow": 3})], masters=[tile])
    renderer.pixels(board)
    assert renderer.warnings == ['Layer "box" has an override of its glow, which is left out.']


def test_a_master_of_2025_paints_its_fills():
    tile = master("tile", frame=(0, 0, 10, 10), style=build.style(RED))
    pixels = draw(build.instance(tile, (0, 0, 20, 10)), masters=[tile], members={"meta.json": b'{"version": 173}'})
    assert_same(pixels, painted(((0, 0, 20, 10), RED)))
