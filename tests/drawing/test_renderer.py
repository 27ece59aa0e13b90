import copy
import json
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from benchmarks.render_fidelity import edge_f1
from tests.drawing.canvas import BLOCKS, BLUE, GREEN, RED, assert_same, box, draw, opened, painted, picture, words
from uilm.drafts import read_draft
from uilm.drafts.drawing import Renderer
from uilm.drafts.sketch import SketchDraft, build
from uilm.errors import InputError
from uilm.images import read_image

BOARD, SQUARE = (0, 0, 100, 100), (30, 30, 40, 40)
MEMBERS = BLOCKS | {"images/flag.png": picture([RED, BLUE])}


def named(board, *names):
    return [layer for layer in board.root.walk() if layer.name in names]


def busy_layers():
    """One of nearly everything."""
    ramp, shadow = build.gradient([RED, BLUE]), build.shadow("#00000080", 3, 4, blur=12, spread=1)
    parts = [box((10, 60, 30, 30), radius=4), box((20, 70, 30, 10), booleanOperation=1)]
    return [
        box((5, 5, 60, 50), ramp, 8, style={"shadows": [shadow], "borders": [build.border(GREEN, 3, 2)]}),
        build.bitmap("flag", (50, 10, 40, 20), "images/flag.png", rotation=20),
        build.combined("cut", parts, build.style(BLUE, innerShadows=[shadow], borders=[build.border(RED, 2, 1)])),
        box((20, 20, 50, 50), "#00ffff", style={"contextSettings": build.context(0.8, 2)}),
        words("ab A", (10, 30, 80, 20), style=build.style(shadows=[shadow])),
        box((40, 40, 50, 30), "#ffffff40", style={"blur": {"isEnabled": True, "type": 3, "radius": 4}}),
        build.group("masked", [box((60, 60, 30, 30), radius=15, hasClippingMask=True), box((50, 75, 50, 20), GREEN)]),
    ]


def test_background():
    renderer, board = opened([box(SQUARE, "#ff000080")], background=BLUE)
    assert_same(renderer.pixels(board), painted((BOARD, BLUE), (SQUARE, "#80007f")))
    assert_same(renderer.rgba(board)[0, 0], (0, 0, 255, 255))
    assert_same(renderer.rgba(board, background=False)[[0, 50], [0, 50]], [(0, 0, 0, 0), (255, 0, 0, 128)])


def test_scale_and_region():
    renderer, board = opened([box(SQUARE)])
    assert_same(renderer.pixels(board, scale=2, region=(20, 25, 70, 75)), painted(((20, 10, 80, 80), RED)))


@pytest.mark.parametrize("region", [(0, 0, 4, 4), (66, 52, 72, 60), (38, 38, 44, 44), (30, 45, 100, 100)])
def test_a_region_is_a_crop_of_the_whole(region):
    renderer, board = opened(busy_layers(), members=MEMBERS)
    x0, y0, x1, y1 = region
    assert_same(renderer.pixels(board, region=region), renderer.pixels(board)[y0:y1, x0:x1], 3)


def test_layers_that_cannot_reach_the_region_are_skipped():
    renderer, board = opened([box((0, 0, 10, 10)), box((80, 80, 10, 10), BLUE)])
    svg = renderer.svg(board, region=(70, 70, 100, 100))
    assert BLUE in svg
    assert RED not in svg


def test_the_board_clips_a_larger_region():
    renderer, board = opened([box((80, 80, 50, 50))])
    assert_same(renderer.pixels(board, region=(50, 50, 150, 150)), painted(((30, 30, 20, 20), RED)))


def test_a_subset_keeps_the_opacity_tint_and_mask_of_its_ancestors():
    layers = [box(SQUARE, hasClippingMask=True), box((0, 0, 50, 100), name="chosen"), box(BOARD)]
    renderer, board = opened([box(BOARD), build.group("group", layers, style=build.style(BLUE, opacity=0.5))])
    assert_same(renderer.pixels(board, only=named(board, "chosen")), painted(((30, 30, 20, 40), "#7f7fff")))


def test_a_group_stands_for_all_below_it_even_when_ids_repeat():
    same = {"do_objectID": "SAME"}
    icon = build.group("icon", [box((0, 0, 10, 10), **same), box(SQUARE, BLUE, **same)], **same)
    renderer, board = opened([icon, box(BOARD, GREEN, **same)])
    assert_same(renderer.pixels(board, only=named(board, "icon")), painted(((0, 0, 10, 10), RED), (SQUARE, BLUE)))
    assert_same(renderer.pixels(board, only=[]), painted())


