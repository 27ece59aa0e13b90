"""What a .fig's nodes look like, pixel by pixel. The screen is white, and 200 by 100."""

import hashlib
import math

import numpy as np
import pytest

from tests.figma.fig_file import (
    at,
    box,
    colour,
    fig_file,
    frame,
    group,
    instance,
    lettering,
    matrix,
    node,
    screen,
    solid,
    square,
    text,
    vector,
    xy,
)
from uilm.drafts.drawing import Renderer
from uilm.drafts.figma import FigmaDraft
from uilm.images import encode_png

WHITE, BLACK, RED, GREEN, BLUE = "ffffff", "000000", "ff0000", "00ff00", "0000ff"
QUARTERS = encode_png(
    np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [0, 0, 0]]], np.uint8).repeat(20, 0).repeat(20, 1)
)
HASH = hashlib.sha1(QUARTERS).digest()


def drawn(*layers, stored=(), **options):
    draft = FigmaDraft(fig_file([screen(*layers)], stored, **options), "design.fig")
    renderer = Renderer(draft)
    pixels = renderer.pixels(draft.boards[0])

    def colours(*places):
        return [bytes(pixels[y, x]).hex() for x, y in places]

    colours.warnings = draft.warnings + renderer.warnings
    return colours


@pytest.mark.parametrize(("version", "images"), [(1, None), (48, {}), (106, {})], ids=["bare", "zip", "zstd"])
def test_every_container_gives_the_layers_in_order(version, images):
    colours = drawn(
        box("Under", (0, 0, 20, 20), RED), box("Over", (10, 0, 20, 20), BLUE), version=version, images=images
    )
    assert colours((5, 5), (15, 5), (35, 5)) == [RED, BLUE, WHITE]


def test_frames_clip_and_groups_do_not():
    wide = [box("Wide", (0, 0, 40, 10), RED)]
    holders = frame("", (0, 0, 20, 10), wide), group("", (0, 20, 20, 10), wide)
    colours = drawn(*holders, frame("", (0, 40, 20, 10), wide, frameMaskDisabled=True))
    assert colours((30, 5), (30, 25), (30, 45)) == [WHITE, RED, RED]


def test_auto_layout_can_put_its_first_child_on_top():
    row = [box("First", (0, 0, 20, 20), RED), box("Second", (10, 0, 20, 20), BLUE)]
    assert drawn(frame("", (0, 0, 30, 20), row, stackMode="HORIZONTAL", stackReverseZIndex=True))((15, 5)) == [RED]


def test_a_boolean_operation_shows_its_stored_result():
    parts = [box("Part", (0, 0, 40, 40), BLUE)]
    ring = {**square(0, 0, 40, 40), "windingRule": "ODD"}
    ring["commandsBlob"] += square(10, 10, 30, 30)["commandsBlob"]
    colours = drawn(node("BOOLEAN_OPERATION", "", (0, 0, 40, 40), RED, parts, fillGeometry=[ring]))
    assert colours((5, 5), (20, 20)) == [RED, WHITE]


def test_regions_have_fills_of_their_own():
    data = {"styleOverrideTable": [{"styleID": 1, "fillPaints": solid(BLUE)}]}
    paths = [square(0, 0, 10, 10), square(20, 0, 30, 10, styleID=1)]
    assert drawn(node("VECTOR", "", (0, 0, 30, 10), RED, fillGeometry=paths, vectorData=data))((5, 5), (25, 5)) == [
        RED,
        BLUE,
    ]


def test_a_vector_without_stored_geometry_follows_its_network():
    corner = [(0, 0), (40, 0), (0, 40)]
    line = vector(
        "Line", (50, 10, 40, 40), None, [(0, 0), (40, 0), (40, 40)], strokePaints=solid(BLUE), strokeWeight=4.0
    )
    colours = drawn(vector("Corner", (0, 0, 40, 40), RED, corner, fillGeometry=[]), line)
    assert colours((5, 5), (35, 35), (70, 10), (90, 30), (70, 30)) == [RED, WHITE, BLUE, BLUE, WHITE]


@pytest.mark.parametrize(("align", "expected"), [("INSIDE", [WHITE, BLUE]), ("OUTSIDE", [BLUE, RED])])
def test_a_stored_stroke_is_twice_as_wide_as_it_shows(align, expected):
    stroke = {"strokePaints": solid(BLUE), "strokeWeight": 4.0, "strokeGeometry": [square(-4, 0, 4, 20)]}
    shape = node("VECTOR", "", (10, 0, 20, 20), RED, fillGeometry=[square(0, 0, 20, 20)], strokeAlign=align, **stroke)
    assert drawn(shape)((8, 10), (12, 10)) == expected


