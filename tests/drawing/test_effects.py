import math

import numpy as np
import pytest

from tests.drawing.canvas import BLACK, BLUE, GREEN, RED, assert_same, box, draw, opened, painted
from uilm.drafts.sketch import build

BOARD, SQUARE = (0, 0, 100, 100), (30, 30, 40, 40)
MULTIPLY = {"contextSettings": build.context(blend_mode=2)}


def blur(kind, radius):
    return {"isEnabled": True, "type": kind, "radius": radius}


def soft_edge(edge, deviation):
    """Return a row that goes from black to white across a blurred edge."""
    return [127.5 * (1 + math.erf((x + 0.5 - edge) / deviation / math.sqrt(2))) for x in range(100)]


def test_a_group_fades_as_one():
    group = build.group("group", [box((0, 0, 60, 100)), box((40, 0, 60, 100), BLUE)], style=build.style(opacity=0.5))
    assert_same(draw(group), painted(((0, 0, 40, 100), "#ff7f7f"), ((40, 0, 60, 100), "#7f7fff")))


def test_blending_passes_through_groups_and_masks():
    mask = box(SQUARE, None, hasClippingMask=True)
    group = build.group("group", [mask, box(BOARD, "#00ffff", style=MULTIPLY)])
    assert_same(draw(box(BOARD, "#ffff00"), group), painted((BOARD, "#ffff00"), (SQUARE, GREEN)))


def test_a_fill_has_its_own_blend_mode():
    fills = [build.fill("#ffff00"), build.fill("#00ffff") | MULTIPLY]
    assert_same(draw(box(SQUARE, style={"fills": fills})), painted((SQUARE, GREEN)))


@pytest.mark.parametrize("grouped", [False, True])
def test_shadow_offset_and_spread(grouped):
    shadows = {"shadows": [build.shadow(BLUE, 10, 5, blur=0, spread=2)]}
    layer = build.group("g", [box(SQUARE)], style=build.style(**shadows)) if grouped else box(SQUARE, style=shadows)
    pixels, expected = draw(layer), painted(((38, 33, 44, 44), BLUE), (SQUARE, RED))
    if grouped:  # resvg's dilation falls a pixel short at the top and the left
        expected[33, 70:] = expected[70:, 38] = 255
    assert_same(pixels, expected)


def test_a_shadow_blurs_by_half_its_radius():
    pixels = draw(box((-50, -50, 80, 200), style={"shadows": [build.shadow(BLACK, 30, 0, blur=10)]}))
    assert_same(pixels[50, 30:, 0], soft_edge(60, 5)[30:], 6)


def test_a_shadow_does_not_show_through_its_shape():
    pixels = draw(box(SQUARE, "#ff000080", style={"shadows": [build.shadow(BLUE, 10, 10, blur=0)]}))
    assert_same(pixels, painted(((40, 40, 40, 40), BLUE), (SQUARE, "#ff7f7f")))


@pytest.mark.parametrize("key", ["innerShadows", "shadows"])
def test_inner_shadow(key):
    shadow = build.shadow(BLUE, 5, 0, blur=0) | {"isInnerShadow": key == "shadows"}
    assert_same(draw(box(SQUARE, style={key: [shadow]})), painted((SQUARE, RED), ((30, 30, 5, 40), BLUE)))


@pytest.mark.parametrize("style", [{"blur": blur(0, 5)}, {"blurs": [blur(0, 5)]}])
def test_gaussian_blur(style):
    assert_same(draw(box((-50, -50, 100, 200), BLACK, style=style))[50, :, 0], soft_edge(50, 5), 6)


def test_background_blur_softens_only_what_is_behind_the_shape():
    glass = build.group("group", [box((0, 0, 100, 50), None, style={"blur": blur(3, 5)})])
    pixels = draw(box((0, 0, 50, 100), BLACK), glass)
    assert_same(pixels[[0, 25], :, 0], [soft_edge(50, 5)] * 2, 8)
    assert_same(pixels[50:], painted(((0, 0, 50, 100), BLACK))[50:])


