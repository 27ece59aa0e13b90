"""A draft's boards as trees."""

import json

import pytest

import uilm
from tests.assets.exporting import BLUE, RED, WHITE, export, fragments, halves, marked, screen, triangle
from uilm.drafts.sketch import build as b
from uilm.structure import Border, Layout, Solid

FONT = "Roboto-Regular"


def tree_of(*layers, **more):
    return export([screen(*layers)], **more).exported.result.boards[0].structure


def kinds(node):
    return [(child.kind, kinds(child)) if child.children else child.kind for child in node.children]


def label(string, x, y, **fields):
    return b.text(string, (x, y, 200, 20), font=FONT, **fields)


def test_what_lies_on_a_box_is_in_it_and_wrappers_are_left_out():
    plate = b.rectangle("Rectangle", (20, 20, 335, 120), b.style(RED), radius=8)
    card = b.group(
        "Offer", [b.group("Group", [plate]), b.group("Group 2", [label("Sale", 36, 36)]), *fragments(36, 80)]
    )
    root = tree_of(b.group("Group 3", [card]))
    assert (root.kind, root.background, kinds(root)) == (
        "background",
        Solid((255,) * 3),
        [("card", ["text", "graphic"])],
    )
    [offer] = root.children
    assert (offer.name, offer.box, offer.style.radius, offer.background) == (
        "offer",
        (20, 20, 355, 140),
        8,
        Solid((255, 0, 0)),
    )
    assert (offer.layout.direction, offer.layout.padding[3]) == ("column", 16)
    assert (offer.children[0].text, offer.children[0].style.font.family) == ("Sale", "Roboto")


def test_images_point_at_files_and_symbols_are_expanded():
    master = b.master("Row", (500, 0, 200, 40), [triangle("Play", 0, 10), label("Listen", 30, 10)])
    done = export([screen(*(b.instance(master, (20, y, 200, 40)) for y in (20, 80))), master])
    root = done.exported.result.boards[0].structure
    assert kinds(root) == [("container", ["graphic", "text"])] * 2
    assert {node.asset for node in root.walk() if node.kind == "graphic"} == set(done.exported.files)


def test_rules_and_outlined_borders_are_boxes_and_no_files():
    rule = b.path("Line", [(20, 30.5), (220, 30.5)], b.style(borders=[b.border(BLUE, 1)]), closed=False)
    edges = [
        b.rectangle("Edge", (20 + at, 60 + at, 200 - 2 * at, 40 - 2 * at), b.style(), radius=10 - at) for at in (0, 2)
    ]
    ring = b.combined("Border", edges, b.style(RED))
    done = export([screen(marked(rule), ring)])
    line, box = done.exported.result.boards[0].structure.children
    assert not done.assets
    assert (line.kind, line.box, line.background) == ("line", (20, 30, 220, 31), Solid((0, 0, 255)))
    assert (box.style.border, box.style.radius) == (Border(2, (255, 0, 0)), 10)


def test_a_faded_group_fades_its_boxes_once_and_its_images_not_again():
    group = b.group("Faded", [b.rectangle("Box", (20, 20, 80, 40), b.style(RED)), triangle("Play", 200, 20)])
    group["style"] = b.style(opacity=0.5)
    nodes = list(tree_of(group).walk())
    assert [node.background for node in nodes if node.name == "box"] == [Solid((255, 0, 0), 0.5)]
    assert all(node.style is None or node.style.opacity == 1 for node in nodes)


def test_a_stack_gives_its_layout():
    stack = {"_class": "MSImmutableFlexGroupLayout", "flexDirection": 0, "allGuttersGap": 10, "justifyContent": 2}
    boxes = [b.rectangle("Box", (x, 20, 40, 40), b.style(RED)) for x in (20, 70)]
    [row] = tree_of(b.group("Pair", boxes, groupLayout=stack)).children
    assert row.layout == Layout("row", 10, justify="end")


def test_covered_text_and_scraps_are_in_no_structure():
    cover = b.rectangle("Cover", (0, 0, 300, 60), b.style(WHITE))
    done = export([screen(label("Secret", 20, 20), cover, label("Shown", 20, 100)), label("Scrap", 900, 0)])
    assert [n.text for board in done.exported.result.boards for n in board.structure.walk() if n.text] == ["Shown"]


@pytest.mark.parametrize("only", ["json", "json,assets"])
def test_the_stored_result_has_the_structure(tmp_path, only):
    layers = [screen(b.bitmap("Beach", (0, 0, 200, 100), "images/a.png"), label("Hello", 20, 200))]
    (tmp_path / "in.sketch").write_bytes(b.sketch_file(layers, {"images/a.png": halves()}))
    result = uilm.merge(tmp_path / "in.sketch", tmp_path, method="classical", only=only)
    picture, text = json.loads((tmp_path / "in.json").read_bytes())["boards"][0]["structure"]["children"]
    assert (text["text"], picture["kind"]) == ("Hello", "picture")
    assert picture.get("asset") == (result.assets[0].files[0] if "assets" in only else None)
    assert uilm.read_result(tmp_path / "in.json") == result


def test_deep_and_crowded_boards_give_a_page_and_a_result_that_opens(tmp_path):
    rings = [b.rectangle("Ring", (at, at, 900 - 2 * at, 900 - 2 * at), b.style("#ff000080")) for at in range(0, 400, 2)]
    nest = label("Deep", 0, 0)
    for depth in range(90):
        style = b.style(borders=[b.border(RED)])
        nest = b.layer(
            "group", "Frame", (1, 1, 300 + 2 * depth, 30 + 2 * depth), style=style, layers=[nest], groupBehavior=1
        )
    boards = [b.artboard("#nomerge#", (0, 0, 900, 900), layers) for layers in (rings, [nest])]
    (tmp_path / "in.sketch").write_bytes(b.sketch_file(boards))
    result = uilm.merge(tmp_path / "in.sketch", tmp_path, method="classical", only="json")
    assert uilm.read_result(tmp_path / "in.json").boards[0] == result.boards[0] and not result.warnings
    assert ">Deep<" in uilm.code(tmp_path / "in.sketch", tmp_path, merge=False)[1].read_text("utf-8")


def test_a_border_over_its_label_holds_it():
    border = b.rectangle("Rectangle", (20, 20, 120, 40), b.style(borders=[b.border(BLUE, 1, 1)]))
    assert kinds(tree_of(b.text("Sign in", (20, 30, 120, 20), font=FONT, align=2) | {"textBehaviour": 1}, border)) == [
        ("button", ["text"])
    ]


def test_each_fill_that_blends_is_a_box_of_its_own():
    fills = [b.fill("#00000080"), b.fill(RED) | {"contextSettings": b.context(blend_mode=2)}]
    root = tree_of(b.rectangle("Tint", (0, 0, 200, 100), b.style(fills=fills)))
    boxes = [(node.background.colour, node.style.blend) for node in root.walk() if node.name == "tint" and node.style]
    assert boxes == [((0, 0, 0), None), ((255, 0, 0), "multiply")]


def test_a_scrim_of_a_photo_s_size_stays_above_it():
    photo, scrim = (
        b.bitmap("Beach", (0, 0, 200, 100), "a.png"),
        b.rectangle("Box", (0, 0, 200, 100), b.style("#00000080")),
    )
    [picture] = tree_of(photo, scrim, members={"a.png": halves()}).children
    assert (picture.style, picture.children[0].background) == (None, Solid((0, 0, 0), 0.502))