def test_each_side_has_its_own_stroke():
    sides = {"borderStrokeWeightsIndependent": True, "borderBottomWeight": 4.0, "strokeAlign": "INSIDE"}
    colours = drawn(box("", (0, 0, 20, 20), RED, strokePaints=solid(BLUE), **sides))
    assert colours((10, 0), (0, 10), (10, 17)) == [RED, RED, BLUE]


@pytest.mark.parametrize(("kind", "inside"), [("ALPHA", "ff7f7f"), ("OUTLINE", RED), ("LUMINANCE", WHITE)])
def test_masks_clip_the_layers_above_and_paint_nothing(kind, inside):
    mask = box("Mask", (0, 0, 20, 20), "00000080", mask=True, maskType=kind)
    colours = drawn(
        group("", (0, 0, 60, 20), [box("Below", (50, 0, 10, 10), BLUE), mask, box("", (10, 0, 30, 20), RED)])
    )
    assert colours((5, 5), (15, 5), (30, 5), (55, 5)) == [WHITE, inside, WHITE, BLUE]


def test_a_shadow_falls_beside_its_layer_and_an_effect_that_is_left_out_is_named():
    shadow = {"type": "DROP_SHADOW", "color": colour(BLUE), "offset": xy(10, 0), "radius": 0.0}
    colours = drawn(box("Card", (0, 0, 20, 20), RED, effects=[shadow, {"type": "NOISE"}]))
    assert colours((15, 5), (25, 5)) == [RED, BLUE]
    assert colours.warnings == ['Layer "Card" has a noise effect, which is left out.']


def test_gradients_follow_their_transform():
    stops = [{"position": place, "color": colour(code)} for place, code in ((0.4, RED), (0.6, BLUE))]
    down = {"type": "GRADIENT_LINEAR", "stops": stops, "transform": matrix(0, -1, 1, 0, 0, 1)}
    around = {"type": "GRADIENT_RADIAL", "stops": stops, "transform": matrix()}
    colours = drawn(box("", (0, 0, 40, 40), fillPaints=[down]), box("", (50, 0, 80, 40), fillPaints=[around]))
    assert colours((35, 5), (5, 35), (102, 20), (90, 34)) == [RED, BLUE, RED, BLUE]


def pictured(**fields):
    return box("Photo", (0, 0, 40, 40), fillPaints=[{"type": "IMAGE", "image": {"hash": HASH}, **fields}])


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"imageScaleMode": "FILL"}, [RED, GREEN]),
        ({"imageScaleMode": "FILL", "rotation": 90.0}, [BLUE, RED]),
        ({"imageScaleMode": "STRETCH", "transform": matrix(1, 0, 0, 0.5, 0, 0.5)}, [BLUE, BLACK]),
        ({"imageScaleMode": "TILE", "scale": 0.5}, [RED, RED]),
        ({"image": {"dataBlob": QUARTERS}}, [RED, GREEN]),
        ({"paintFilter": {"exposure": -1.0}}, ["7f0000", "007f00"]),
    ],
    ids=["fill", "turned", "crop", "tile", "in the stream", "darker"],
)
def test_images(fields, expected):
    assert drawn(pictured(**fields), images={HASH: QUARTERS})((5, 5), (25, 5)) == expected


def test_a_missing_image_or_an_unknown_node_costs_a_warning():
    odd = node("STICKY", "Note", (50, 0, 9, 9)), box("Far", (math.nan, 0, 9, 9))
    colours = drawn(pictured(), *odd, box("", (90, 0, 20, 20), RED), images={})
    assert colours((5, 5), (95, 5)) == ["d9d9d9", RED]
    assert all(
        any(words in line for line in colours.warnings) for words in ("STICKY", '"Far"', '"Photo" is drawn grey')
    )


def test_text_is_its_stored_glyphs_in_the_colours_of_its_runs():
    runs = {
        "characters": "ab",
        "characterStyleIDs": [0, 1],
        "styleOverrideTable": [{"styleID": 1, "fillPaints": solid(BLUE)}],
    }
    old = text("c", (0, 20, 10, 10), GREEN)
    old["textData"] |= old.pop("derivedTextData")
    colours = drawn(text("ab", (0, 0, 20, 10), RED, textData=runs), old)
    assert colours((5, 5), (15, 5), (5, 15), (5, 25)) == [RED, BLUE, WHITE, GREEN]
    assert not colours.warnings


