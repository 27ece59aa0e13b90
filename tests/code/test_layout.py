import random

from uilm.boxes import grown, overlaps
from uilm.layout import arrange
from uilm.structure import Layout, Node


def at(kind, x, y, width, height, *children, **fields):
    return Node(kind, (x, y, x + width, y + height), children=children, **fields)


def kinds(node):
    return [kinds(child) if child.children else child.kind for child in node.children]


def test_a_list_is_a_column_of_rows_although_its_widest_gap_runs_down():
    cells = [
        cell
        for y in (16, 56, 96)
        for cell in (at("graphic", 16, y, 24, 24), at("text", 48, y + 4, 90, 16), at("graphic", 280, y, 24, 24))
    ]
    page = arrange(at("background", 0, 0, 320, 136, *cells))
    assert page.layout == Layout("column", 16, (16, 16, 16, 16), "stretch")
    assert kinds(page) == [[["graphic", "text"], "graphic"]] * 3
    assert page.children[0].layout.justify == "space-between"
    assert page.children[0].children[0].layout == Layout("row", 8, align="center")


def test_a_tab_bar_is_a_row_of_columns():
    tabs = [tab for x in (20, 120, 220) for tab in (at("graphic", x + 8, 4, 24, 24), at("text", x, 32, 40, 12))]
    bar = arrange(at("container", 0, 0, 280, 48, *tabs))
    assert (bar.layout.direction, kinds(bar)) == ("row", [["graphic", "text"]] * 3)


def test_labels_stay_with_their_fields():
    form = [part for y in (0, 90) for part in (at("text", 0, y, 60, 16), at("input", 0, y + 22, 200, 40))]
    assert kinds(arrange(at("container", 0, 0, 200, 152, *form))) == [["text", "input"]] * 2


def test_a_backdrop_and_a_badge_are_pinned_on_their_own_sides_of_the_flow():
    things = at("picture", 0, 0, 100, 70), at("graphic", 10, 10, 40, 40), at("text", 10, 60, 60, 20)
    page = arrange(at("card", 0, 0, 100, 90, *things, at("container", 42, 4, 14, 14)))
    assert [(node.kind, node.pinned) for node in page.walk() if not node.children] == [
        ("picture", True),
        ("graphic", False),
        ("container", True),
        ("text", False),
    ]


def test_a_stated_layout_stays_only_where_the_boxes_follow_it():
    stated = Layout("row", 10, justify="end")
    level = at("container", 0, 0, 90, 20, at("text", 70, 0, 20, 20), at("graphic", 40, 0, 20, 20), layout=stated)
    assert (arrange(level).layout, kinds(arrange(level))) == (stated, ["graphic", "text"])
    stacked = at("container", 0, 0, 20, 50, at("text", 0, 0, 20, 20), at("graphic", 0, 30, 20, 20), layout=stated)
    assert arrange(stacked).layout.direction == "column"


def test_any_boxes_all_stay_and_paint_in_their_order():
    rng = random.Random(1)
    for _ in range(200):
        boxes = [
            at(
                "picture",
                rng.randrange(-20, 300),
                rng.randrange(300),
                rng.randrange(4, 90),
                rng.randrange(4, 90),
                name=n,
            )
            for n in range(rng.randrange(1, 25))
        ]
        order = [node for node in arrange(at("background", 0, 0, 400, 400, *boxes)).walk() if node.kind == "picture"]
        assert sorted(node.name for node in order) == list(range(len(boxes)))
        for place, lower in enumerate(order):
            assert all(lower.name < up.name for up in order[place + 1 :] if overlaps(grown(lower.box, -1.1), up.box))
