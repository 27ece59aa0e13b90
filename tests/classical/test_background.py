import sys

import cv2
import numpy as np
import pytest

from tests.classical.matching import assert_same_boxes
from uilm import classical
from uilm.errors import SetupError
from uilm.structure import Gradient, Solid

LIGHT, DARK = (250, 210, 120), (90, 40, 130)


@pytest.fixture(scope="module")
def overlays():
    return classical.sample_overlays()


def ramp(turns=0):
    return np.rot90(np.repeat(np.linspace(LIGHT, DARK, 240).round().astype(np.uint8)[:, None], 200, axis=1), turns)


@pytest.mark.parametrize(("template", "weight", "marked"), [("simple", 4, 5), ("extended", 8, 9)])
def test_templates(template, weight, marked):
    image = np.zeros((7, 7, 3), np.uint8)
    image[3, 3, 1] = 20
    assert classical.laplacian(image, template=template)[3, 3] == 20 * weight
    assert (~classical.flat_mask(image, template=template)).sum() == marked
    assert classical.flat_mask(ramp(), template=template).all()


@pytest.mark.parametrize(
    ("turns", "direction"), [*enumerate(["top-to-bottom", "left-to-right", "bottom-to-top", "right-to-left"])]
)
def test_a_gradient_is_described_despite_a_panel_on_it(turns, direction):
    image = ramp(turns).copy()
    image[40:130, 30:150] = 255
    found = classical.describe_background(image)
    assert found.direction == direction
    assert np.abs(np.subtract([found.start, found.end], [LIGHT, DARK])).max() <= 2


def test_a_slanted_gradient_keeps_its_angle():
    found = classical.describe_background(
        classical.paint_background(Gradient("left-to-right", LIGHT, DARK, 120), (300, 200))
    )
    assert (found.direction, found.angle) == ("left-to-right", 120)
    assert np.abs(np.subtract([found.start, found.end], [LIGHT, DARK])).max() <= 2


def test_two_flat_colours_are_no_gradient_and_a_photo_is_neither():
    image = np.full((200, 200, 3), 245, np.uint8)
    image[:80] = 255
    assert classical.describe_background(image) == Solid((245, 245, 245))
    assert classical.describe_background(classical.sample_texture()[0]) is None


@pytest.mark.parametrize("turns", range(4))
def test_flood_fill_takes_the_whole_gradient_and_nothing_else(turns):
    image, shapes = ramp(turns).copy(), np.zeros(ramp(turns).shape[:2], bool)
    shapes[20:60, 30:90] = shapes[120:140, :] = True  # the bar parts the ground in two
    image[shapes] = (0, 160, 90)
    assert np.array_equal(classical.flood_background(image), ~shapes)
    assert (classical.remove_background(image, fill=(1, 2, 3))[~shapes] == (1, 2, 3)).all()


def test_one_seed_fills_only_its_range():
    assert 0.04 < classical.flood_background(ramp(), [(100, 120)], tolerance=10).mean() < 0.15
    with pytest.raises(ValueError, match="outside"):
        classical.flood_background(ramp(), [(200, 0)])


def test_slicing_cuts_rows_and_columns_in_turn():
    boxes = [[5, 5, 30, 60], [50, 5, 90, 20], [50, 40, 70, 60], [5, 80, 90, 90]]
    mask = np.zeros((100, 100), bool)
    for x0, y0, x1, y1 in boxes:
        mask[y0:y1, x0:x1] = True
    assert classical.slice_elements(mask).boxes.tolist() == boxes
    assert not len(classical.slice_elements(np.zeros((9, 9), bool)))


def test_hough_finds_the_circle_and_the_panels_top(overlays):
    assert classical.find_circles(overlays.image) == pytest.approx(np.array([[187, 140, 50]]), abs=1.5)
    lines = classical.find_lines(overlays.image)
    assert ((np.abs(lines[:, 1::2] - 230).max(axis=1) <= 2) & (np.ptp(lines[:, ::2], axis=1) > 250)).any()


def test_contours_must_be_symmetric():
    image = np.full((200, 300, 3), 240, np.uint8)
    image[20:90, 20:120] = 60
    cv2.fillPoly(image, [np.array([(150, 180), (280, 180), (215, 60)])], (60, 60, 60))
    assert_same_boxes([(20, 20, 120, 90)], classical.find_symmetric_contours(image).boxes, 0.95)


def test_a_line_across_the_screen_makes_a_bar():
    image = np.full((400, 200, 3), 240, np.uint8)
    image[:50] = (20, 90, 200)
    (bar,) = classical.analyse_background(image, scale=1).children
    assert (bar.box, bar.background) == ((0, 0, 200, 50), Solid((20, 90, 200)))


@pytest.mark.parametrize("scale", [1, 2])
def test_the_tree_of_regions(scale):
    image, boxes = classical.sample_overlays(scale=scale)
    page = classical.analyse_background(image)
    circle, panel = page.children
    (button,) = panel.children
    for region, name in ((circle, "circle"), (panel, "panel"), (button, "button")):
        assert region.box == pytest.approx(boxes[name][0], abs=2)
    assert (circle.shape, circle.background) == ("circle", Solid((255, 150, 40)))
    assert (panel.shape, panel.background) == ("rectangle", Solid((255, 255, 255)))
    for region, direction, ends in (
        (page, "top-to-bottom", [(120, 200, 255), (40, 60, 170)]),
        (button, "left-to-right", [(255, 170, 90), (220, 40, 90)]),
    ):
        assert region.background.direction == direction
        assert np.abs(np.subtract([region.background.start, region.background.end], ends)).max() <= 3
    elements = np.concatenate([region.elements.boxes for region in page.walk()])
    assert_same_boxes(boxes["graphic"] + boxes["text"], elements, 0.7)


@pytest.mark.parametrize("seed", range(3))
def test_the_crf_beats_the_plain_box_on_a_textured_ground(seed):
    pytest.importorskip("pydensecrf")
    image, star = classical.sample_texture(seed=seed)
    x, y, width, height = cv2.boundingRect(star.view(np.uint8))
    mask = classical.segment_box(image, (x, y, x + width, y + height))
    assert star.sum() / (width * height) < 0.5
    assert (mask & star).sum() / (mask | star).sum() > 0.85


def test_without_the_extra_the_crf_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydensecrf.densecrf", None)
    with pytest.raises(SetupError, match=r"uilm\[crf\]"):
        classical.segment_box(classical.sample_texture()[0], (50, 30, 190, 165))


def test_the_crf_keeps_a_white_thing_and_drops_the_disc_behind_it():
    pytest.importorskip("pydensecrf")
    image = cv2.circle(np.full((300, 400, 3), 255, np.uint8), (200, 150), 110, (250, 225, 215), -1)
    image[120:190, 60:340] = np.random.default_rng(0).integers(235, 256, (70, 280, 1))
    mask = classical.segment_box(image, (55, 35, 345, 265))
    assert mask[125:185, 65:335].all()
    assert not mask[:110].any()
