"""Reviewing a screenshot's boxes, applying that, and training on it."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.review.drafts import run, stored
from uilm.drafts import Renderer, read_draft
from uilm.images import encode_png, read_image
from uilm.output import read_result
from uilm.training.data import validation_images

ROOT = Path(__file__).parents[2]
MENU, CART, CARD = (60, 134), (688, 134), (200, 1110)  # points on examples/screenshot.png


@pytest.fixture(scope="module")
def merged_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shot")
    shutil.copy(ROOT / "examples/screenshot.png", folder / "shot.png")
    assert run("merge", folder / "shot.png", "-o", folder / "out", "--method", "classical").exit_code == 0
    return folder


@pytest.fixture
def shot(merged_once, tmp_path):
    return shutil.copytree(merged_once, tmp_path / "work") / "shot.png"


def holds(box, point):
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def boxes_at(result, kind, point):
    return [node.box for node in result.boards[0].structure.walk() if node.kind == kind and holds(node.box, point)]


def assets_at(result, point):
    return [asset for asset in result.assets if any(holds(place.box, point) for place in asset.placements)]


def edited(shot, **changes):
    """Write a review that changes the graphics at these points."""
    result = stored(shot.parent / "out/shot.json")
    for point, fields in changes.values():
        next(entry for entry in result["components"] if holds(entry["box"], point)).update(fields)
    shot.with_name("reviewed.json").write_text(json.dumps(result))
    return shot.with_name("reviewed.json")


def test_rejected_boxes_leave_the_saved_result_and_the_outputs(shot, visit):
    before = read_result(shot.parent / "out/shot.json")
    [menu] = assets_at(before, MENU)
    page = visit(shot.parent / "out/shot.html")
    assert page.locator(".outline[data-element=card]").count() >= 2
    for point in (MENU, CARD):
        page.press("Escape")
        page.click_at(*point)
        page.press("r")
    saved = read_result(page.save())
    assert page.run_command().exit_code == 0
    for result in (saved, read_result(shot.parent / "out/shot.json")):
        assert not (boxes_at(result, "graphic", MENU) or boxes_at(result, "card", CARD) or assets_at(result, MENU))
        assert len(result.components) == len(before.components) - 1
        assert boxes_at(result, "text", (140, 1045))
    assert not (shot.parent / "out/shot.assets" / menu.files[0]).exists()


def test_boxes_are_drawn_moved_resized_and_retyped(shot, visit):
    [(x0, y0, x1, y1)] = boxes_at(read_result(shot.parent / "out/shot.json"), "graphic", CART)
    page = visit(shot.parent / "out/shot.html")
    page.click_at(*CART)
    page.drag(*CART, CART[0] - 20, CART[1])
    assert float(page.input_value("#box-x")) == pytest.approx(x0 - 20, abs=3)
    handle = x1 - 20 + 10  # it lies just outside the right edge
    page.drag(handle, CART[1], handle + 30, CART[1])
    page.select_option("#new-element", "button")
    page.drag(260, 100, 490, 165)
    page.fill("#box-x", "250")
    page.press("Enter")
    page.select_option("#element", "picture")
    page.fill("#name", "wordmark")
    saved = read_result(page.save())
    assert page.run_command().exit_code == 0
    applied = read_result(shot.parent / "out/shot.json")
    for result in (saved, applied):
        assert boxes_at(result, "graphic", CART) == [pytest.approx((x0 - 20, y0, x1 + 10, y1), abs=5)]
        assert boxes_at(result, "picture", (375, 130)) == [pytest.approx((250, 100, 480, 165), abs=3)]
        assert not boxes_at(result, "button", (375, 130))
    assert assets_at(applied, CART)
    assert assets_at(applied, (375, 130))[0].name.startswith("wordmark")
    page.reload()
    assert page.run_command().exit_code == 0
    assert read_result(shot.parent / "out/shot.json").boards == applied.boards


def move_down(shot):
    image = read_image(shot)
    shot.write_bytes(encode_png(np.concatenate([image[:1].repeat(60, axis=0), image[:-60]])))


def test_the_browser_leaves_no_accepted_box_where_nothing_is_any_more(shot, visit):
    page = visit(shot.parent / "out/shot.html")
    page.click_at(*CART)
    page.press("a")
    move_down(shot)
    run("merge", shot, "-o", shot.parent / "out", "--method", "classical", "--only", "html")
    page.reload()
    assert page.text_content("#unfit") == "1 decision no longer fits"
    assert not boxes_at(read_result(page.save()), "graphic", CART)


def test_decisions_follow_their_graphics_on_a_changed_screenshot(shot):
    review = edited(shot, menu=(MENU, {"status": "rejected"}), cart=(CART, {"name": "cart"}))
    move_down(shot)
    done = run("merge", shot, "-o", shot.parent / "out", "--method", "classical", "--decisions", review)
    assert done.exit_code == 0, done.output
    result = read_result(shot.parent / "out/shot.json")
    assert not boxes_at(result, "graphic", (MENU[0], MENU[1] + 60))
    assert assets_at(result, (CART[0], CART[1] + 60))[0].name.startswith("cart")


def test_a_review_in_format_1_still_applies(tmp_path):
    result = stored(ROOT / "tests/merge/stored/format-1-screenshot.json")
    menu = next(entry for entry in result["components"] if holds(entry["box"], MENU))
    result["components"].remove(menu)
    result["declined"].append(menu | {"status": "rejected"})
    (tmp_path / "reviewed.json").write_text(json.dumps(result))
    assert run("apply", ROOT / "examples/screenshot.png", tmp_path / "reviewed.json", "-o", tmp_path).exit_code == 0
    after = read_result(tmp_path / "screenshot.json")
    assert len(after.components) == len(result["components"])
    assert not (boxes_at(after, "graphic", MENU) or assets_at(after, MENU))
    assert boxes_at(after, "card", CARD)


@pytest.mark.parametrize("inputs", [["reviewed.json"], ["out"], ["out/shot.json"]])
def test_the_corrected_result_is_training_data(shot, inputs):
    review = edited(shot, menu=(MENU, {"status": "rejected"}))
    assert run("apply", shot, review, "-o", shot.parent / "out").exit_code == 0
    result, folder = read_result(shot.parent / "out/shot.json"), shot.parent / "set"
    done = run("dataset", *(shot.parent / name for name in inputs), "-o", folder, "--val-share", "0")
    assert done.exit_code == 0, done.output
    [sample] = validation_images([folder], split="train")
    assert (sample.classes == 0).sum() == len(result.components)
    assert (sample.classes == 1).sum() >= 2


def test_a_list_of_layers_is_edited_as_a_draft_is(draft, tmp_path, visit):
    source = read_draft(draft)
    (tmp_path / "shot.png").write_bytes(encode_png(Renderer(source).pixels(source.boards[0], scale=2)))
    boxes = {"a": [20, 20, 40, 40], "b": [20, 20, 40, 38], "c": [20, 200, 140, 290], "d": [200, 200, 320, 290]}
    layers = [{"id": name, "type": "path" if name < "c" else "rectangle", "box": box} for name, box in boxes.items()]
    (tmp_path / "layers.json").write_text(json.dumps({"width": 375, "layers": layers}))
    run(
        "merge",
        tmp_path / "shot.png",
        "-o",
        tmp_path / "out",
        "--method",
        "classical",
        "--layers",
        tmp_path / "layers.json",
    )
    page = visit(tmp_path / "out/shot.html")
    page.press("r")
    page.drag(10, 190, 340, 300)
    page.press("g")
    assert page.run_command().exit_code == 0
    assert [[layer.id for layer in entry.layers] for entry in read_result(tmp_path / "out/shot.json").components] == [
        ["c", "d"]
    ]
