import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.classical.matching import assert_same_boxes
from uilm.classical import sample_feed
from uilm.cli import app
from uilm.images import encode_png, read_image


@pytest.fixture(scope="module")
def feed():
    return sample_feed()


@pytest.fixture(autouse=True)
def shot(feed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("首页.PNG").write_bytes(encode_png(feed.image))


def detect(*arguments):
    return CliRunner().invoke(app, ["detect", "--method", "classical", *arguments])


def test_the_table_is_the_default_and_nothing_is_written(feed):
    lines = detect("首页.PNG").stdout.splitlines()
    cards, graphics = len(feed.boxes["card"]), len(feed.boxes["graphic"])
    assert lines[0] == f"首页.PNG: {cards} cards, {graphics} graphics"
    assert [line.split()[0] for line in lines[1:]] == ["label"] + ["card"] * cards + ["graphic"] * graphics
    assert [path.name for path in Path().iterdir()] == ["首页.PNG"]


def test_a_bad_file_exits_with_2_after_the_rest(feed):
    Path("a.png").write_text("not a picture")
    result = detect(".", "--json")
    (row,) = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, row["file"]) == (2, "首页.PNG")
    assert "a.png: this is not a PNG" in result.stderr
    assert_same_boxes(feed.boxes["card"], [d["box"] for d in row["detections"] if d["label"] == "card"], 0.95)


def test_overlay_and_steps(feed):
    assert detect("首页.PNG", "-o", "out", "--steps").exit_code == 0
    overlay = read_image("out/首页.overlay.png")
    assert overlay[150, 9].tolist() == [0, 114, 255]
    assert (overlay[150, 20] == feed.image[150, 20]).all()
    steps = sorted(Path("out/首页.steps").iterdir())
    assert {"clahe", "canny", "dilation", "flood-fill", "merged"} <= {path.stem[3:] for path in steps}
    assert {read_image(path).shape for path in steps} == {feed.image.shape}


def test_a_rerun_does_not_take_its_pictures_as_inputs():
    detect(".", "-o", "out")
    assert len(detect(".", "-o", "out", "--json").stdout.splitlines()) == 1


def test_colliding_overlays_are_refused_before_any_is_written():
    Path("首页.webp").write_bytes(Path("首页.PNG").read_bytes())
    result = detect(".", "-o", "out")
    assert (result.exit_code, result.stdout, Path("out").exists()) == (2, "", False)
