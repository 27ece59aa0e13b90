from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.evaluation.labelled import bench, error_of, figures, write_json, write_lines
from uilm.boxes import as_boxes
from uilm.datasets import Ignored
from uilm.datasets.pages.capture import sites_in
from uilm.detections import Detections
from uilm.evaluation.cases import Case, Task
from uilm.evaluation.matching import Answer, text_case

pytestmark = pytest.mark.usefixtures("no_plot")
GLYPH, PLATE, ART = [40, 40, 80, 80], [20, 20, 100, 100], [200, 20, 400, 180]
CARD, PANEL, PHOTO = [20, 220, 380, 400], [420, 220, 780, 400], [500, 20, 700, 180]
LINES = [[40, 420, 140, 440], [150, 420, 250, 440]]


def write_captures():
    """One page at 2x. Its layers are an icon on a plate, a drawing, one shape on a plate, and a free SVG."""
    pixels = np.full((600, 800, 3), 255, np.uint8)
    pixels[40:80, 40:80], pixels[50:70, 50:70], pixels[220:400, 20:380] = 0, 255, 200
    Path("captures/images").mkdir(parents=True)
    Image.fromarray(pixels).save("captures/images/a.png")
    boxes = {"plate": [10, 10, 50, 50], "a1": [20, 20, 40, 40], "a2": [25, 25, 35, 35]}
    boxes |= {"b1": [100, 10, 200, 90], "b2": [120, 20, 160, 60], "disc": [10, 250, 40, 280], "c1": [15, 255, 35, 275]}
    boxes |= {"f1": [300, 250, 320, 270], "f2": [305, 255, 315, 265]}
    layers = [{"id": name, "type": "path", "box": box} for name, box in boxes.items()]
    write_json("captures/layers/a.json", {"width": 400, "layers": layers})
    groups = [{"layers": ["a1", "a2"], "plate": "plate"}, {"layers": ["b1", "b2"]}]
    groups += [{"layers": ["c1"], "plate": "disc"}, {"layers": ["f1", "f2"], "free": True}]
    capture = {"file": "a.png", "site": "o/s", "scale": 2, "graphic": [{"box": GLYPH, "or": PLATE}, {"box": ART}]}
    capture |= {"picture": [{"box": PHOTO}], "card": [{"box": CARD}], "text": [{"box": box} for box in LINES]}
    capture |= {"framed": [PANEL], "free": [[600, 500, 616, 540], [616, 500, 632, 540]], "groups": groups}
    write_json("captures/truth.json", [capture])


def score(*rows):
    write_captures()
    assert bench("captures", "--predictions", write_lines("p.jsonl", {"a.png": rows}), pictures=True).exit_code == 0


def test_graphics_count_with_their_plate_by_kind_and_free_regions_add_up():
    score(("graphic", PLATE), ("graphic", [600, 500, 640, 540]), ("graphic", [700, 500, 740, 540]))
    found = figures("graphics", "theirs")
    assert [found[name] for name in ("precision@0.5", "recall_icon", "recall_art")] == [0.5, 1, 0]
    assert figures("graphics", "classical")["recall_icon"] == 1


def test_cards_pictures_and_text_have_rules_of_their_own():
    cards = [("card", CARD), ("card", PANEL), ("card", [430, 230, 600, 300])]  # a part of a framed box is not free
    pictures = [("picture", [500, 20, 700, 130]), ("picture", ART)]
    score(*cards, *pictures, ("text", [40, 420, 250, 440]), ("text", [510, 30, 560, 50]), ("text", [0, 560, 90, 580]))
    assert [figures("cards", "theirs")[name] for name in ("precision@0.9", "recall@0.9")] == [0.5, 1]
    assert [figures("pictures", "theirs")[name] for name in ("f1@0.5", "f1@0.75")] == [1, 0]
    assert [figures("text", "theirs")[name] for name in ("precision", "recall", "f1")] == [0.5, 1, 0.6667]
    assert figures("graphics", "theirs") == figures("layer lists", "theirs") == {}


def test_layer_lists_are_merged_from_boxes_in_pixels():
    score(*(("graphic", box) for box in (PLATE, [20, 500, 80, 560], [600, 500, 640, 540])))
    assert [figures("layer lists", "theirs")[name] for name in ("labelled", "precision", "recall")] == [2, 1, 0.5]
    assert figures("layer lists", "classical")["recall"] > 0


def test_a_line_is_read_but_for_spaces_and_case_however_it_is_split():
    strings = [((95, 420, 140, 440), "NOW"), ((40, 420, 90, 440), "Pay "), ((150, 420, 250, 440), "Cance1")]
    answer = Answer("x", Detections(), Detections(), ["text"], strings=strings)
    blank = Case(Task.TEXT, "", "", (800, 600), Ignored().covers, None)
    case = text_case(blank, as_boxes([*LINES, ART]), ["Pay now", "Cancel", None], blank.is_free, [answer])
    assert [case.attempts["x"].verdict.counts[name] for name in ("strings", "read")] == [2, 1]


def test_other_json_by_that_name_is_refused():
    write_json("captures/truth.json", [{"file": "a.png"}])
    assert "not the labels of captured pages" in error_of(bench("captures"))


def test_the_measuring_sites_can_be_captured_and_none_is_trained_on():
    root = Path(__file__).parents[2]
    measuring = {site.name for site in sites_in(Path("sites"), root / "benchmarks" / "measuring_sites.json")}
    assert len(measuring) == 8
    listed = "".join(path.read_text("utf-8") for path in root.glob("labels/*sites*.json"))
    assert [name for name in measuring if f'"{name}"' in listed] == []