@pytest.mark.parametrize(
    "reference",
    [
        {"styleIdForFill": {"guid": "7:7"}},
        {"styleIdForFill": {"assetRef": {"key": "k"}}},
        {"inheritFillStyleID": "7:7"},
    ],
)
def test_a_style_wins_over_a_stale_fill(reference):
    style = box("Brand", (0, 0, 1, 1), BLUE, guid="7:7", key="k")
    assert drawn(box("", (0, 0, 9, 9), RED, **reference), stored=[style])((5, 5)) == [BLUE]


def test_a_variable_follows_its_aliases_and_the_mode_of_the_frame():
    def variable(guid, *values):
        entries = [{"modeID": f"8:{mode}", "variableData": {"value": value}} for mode, value in enumerate(values)]
        return node("VARIABLE", "", guid=guid, variableSetID={"guid": "7:0"}, variableDataValues={"entries": entries})

    stored = [
        node("VARIABLE_SET", "Theme", guid="7:0", variableSetModes=[{"id": "8:0"}, {"id": "8:1"}]),
        variable("7:1", {"colorValue": colour(GREEN)}, {"alias": {"guid": "7:2"}}),
        variable("7:2", {"colorValue": colour(BLACK)}, {"colorValue": colour(BLUE)}),
    ]
    bound = box("", (0, 0, 9, 9), fillPaints=solid(RED, colorVar={"value": {"alias": {"guid": "7:1"}}}))
    dark = {"entries": [{"variableSetID": {"guid": "7:0"}, "variableModeID": "8:1"}]}
    colours = drawn(bound, frame("", (20, 0, 9, 9), [bound], variableModeBySetMap=dark), stored=stored)
    assert colours((5, 5), (25, 5)) == [GREEN, BLUE]


def bound_to(field, definition):
    return {"componentPropRefs": [{"defID": definition, "componentPropNodeField": field}]}


COMPONENTS = [
    node("SYMBOL", "Dot", (0, 0, 10, 10), children=[box("Ink", (0, 0, 10, 10), RED, guid="3:1")], guid="3:0"),
    node("SYMBOL", "Plate", (0, 0, 10, 10), GREEN, guid="4:0"),
    node(
        "SYMBOL",
        "Button",
        (0, 0, 60, 20),
        guid="5:0",
        children=[
            instance(
                "Icon", (0, 0, 10, 10), "3:0", guid="5:1", overrideKey="6:1", **bound_to("OVERRIDDEN_SYMBOL_ID", "9:1")
            ),
            text("a", (20, 0, 10, 10), guid="5:2", **bound_to("TEXT_DATA", "9:2")),
            box("Badge", (50, 0, 10, 10), BLUE, guid="5:3", **bound_to("VISIBLE", "9:3")),
        ],
    ),
]


def button(*overrides, solved=(), **values):
    assigned = [{"defID": f"9:{key[1:]}", "value": value} for key, value in values.items()]
    layer = instance("Button", (0, 0, 100, 20), "5:0", overrides, solved, componentPropAssignments=assigned)
    return drawn(layer, stored=COMPONENTS)


def test_an_instance_shows_its_component_with_overrides_at_any_depth():
    assert button()((5, 5), (25, 5), (55, 5)) == [RED, BLACK, BLUE]
    overrides = at("6:1", "3:1", fillPaints=solid(BLUE)), at("5:3", visible=False)
    assert button(*overrides)((5, 5), (55, 5)) == [BLUE, WHITE]
    assert button(at("6:1", overriddenSymbolID="4:0"))((5, 5)) == [GREEN]


def test_an_instance_takes_its_solved_layout_and_is_not_scaled():
    colours = button(solved=[at("5:3", transform=matrix(x=80), size=xy(20, 10))])
    assert colours((12, 5), (55, 5), (95, 5)) == [WHITE, WHITE, BLUE]


def test_properties_swap_hide_and_rewrite():
    values = {"p1": {"guidValue": "4:0"}, "p2": {"textValue": {"characters": "ab"}}, "p3": {"boolValue": False}}
    solved = [at("5:2", derivedTextData=lettering("ab")["derivedTextData"])]
    assert button(solved=solved, **values)((5, 5), (35, 5), (55, 5)) == [GREEN, BLACK, WHITE]


def test_the_glyphs_of_a_text_that_was_overridden_are_not_drawn():
    assert button(at("5:2", textData={"characters": " "}))((25, 5)) == [WHITE]


def test_an_instance_without_its_component_costs_a_warning():
    [warning] = drawn(instance("Lost", (0, 0, 9, 9), "5:0")).warnings
    assert "not in the file" in warning
