import json
from pathlib import Path

import pytest
from faster_coco_eval import COCO

from tests.evaluation.labelled import CARD, ICON, bench, error_of, figures, uilm, write_coco
from uilm.detections import Detections

pytestmark = pytest.mark.usefixtures("no_plot")
IDS = "--coco-ids", "set/annotations.json"


def detect(*options):
    return uilm("detect", "set/images", "--method", "classical", *options)


def test_each_form_that_detect_writes_scores_as_the_method_itself():
    write_coco("set", names=("card", " Icon "))
    Path("lines").write_text(detect("--json", "--coco", "whole").stdout)
    detect("--coco", "results", *IDS)
    forms = ("lines", "whole", "results")
    assert bench("set", *(f"--predictions={form}={form}" for form in forms)).exit_code == 0
    own = figures("icons", "classical")
    del own["median_ms"]
    assert [figures("icons", form) for form in forms] == [own] * 3
    assert figures("icons", "results")["recall@0.5"] == 1


def test_coco_tools_read_both_files(monkeypatch):
    write_coco("set")
    monkeypatch.setattr("uilm.pipeline.detect", lambda *_, **__: Detections([ICON, CARD], ["graphic", "card"]))
    detect("--coco", "whole.json")
    detect("--coco", "results.json", *IDS)
    whole, results = COCO("whole.json"), COCO("set/annotations.json").loadRes("results.json")
    assert len(whole.anns) == len(results.anns) == 4
    assert whole.anns[1]["bbox"] == [40, 100, 24, 24]
    assert {(one["image_id"], one["category_id"]) for one in results.anns.values()} == {(7, 3), (7, 5), (8, 3), (8, 5)}


def test_min_score_reaches_the_detector(monkeypatch):
    write_coco("set")
    monkeypatch.setattr("uilm.pipeline.detect", lambda *_, min_score, **__: Detections([ICON], scores=min_score))
    assert detect("--json", "--min-score", 0.05).stdout.count('"score": 0.05') == 2


def test_an_unlisted_image_is_named_and_the_others_are_written():
    write_coco("set")
    Path("set/images/b.png").rename("set/images/new.png")
    assert "new.png" in error_of(detect("--coco", "results.json", *IDS))
    assert {one["image_id"] for one in json.loads(Path("results.json").read_bytes())} == {7}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (IDS, "--coco"),
        (("--min-score", 2), "from 0 to 1"),
        (("--coco", "set/annotations.json", *IDS), "overwrite an input"),
        (("--coco", "r.json", "--coco-ids", "set/images/b.png"), "not a COCO file"),
    ],
)
def test_a_bad_call_leaves_the_labels_alone(options, cause):
    labels = write_coco("set").read_bytes()
    assert cause in error_of(detect(*options))
    assert Path("set/annotations.json").read_bytes() == labels
