import json

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from uilm.cli import app
from uilm.drafts.sketch import build


@pytest.fixture(scope="session")
def uilm_dataset():
    return lambda *arguments: CliRunner().invoke(app, ["dataset", *map(str, arguments)])


@pytest.fixture(scope="session")
def write_draft():
    """Write a white phone board with a red two-layer icon at (100, 200, 120, 220) and a column of blue boxes."""

    def write(path, *, name="#merge#icon", height=640, boards=1, more=()):
        def board(number):
            red, blue = build.style("#ff0000"), "#0000ff"
            parts = [
                build.path("roof", [(100, 210), (110, 200), (120, 210)], red, do_objectID=f"roof{number}"),
                build.rectangle("wall", (100, 210, 20, 10), dict(red), do_objectID=f"wall{number}"),
            ]
            boxes = [build.rectangle("box", (160, 100 + 30 * row, 80, 16), build.style(blue)) for row in range(8)]
            layers = [build.group(name, parts), *boxes, *more]
            return build.artboard("Home", (500 * number, 0, 384, height), layers, "#ffffff", do_objectID=f"B{number}")

        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(build.sketch_file([board(number) for number in range(boards)]))
        return path

    return write


@pytest.fixture(scope="session")
def screenshots(tmp_path_factory):
    """A COCO folder of 3x screens, each with a black icon. The even ones have a grey card labelled too."""
    folder = tmp_path_factory.mktemp("screenshots")
    (folder / "images").mkdir()
    images, annotations = [], []
    for number in range(4):
        pixels, y = np.full((2100, 1152, 3), 255, np.uint8), 300 + 150 * number
        pixels[y : y + 60, 150:210] = 0
        pixels[1200:1650, 60:1050] = 200
        Image.fromarray(pixels).save(folder / "images" / f"{number}.png")
        labelled = ["icon"] if number % 2 else ["icon", "card"]
        images.append({"id": number, "file_name": f"{number}.png", "labelled": labelled, "source": f"app{number}"})
        annotations.append({"image_id": number, "category_id": 2, "bbox": [150, y, 60, 60]})
        annotations.append({"image_id": number, "category_id": 2, "bbox": [0, 0, 1152, 72], "iscrowd": 1})
        if "card" in labelled:
            annotations.append({"image_id": number, "category_id": 1, "bbox": [60, 1200, 990, 450]})
    categories = [{"id": 1, "name": "card"}, {"id": 2, "name": "icon"}]
    coco = {"images": images, "annotations": annotations, "categories": categories}
    (folder / "annotations.json").write_text(json.dumps(coco))
    return folder


@pytest.fixture(scope="session")
def screens_set(tmp_path_factory, screenshots, uilm_dataset):
    folder = tmp_path_factory.mktemp("screens") / "set"
    assert uilm_dataset(screenshots, "-o", folder, "--val-share", 0).exit_code == 0
    return folder


@pytest.fixture(scope="session")
def drafts_set(tmp_path_factory, write_draft, uilm_dataset):
    folder = tmp_path_factory.mktemp("drafts")
    assert uilm_dataset(write_draft(folder / "app.sketch"), "-o", folder / "set", "--val-share", 0).exit_code == 0
    return folder / "set"
