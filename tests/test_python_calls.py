"""Values that scripts pass as a matter of course."""

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import uilm
from tests.batch.library import shown, write_draft, write_screenshot
from uilm import classical
from uilm.cli import app


@pytest.mark.parametrize("value", [True, np.uint8(1), np.uint8(255), 1.0])
def test_a_mask_of_any_type_chooses_the_same_pixels(value):
    image = np.full((60, 80, 3), (200, 0, 0), np.uint8)
    image[40:] = (0, 0, 200)
    mask = np.zeros((60, 80), np.asarray(value).dtype)
    mask[40:] = value
    assert classical.describe_background(image, mask).colour == (0, 0, 200)
    assert classical.choose_seeds(image, within=mask)[:, 1].min() >= 40
    with pytest.raises(uilm.InputError, match="like its image"):
        classical.describe_background(image, mask[1:])


def test_a_longer_label_is_stored_whole():
    found = uilm.Detections.join([uilm.Detections([[0, 0, 9, 9]] * 2, "card")])[:]
    found.labels[0] = "partial card"
    assert [label for label, _, _ in found] == ["partial card", "card"]
    assert (found.labels == "card").tolist() == np.isin(found.labels, ["card"]).tolist() == [False, True]


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_pil_image_gives_what_its_file_does(tmp_path, mode):
    path = write_screenshot(tmp_path / "shot.png")
    image, expected = Image.open(path).convert(mode), uilm.detect(path, method="classical")
    assert len(expected) and uilm.detect(image, method="classical").boxes.tolist() == expected.boxes.tolist()
    assert classical.remove_background(image).shape == (667, 375, 3)
    with pytest.raises(uilm.InputError, match="path of a file"):
        uilm.merge(image)


@pytest.mark.parametrize("scales", [3, np.float32(3), "3x", [3]])
def test_one_scale_needs_no_list(tmp_path, scales):
    uilm.merge(
        write_draft(tmp_path / "a.sketch"), tmp_path / "out", method="classical", scales=scales, asset_format="png"
    )
    [name] = shown(tmp_path / "out/a.assets")
    assert Image.open(tmp_path / "out/a.assets" / name).width == 72


def test_the_version_is_told():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"uilm {uilm.__version__}\n"
