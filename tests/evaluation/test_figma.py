from pathlib import Path

import numpy as np
import pytest

from tests.evaluation.labelled import bench, figures, write_json, write_lines
from tests.figma.fig_file import box, face, frame, group, screen, text, write_fig
from tests.figma.responses import response
from uilm.drafts import Renderer, read_draft
from uilm.evaluation.contenders import BASELINE
from uilm.evaluation.stripping import flatten

pytestmark = pytest.mark.usefixtures("no_plot")
LABELS = {"boards": {"1:1": {"groups": [{"layers": ["2:1", "2:2", "2:3"], "kind": "icon"}]}}}
TASKS = "drafts as saved", "drafts flattened"


def test_a_fig_file_is_scored_by_node_ids_in_every_task():
    Path("set/files").mkdir(parents=True)
    write_fig(screen(group("Face", (20, 20, 24, 24), face(0, 0))), path="set/files/app.fig")
    write_json("set/labels/app.json", LABELS)
    theirs = write_lines("p.jsonl", {"app/1_1.png": [("graphic", [20, 20, 44, 44])]})
    assert bench("set", "--predictions", theirs).exit_code == 0
    assert [figures(task, BASELINE)["f1"] for task in TASKS] == [1, 0]
    assert {figures(task, method)["recall_icon"] for task in TASKS for method in ("classical", "theirs")} == {1}
    assert figures("boards as screenshots", "theirs")["f1@0.9"] == 1


def test_tags_in_a_fig_file_are_labels_that_no_method_sees():
    bars = [box("bar", (x, 0, 40, 20)) for x in (0, 150)]
    write_fig(screen(group("#merge#face", (20, 20, 24, 24), face(0, 0)), group("#merge#", (0, 70, 190, 20), bars)))
    assert bench("design.fig").exit_code == 0
    assert [figures(TASKS[1], "classical")[name] for name in ("labelled", "recall")] == [2, 0.5]


@pytest.mark.parametrize("named", ["files", "files/app.json"])
def test_a_response_of_the_api_is_no_coco_file(named):
    write_json("files/app.json", response())
    write_json("labels/app.json", LABELS)
    assert bench(named, "--labels", "labels").exit_code == 0
    assert figures(TASKS[0], "classical")["f1"] == 1


def test_flattening_keeps_only_the_containers_that_the_picture_needs():
    needed = [
        frame("Plate", (60, 0, 30, 30), face(2, 2, 3), "eeeeee"),
        group("Dim", (0, 40, 24, 24), face(0, 0, 4), opacity=0.5),
    ]
    needed.append(frame("Crop", (30, 40, 12, 24), face(0, 0, 5)))
    inner = [frame("Face", (5, 5, 24, 24), face(0, 0)), *needed, text("Hi", (100, 0, 20, 10))]
    path = write_fig(screen(group("All", (10, 10, 120, 64), inner)))
    before, after = read_draft(path), flatten(read_draft(path))
    assert [layer.name for layer in after.boards[0].root.children] == [*["shape"] * 3, "frame", "group", "frame", "Hi"]
    np.testing.assert_array_equal(*(Renderer(draft).pixels(draft.boards[0]) for draft in (before, after)))
