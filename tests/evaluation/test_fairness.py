"""Another detector is not marked down for its habits: its threshold, its numbering, or a class that it lacks."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.evaluation.labelled import (
    CARD,
    ICON,
    bench,
    figures,
    uilm,
    write_coco,
    write_json,
    write_lines,
    write_paired,
)
from uilm.boxes import as_boxes
from uilm.datasets import Ignored
from uilm.detections import Detections
from uilm.evaluation.coco import ScreenBoxes, coco_figures
from uilm.learned.settings import SHIPPED_WEIGHTS

pytestmark = pytest.mark.usefixtures("no_plot")
STRAY = [200, 200, 220, 220]


def write_results(*ids):
    """Perfect COCO results, with these category ids for the card and the icon."""
    rows = [
        {"image_id": image, "category_id": number, "bbox": [x0, y0, x1 - x0, y1 - y0], "score": 0.9}
        for image in (7, 8)
        for number, (x0, y0, x1, y1) in zip(ids, (CARD, ICON), strict=True)
    ]
    return f"theirs={write_json('r.json', rows)}"


def both_f1():
    return [figures(task, "theirs").get("f1@0.5") for task in ("cards", "icons")]


def test_a_tail_of_weak_guesses_costs_nothing_at_the_best_threshold():
    write_coco("set")
    rows = [("graphic", ICON, 0.8), ("graphic", STRAY, 0.001)]
    text = bench("set", "--predictions", write_lines("p.jsonl", dict.fromkeys(("feed_a.png", "b.png"), rows))).stdout
    found = figures("icons", "theirs")
    assert [found[name] for name in ("f1@0.5", "best_f1@0.5", "best_threshold@0.5", "mAP")] == [0.6667, 1, 0.8, 1]
    own, best = (line.split()[-1] for line in text.splitlines() if "icons, F1@0.5" in line)
    assert (own, best) == ("0.667", "1.000")


def test_one_threshold_serves_the_whole_set_and_equal_scores_stay_together():
    write_coco("set")
    first, second = [("graphic", ICON, 0.9), ("graphic", STRAY, 0.5)], [("graphic", ICON, 0.5)]
    bench("set", "--predictions", write_lines("p.jsonl", {"feed_a.png": first, "b.png": second}))
    assert figures("icons", "theirs")["best_f1@0.5"] == 0.8
    assert "best_threshold@0.5" not in figures("icons", "theirs")


def test_a_weak_box_inside_a_graphic_does_not_spoil_its_group_at_the_best_threshold():
    write_paired("set")
    houses = [("graphic", [x, 200, x + 20, 220], 0.9) for x in (100, 200)]
    rows = [*houses, ("graphic", [0, 399, 375, 452], 0.01), ("graphic", [100, 200, 120, 218.5], 0.02)]
    bench("set", "--predictions", write_lines("p.jsonl", {"home.png": rows}))
    found = figures("drafts flattened", "theirs")
    assert [found[name] for name in ("f1", "best_f1", "best_threshold", "mAP")] == [0.8, 1, 0.9, 1]


def test_uilms_map_and_best_threshold_come_from_its_weak_boxes_too(monkeypatch):
    def detect(image, *, min_score, **_):
        return Detections([ICON] if min_score else [], scores=0.1)

    write_coco("set")
    monkeypatch.setattr("uilm.pipeline.detect", detect)
    uilm("bench", "set", "--method", "learned", "--misses", 0, "-o", "out")
    found = figures("icons", "learned")
    assert [found[name] for name in ("f1@0.5", "best_f1@0.5", "best_threshold@0.5", "mAP")] == [0, 1, 0.1, 1]


def test_every_one_of_150_icons_counts_in_map():
    icons = as_boxes([[20 * place, 0, 20 * place + 16, 16] for place in range(150)])
    assert coco_figures([ScreenBoxes(icons, Detections(icons), Ignored().covers)])["mAP"] == pytest.approx(1)


def test_ids_from_zero_are_read_in_the_labels_order_and_that_is_said():
    write_coco("set")
    assert "0 as card, 1 as icon" in bench("set", "--predictions", write_results(0, 1)).stderr
    assert both_f1() == [1, 1]


def test_unknown_ids_are_named_and_can_be_mapped():
    write_coco("set")
    assert 'category "17" is no class' in bench("set", "--predictions", write_results(17, 5)).stderr
    assert both_f1() == [None, 1]
    assert "warning" not in bench("set", "--predictions", "theirs=r.json", "--category", "17=card").stderr
    assert both_f1() == [1, 1]


def test_boxes_that_all_miss_get_a_warning():
    write_coco("set")
    assert "no box of theirs hits a label" in bench("set", "--predictions", write_results(5, 3)).stderr


def test_spaces_and_case_in_a_category_do_not_matter():
    write_coco("set", names=(" Card ", "ICON "))
    rows = [(" card ", CARD), ("Icon", ICON)]
    bench("set", "--predictions", write_lines("p.jsonl", dict.fromkeys(("feed_a.png", "b.png"), rows)))
    assert both_f1() == [1, 1]


def test_a_class_that_a_detector_lacks_is_a_dash_and_one_that_it_missed_is_zero():
    write_coco("set")
    text = bench("set", "--predictions", write_lines("p.jsonl", {"b.png": [("graphic", ICON)]}), pictures=True).stdout
    assert figures("cards", "theirs") == {}
    assert {line.split()[-1] for line in text.splitlines() if "cards, F1" in line} == {"-"}
    bench("set", "--predictions", write_lines("p.jsonl", {"b.png": [("card", CARD)]}))
    assert both_f1() == [0, None]


def test_a_set_that_a_detector_was_not_run_on_is_a_dash():
    write_coco("data/a")
    write_paired("data/b")
    bench("data", "--predictions", write_lines("p.jsonl", {"b.png": [("graphic", ICON)]}))
    assert figures("icons", "theirs")["recall@0.5"] == 0.5
    assert figures("drafts as saved", "theirs") == {}


def test_categories_of_one_class_get_a_recall_each():
    write_coco("set", names=("logo", "icon"))
    bench("set", "--category", "logo=graphic", "--predictions", write_lines("p.jsonl", {"b.png": [("icon", ICON)]}))
    assert [figures("graphics", "theirs")[name] for name in ("recall_icon", "recall_logo")] == [0.5, 0]


def test_hashes_follow_the_contents_of_weights_data_and_predictions():
    def hashes(folder):
        bench(folder, "--predictions", write_results(3, 5))
        found = json.loads(Path("out/bench.json").read_bytes())["sha256"]
        return found["weights"]["detector"], found["predictions"]["theirs"], *found["data"].values()

    write_coco("set")
    first = hashes("set")
    assert first[:2] == tuple(
        hashlib.sha256(path.read_bytes()).hexdigest() for path in (SHIPPED_WEIGHTS, Path("r.json"))
    )
    assert hashes(Path("set").rename("moved")) == first
    with Path("moved/images/b.png").open("ab") as image:
        image.write(b"\0")
    assert hashes("moved")[2] != first[2]
