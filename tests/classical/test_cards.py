import cv2
import numpy as np
import pytest

from tests.classical.matching import assert_same_boxes, best_ious
from uilm import classical
from uilm.classical import ARTICLE, FeedStyle, sample_feed

STYLES = {
    "plain": FeedStyle(),
    "three levels": FeedStyle(page=(252, 252, 252)),
    "soft shadow": FeedStyle(page=(255, 255, 255), shadow=0.15, gutter=14, margin=14),
    "border": FeedStyle(page=(255, 255, 255), border=(225, 225, 225), padding=8),
    "narrow gutters": FeedStyle(gutter=4, margin=4, radius=4),
    "touching": FeedStyle(page=(230, 230, 230), gutter=0, radius=12, columns=1),
    "dark": FeedStyle(page=(18, 18, 18), card=(30, 30, 30), ink=(230, 230, 230)),
}


@pytest.mark.parametrize("name", STYLES)
def test_whole_cards_are_found_and_cut_ones_left_out(name):
    image, boxes = sample_feed(STYLES[name], scale=2)
    assert_same_boxes(boxes["card"], classical.find_cards(image).boxes, 0.95)


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_boxes_are_tight_at_every_scale(scale):
    image, boxes = sample_feed(scale=scale)
    assert np.abs(np.sort(classical.find_cards(image).boxes, axis=0) - np.sort(boxes["card"], axis=0)).max() <= 1


@pytest.mark.parametrize("scale", [1, 2])
def test_desktop(scale):
    image, boxes = sample_feed(FeedStyle(columns=5, gutter=24, margin=40), size=(1280, 720), scale=scale)
    assert classical.screen_scale(image) == scale
    assert_same_boxes(boxes["card"], classical.find_cards(image).boxes, 0.95)


def test_jpeg_noise():
    image, boxes = sample_feed(scale=2)
    noisy = cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 70])[1], cv2.IMREAD_COLOR)
    assert_same_boxes(boxes["card"], classical.find_cards(noisy).boxes, 0.95)


def test_a_frame_around_the_capture_is_no_card():
    image, boxes = sample_feed(scale=2)
    framed = np.pad(image, ((12, 12), (12, 12), (0, 0)), constant_values=200)
    assert best_ious(np.add(boxes["card"], 12), classical.find_cards(framed).boxes).min() > 0.95


def test_a_scrolling_capture():
    image, boxes = sample_feed(size=(375, 1389), scale=2.88)
    found = classical.find_cards(np.tile(image, (5, 1, 1)))
    wanted = np.concatenate([np.add(boxes["card"], (0, 4000 * n, 0, 4000 * n)) for n in range(5)])
    assert image.shape == (4000, 1080, 3)
    assert (best_ious(wanted, found.boxes) > 0.95).mean() > 0.95


def test_the_preset_is_the_articles():
    assert classical.CardRecipe(10.0, (10, 10), (20, 80), 3, 10_000, 0.01) == ARTICLE
    assert ARTICLE.for_width(1500).min_area == 40_000


def test_the_recipe_keeps_large_rectangles_and_trims_their_burrs():
    image = np.full((500, 400, 3), 230, np.uint8)
    image[30:230, 30:250] = image[300:340, 30:70] = 40
    image[120:122, 250:256] = 40
    cv2.circle(image, (260, 370), 90, (40, 40, 40), cv2.FILLED)
    contours = classical.outer_contours(
        classical.dilate_edges(classical.canny_edges(classical.enhance_contrast(image)))
    )
    assert (len(contours), len(classical.large_contours(contours))) == (3, 2)
    assert classical.cards_by_contour(image).boxes == pytest.approx(np.array([[30, 30, 250, 230]]), abs=2)


def test_the_default_finds_cards_that_the_recipe_misses():
    image, boxes = sample_feed(STYLES["three levels"])
    recipe = classical.cards_by_contour(image, ARTICLE.for_width(375))
    assert (best_ious(boxes["card"], recipe.boxes) > 0.9).sum() < len(boxes["card"])
    assert_same_boxes(boxes["card"], classical.find_cards(image).boxes, 0.95)


def test_a_ruled_grid_is_not_searched_for_every_rectangle_in_it():
    image = np.full((900, 1200, 3), 255, np.uint8)
    image[::30] = image[:, ::30] = 200
    assert len(classical.analyse_screen(image, scale=1).rectangles) < 10_000  # of 340,000
