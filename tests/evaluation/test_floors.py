"""The default method stays well clear of broken. These floors lie far under the measured figures, on small samples."""

from pathlib import Path

import pytest

from uilm.evaluation.cases import Task
from uilm.evaluation.contenders import Contenders
from uilm.evaluation.report import sections_of
from uilm.evaluation.sets import SetFinder
from uilm.methods import DEFAULT_METHOD

SAVED, FLATTENED = (Task.SAVED, "f1"), (Task.FLATTENED, "f1")
DRAWN, CARDS = (Task.DRAWN, "f1@0.5"), (Task.CARDS, "f1@0.5")


def shortfalls(inputs, floors):
    contenders = Contenders([DEFAULT_METHOD])
    sections = sections_of("", [case for one in inputs for case in one.cases(contenders)], with_map=False)
    rows = {section.task: section.rows[DEFAULT_METHOD] for section in sections}
    found = {(task, key): rows[task][key].value for task, key in floors}
    return {measure: value for measure, value in found.items() if value < floors[measure]}


def test_on_generated_drafts():
    floors = {SAVED: 0.6, FLATTENED: 0.6, DRAWN: 0.5}
    assert shortfalls(SetFinder().generated(Path(), 4).inputs, floors) == {}


@pytest.mark.parametrize(
    ("folder", "count", "floors"),
    [
        ("drafts/dev", 8, {SAVED: 0.6, FLATTENED: 0.6, DRAWN: 0.4}),
        ("figma", 2, {SAVED: 0.5, FLATTENED: 0.5}),
    ],
)
def test_on_the_smallest_real_drafts(real_data, folder, count, floors):
    [labelled] = SetFinder().named([real_data / folder])
    assert shortfalls(sorted(labelled.inputs, key=lambda one: one.path.stat().st_size)[:count], floors) == {}


@pytest.mark.parametrize(
    ("folder", "step", "floors"),
    [
        ("screens/dev", 6, {CARDS: 0.65, (Task.ICONS, "f1@0.5"): 0.7}),
        ("pages", 12, {(Task.GRAPHICS, "f1@0.5"): 0.55, (Task.TEXT, "f1"): 0.8}),
    ],
)
def test_on_some_real_screenshots(real_data, folder, step, floors):
    [labelled] = SetFinder().named([real_data / folder])
    assert shortfalls(labelled.inputs[::step], floors) == {}
