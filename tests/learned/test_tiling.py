import cv2
import numpy as np
import pytest

from uilm.classical.overlap import ious
from uilm.detections import Detections
from uilm.learned.tiling import detect_pyramid, detect_tiled


def white_boxes(pixels):
    """A network that finds every white rectangle, and so also each piece that a tile leaves of one."""
    assert pixels.shape[0] % 32 == pixels.shape[1] % 32 == 0
    assert pixels.shape[0] * pixels.shape[1] <= 3e6
    stats = cv2.connectedComponentsWithStats((pixels[..., 0] > 200).astype(np.uint8))[2][1:, :4]
    return Detections(np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:]]), scores=0.9)


def painted(width, height, boxes):
    pixels = np.zeros((height, width, 3), np.uint8)
    for x0, y0, x1, y1 in boxes:
        pixels[y0:y1, x0:x1] = 255
    return pixels


@pytest.mark.parametrize("side", [9, 60, 410])
@pytest.mark.parametrize(("width", "height"), [(430, 9003), (4001, 500), (2600, 2300)])
def test_every_box_is_found_once_and_whole(width, height, side):
    step = side + 31
    boxes = [[x, y, x + side, y + side] for x in range(3, width - side, step) for y in range(5, height - side, step)]
    boxes = boxes[:: len(boxes) // 600 + 1]
    found = detect_tiled(white_boxes, painted(width, height, boxes))
    assert sorted(found.boxes.tolist()) == sorted(boxes)


@pytest.mark.parametrize("box", [[20, 700, 360, 2900], [20, 900, 360, 1600], [0, 0, 384, 4000]])
@pytest.mark.parametrize("pictures", [1, 2])  # two under feature fusion
def test_a_box_larger_than_the_overlap_is_found_whole(box, pictures):
    found = detect_tiled(white_boxes, np.tile(painted(2000, 4001, [box]), pictures))
    assert len(found) == 1
    assert ious(found.boxes, box)[0, 0] > 0.97


def test_what_shows_only_at_half_the_size_is_not_reported():
    pixels = painted(2000, 4000, [[20, 100, 360, 1900]])
    pixels[2400:3200:2, 20:360], pixels[2401:3200:2, 20:360] = 255, 190  # thin stripes that blur into one white box
    found = detect_tiled(white_boxes, pixels)
    assert found.boxes[found.boxes[:, 3] - found.boxes[:, 1] > 1].tolist() == [[20, 100, 360, 1900]]


def test_a_phone_screen_takes_one_pass():
    shapes = []
    detect_tiled(lambda pixels: shapes.append(pixels.shape) or Detections(), painted(384, 830, []))
    assert shapes == [(832, 384, 3)]


def test_boxes_end_at_the_image_and_not_in_its_padding():
    found = detect_tiled(lambda _: Detections([[30, 5, 60, 20], [50, 5, 60, 20]]), painted(40, 30, []))
    assert found.boxes.tolist() == [[30, 5, 40, 20]]


def test_a_card_and_a_graphic_may_share_a_box():
    both = Detections([[0, 0, 30, 30]] * 3, ["card", "graphic", "graphic"], [0.7, 0.8, 0.9])
    found = detect_tiled(lambda _: both, painted(64, 64, []))
    assert [(one.label, one.score) for one in found] == [("graphic", 0.9), ("card", 0.7)]


@pytest.mark.parametrize("levels", [1, 3])
def test_blank_stretches_cost_nothing_and_move_no_box(levels):
    boxes, searched = [[0, 0, 30, 30], [700, 50, 1400, 900], [3000, 2100, 3840, 2160]], []
    found = detect_pyramid(
        lambda pixels: searched.append(pixels.size) or white_boxes(pixels), painted(3840, 2160, boxes), levels=levels
    )
    assert sorted(found.boxes.tolist()) == boxes
    assert sum(searched) < 0.02 * 3840 * 2160 * 3


def test_a_crowded_page_is_not_cut_short_by_the_networks_limit():
    boxes = [[x, y, x + 20, y + 20] for x in range(9, 1400, 60) for y in range(9, 1700, 70)]
    assert len(detect_tiled(lambda pixels: white_boxes(pixels)[:300], painted(1440, 1800, boxes))) == len(boxes)