def test_a_zoom_blur_is_reported():
    renderer, board = opened([box(SQUARE, name="rush", style={"blur": blur(2, 3)})])
    assert np.ptp(renderer.pixels(board)[50, 25:35, 1]) < 250
    assert renderer.warnings == ['Layer "rush" has a kind of blur that SVG lacks; a Gaussian blur is drawn.']


def test_an_outline_mask_paints_its_own_style_and_clips():
    pixels = draw(box(SQUARE, BLUE, hasClippingMask=True), box((0, 0, 50, 100)))
    assert_same(pixels, painted((SQUARE, BLUE), ((30, 30, 20, 40), RED)))


def test_an_alpha_mask_is_not_painted():
    mask = box(SQUARE, "#00000080", hasClippingMask=True, clippingMaskMode=1)
    assert_same(draw(mask, box((0, 0, 50, 100))), painted(((30, 30, 20, 40), "#ff7f7f")))


def test_a_group_can_be_a_mask():
    bars = [(10, 10, 10, 80), (50, 10, 10, 80)]
    mask = build.group("bars", [box(frame, None) for frame in bars], hasClippingMask=True)
    assert_same(draw(mask, box(BOARD)), painted(*((frame, RED) for frame in bars)))


@pytest.mark.parametrize("end", ["flag", "mask", "parent"])
def test_where_a_mask_chain_ends(end):
    chain, free = [box(SQUARE, None, hasClippingMask=True), box(BOARD)], (0, 0, 20, 20)
    layers = {
        "flag": [*chain, box(free, BLUE, shouldBreakMaskChain=True)],
        "mask": [*chain, box(free, BLUE, hasClippingMask=True)],
        "parent": [build.group("group", chain), box(free, BLUE)],
    }
    assert_same(draw(*layers[end]), painted((SQUARE, RED), (free, BLUE)))


@pytest.mark.parametrize(("behaviour", "shown"), [(0, (50, 30, 20, 10)), (2, (50, 30, 50, 10))])
def test_a_frame_paints_its_fill_and_clips(behaviour, shown):
    frame = build.layer("group", "frame", SQUARE, groupBehavior=1, clippingBehavior=behaviour, style=build.style(BLUE))
    assert_same(draw(frame | {"layers": [box((20, 0, 50, 10))]}), painted((SQUARE, BLUE), (shown, RED)))


def test_a_shape_with_neither_fill_nor_border_casts_a_solid_shadow():
    ghost = box((10, 10, 20, 20), None, style={"shadows": [build.shadow(RED, 5, 5, 0)]})
    assert_same(draw(ghost), painted(((15, 15, 20, 20), RED)))


def test_an_outline_masks_opacity_reaches_what_it_clips():
    mask = box((0, 0, 40, 20), style={"opacity": 0.5}, hasClippingMask=True)
    assert_same(
        draw(mask, box((20, 0, 40, 20), BLUE)), painted(((0, 0, 20, 20), "#ff7f7f"), ((20, 0, 20, 20), "#7f3fbf"))
    )


def test_a_background_blur_in_a_translucent_group_replaces_the_sharp_backdrop():
    glass = box((0, 0, 100, 100), None, style={"blurs": [{"isEnabled": True, "type": 3, "radius": 5}]})
    row = draw(build.group("both", [box((0, 0, 50, 100)), glass], style=build.style(opacity=0.99)))[50, :, 1]
    assert 90 < row[49] < row[50] < 165


@pytest.mark.parametrize(
    ("blur", "problem"),
    [
        ({"type": 1, "motionAngle": 30}, "slanted motion blur"),
        ({"type": 4}, "glass effect"),
        ({"type": 0, "isProgressive": True}, "progressive blur"),
    ],
)
def test_a_blur_that_cannot_be_drawn_is_reported(blur, problem):
    renderer, board = opened([box((20, 20, 50, 50), style={"blurs": [{"isEnabled": True, "radius": 3} | blur]})])
    renderer.pixels(board)
    [warning] = renderer.warnings
    assert problem in warning