@pytest.mark.parametrize("size", [(100, 100), (83, 61)])
def test_plain_groups_never_change_the_picture(size):
    def drawn(layers):
        master = build.master("master", BOARD, layers)
        return draw(build.instance(master, (0, 0, *size)), masters=[master], members=MEMBERS)

    expected = drawn(busy_layers())
    for start, end in [(0, 7), (0, 2), (1, 4), (3, 4), (2, 6), (5, 7)]:
        layers = busy_layers()
        layers[start:end] = [build.group("plain", layers[start:end])]
        assert_same(drawn(layers), expected, 0)


def test_a_2025_frame_is_a_board_with_its_own_fill():
    frame = build.layer("group", "screen", (500, 500, 100, 100), groupBehavior=1, style=build.style(BLUE))
    draft = SketchDraft(build.sketch_file([frame | {"layers": [box(SQUARE)]}]))
    assert_same(Renderer(draft).pixels(draft.boards[0]), painted((BOARD, BLUE), (SQUARE, RED)))


def test_loose_layers_are_drawn_without_the_artboards_among_them():
    artboard = build.artboard("board", (-20, -20, 40, 40), [], GREEN)
    draft = SketchDraft(build.sketch_file([box((-50, -50, 10, 10)), artboard, box((40, 40, 10, 10), BLUE)]))
    assert_same(Renderer(draft).pixels(draft.boards[1]), painted(((0, 0, 10, 10), RED), ((90, 90, 10, 10), BLUE)))


def test_the_svg_is_self_contained_and_holds_no_text_of_the_draft():
    renderer, board = opened([*busy_layers(), words("<script>", BOARD)], members=MEMBERS)
    svg = renderer.svg(board, region=(10, 20, 60, 90))
    root = ElementTree.fromstring(svg)
    assert (root.get("viewBox"), root.get("width")) == ("10 20 50 70", "50")
    assert {node.get("href")[:15] for node in root.iter() if node.get("href")} == {"data:image/png;"}
    assert "script" not in svg


@pytest.mark.parametrize("damage", [{"_class": "hologram"}, {"points": [{}]}, {"frame": None}, {"style": {"fills": 3}}])
def test_one_strange_layer_costs_one_warning(damage):
    renderer, board = opened([box(BOARD, BLUE, name="strange") | damage, box(SQUARE)])
    for _ in range(2):
        assert_same(renderer.pixels(board), painted((SQUARE, RED)))
    (warning,) = renderer.warnings
    assert warning.startswith('Layer "strange" ')
    assert warning.endswith("is left out.")


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


def test_damaged_records_never_cost_the_board():
    junk = [None, "x", [], {}, [1], True, -1, 0, 1, 2, 4, 1e-30, 1e5, 1e30, float("nan"), float("inf")]
    layers = busy_layers()
    for seed in range(60):
        chance, damaged = random.Random(seed), copy.deepcopy(layers)
        for holder, key in chance.sample(list(slots(damaged)), 25):
            holder[key] = chance.choice(junk)
        master = build.master("master", BOARD, damaged)
        last = box((0, 0, 5, 5), GREEN)
        renderer, board = opened([build.instance(master, (0, 0, 90, 100)), last], masters=[master], members=MEMBERS)
        assert_same(renderer.pixels(board)[2, 2], (0, 255, 0))


def test_deeply_nested_effects_do_not_double_the_work():
    layer = box(SQUARE)
    for _ in range(40):
        glass = box(SQUARE, None, style={"blur": {"isEnabled": True, "type": 3, "radius": 1}})
        layer = build.group("group", [layer, glass], style=build.style(opacity=0.99, shadows=[build.shadow(BLUE)]))
    renderer, board = opened([layer])
    assert renderer.svg(board).count(RED) < 100


@pytest.mark.parametrize(("scale", "cause"), [(1000, "more than 80,000,000 pixels"), (0, "not a positive number")])
def test_impossible_sizes_are_refused(scale, cause):
    renderer, board = opened([])
    with pytest.raises(InputError, match=cause):
        renderer.pixels(board, scale=scale)


def test_against_an_export_by_sketch(real_data):
    pairs = json.loads((real_data / "renders/pairs.json").read_bytes())
    pair = min((pair for pair in pairs if "/train/" in pair["draft"]), key=lambda pair: pair["image"])
    draft, theirs = read_draft(real_data / pair["draft"]), read_image(real_data / "renders" / pair["image"])
    ours = Renderer(draft).pixels(draft.board(pair["board"]), scale=pair["scale"])
    assert np.abs(ours.astype(int) - theirs).mean() < 2.5
    assert edge_f1(ours, theirs) > 0.97
