import inspect
import json
import subprocess
import sys

import numpy as np
import pytest

from tests.classical.matching import assert_same_boxes, best_ious
from uilm import Detections, InputError, classical
from uilm.structure import Solid
from uilm.table import Kind

ROUTINES = [
    routine
    for name in classical.__all__
    if name.startswith(("find_", "analyse_", "detect_", "flood_", "remove_", "describe_", "choose_", "cards_", "flat_"))
    if inspect.isfunction(routine := getattr(classical, name))
]


@pytest.fixture(scope="module")
def feed():
    return classical.sample_feed(scale=2)


@pytest.fixture(scope="module")
def screen(feed):
    return classical.analyse_screen(feed.image)


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_each_icon_is_one_graphic_and_no_text_is(scale):
    image, boxes = classical.sample_feed(scale=scale)
    assert_same_boxes(boxes["graphic"], classical.detect_elements(image).labelled("graphic").boxes, 0.7)


def test_text_and_pictures(feed, screen):
    assert_same_boxes(feed.boxes["text"], screen.elements.labelled("text").boxes, 0.6)
    assert_same_boxes(feed.boxes["picture"], screen.elements.labelled("picture").boxes, 0.85)


def test_graphics_name_their_rows_of_the_table(screen):
    assert len(min(screen.graphics, key=lambda graphic: graphic.box[0]).rows) == 3  # the bars of the menu
    for rows, box, _ in screen.graphics:
        pieces = screen.table.boxes[list(rows)]
        assert box == (*pieces[:, :2].min(axis=0), *pieces[:, 2:].max(axis=0))
        assert {screen.table.rows[row].kind for row in rows} == {Kind.PATH}


def test_merging_is_by_type_and_stable():
    bars = [(0, y, 20, y + 2) for y in (0, 6, 12)]
    fragments = Detections([*bars, (24, 2, 60, 13), (64, 2, 90, 13)], ["graphic"] * 3 + ["text"] * 2)
    merged = classical.merge_fragments(fragments)
    assert [(label, box) for label, box, _ in merged] == [("graphic", (0, 0, 20, 14)), ("text", (24, 2, 90, 13))]
    assert list(classical.merge_fragments(merged)) == list(merged)


def test_the_tree_reads_in_order(feed, screen):
    page = screen.structure
    assert (page.kind, page.background) == ("background", Solid((245, 245, 245)))
    head, first, second, *_, foot = page.children
    assert (head.background, [node.kind for node in head.children]) == (
        Solid((255, 214, 64)),
        ["graphic", "text", "graphic"],
    )
    assert (first.kind, first.background) == ("card", Solid((255, 255, 255)))
    assert [node.kind for node in first.children] == ["picture", "text", "text", "graphic"]
    assert (second.kind, second.box[1]) == ("card", first.box[1])
    assert [node.kind for node in foot.children].count("graphic") == 4
    assert_same_boxes(feed.boxes["partial"], [node.box for node in page.walk() if node.partial], 0.9)


@pytest.mark.parametrize("routine", ROUTINES, ids=lambda routine: routine.__name__)
def test_routines_take_read_only_views_and_any_size(routine, feed):
    random = np.random.default_rng(0)
    view = feed.image[:600:2, ::-2]
    view.flags.writeable = False
    assert repr(routine(view)).split(" at 0x")[0] == repr(routine(view.copy())).split(" at 0x")[0]
    for shape in [(1, 1), (1, 300), (300, 1), (9, 7), (70, 90)]:
        routine(random.integers(0, 256, (*shape, 3), np.uint8))
        routine(np.zeros((*shape, 3), np.uint8))
    with pytest.raises(InputError, match="uint8"):
        routine(np.zeros((9, 9), np.float32))


def test_a_blank_screen_is_only_its_background():
    screen = classical.analyse_screen(np.full((640, 360, 3), 7, np.uint8))
    assert (len(screen.detections), len(screen.table), screen.structure.children) == (0, 0, ())
    assert screen.structure.background == Solid((7, 7, 7))


def test_detecting_loads_nothing_heavy():
    script = (
        "import sys; from uilm import classical; classical.analyse_screen(classical.sample_feed().image).structure;"
        "print(sorted({'torch', 'onnxruntime', 'numba', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_real_feeds(real_data):
    from uilm.images import read_image

    folder = real_data / "screens" / "train"
    coco = json.loads((folder / "annotations.json").read_text("utf-8"))
    hits = []
    for entry in (entry for entry in coco["images"] if entry["labels"] != "public"):
        labels = [
            a for a in coco["annotations"] if (a["image_id"], a["category_id"], a["iscrowd"]) == (entry["id"], 1, 0)
        ]
        wanted = [(x, y, x + w, y + h) for x, y, w, h in (label["bbox"] for label in labels)]
        hits.extend(
            best_ious(wanted, classical.find_cards(read_image(folder / "images" / entry["file_name"])).boxes) >= 0.9
        )
    assert np.mean(hits) >= 0.8
