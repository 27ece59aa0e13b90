"""Small labelled sets whose figures can be worked out by hand."""

import json
from pathlib import Path

import numpy as np
from PIL import Image
from typer.testing import CliRunner

from uilm.cli import app
from uilm.drafts.sketch import build

ICON, CARD, STATUS_BAR = [40, 100, 64, 124], [20, 300, 364, 440], [0, 0, 384, 24]
KEYS = "label", "box", "score"


def uilm(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def bench(*arguments, pictures=False):
    return uilm("bench", *arguments, "--method", "classical", "-o", "out", *[] if pictures else ["--misses", 0])


def figures(task, method, data=None):
    results = json.loads(Path("out/bench.json").read_bytes())["results"]
    (found,) = [
        one for one in results if (one["task"], one["method"]) == (task, method) and data in (None, one["data"])
    ]
    return found["figures"]


def error_of(result):
    assert result.exit_code == 2
    (line,) = [line for line in result.stderr.splitlines() if line.startswith("error:")]
    return line


def house(key, x, y):
    return [
        build.path("roof", [(x, y + 10), (x + 10, y), (x + 20, y + 10)], build.style("#c00000"), do_objectID=f"{key}1"),
        build.rectangle("wall", (x + 2, y + 10, 16, 10), build.style("#c00000"), do_objectID=f"{key}2"),
    ]


def write_draft(path, layers, *others):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    board = build.artboard("Home", (0, 0, 375, 667), layers, "#ffffff", do_objectID="home")
    path.write_bytes(build.sketch_file([board, *others]))
    return path


def write_paired(folder, name="app"):
    """A grouped house, a loose one that is called art, and a group of two dividers that is no graphic."""
    lines = [build.rectangle("line", (0, y, 375, 1), build.style("#cccccc")) for y in (400, 450)]
    layers = [build.group("a", house("a", 100, 200)), *house("b", 200, 200), build.group("lines", lines)]
    write_draft(Path(folder, "files", f"{name}.sketch"), [*layers, build.text("Hello", (20, 40, 80, 20))])
    groups = [{"layers": ["a1", "a2"]}, {"layers": ["b1", "b2"], "kind": "art"}]
    return write_json(Path(folder, "labels", f"{name}.json"), {"boards": {"home": {"groups": groups}}})


def write_json(path, value):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(value))
    return Path(path)


def write_coco(folder, *, index="annotations.json", images="images", names=("card", "icon")):
    """Two screens with an icon and a card each. The second is labelled for icons alone."""
    pixels = np.full((640, 384, 3), 255, np.uint8)
    pixels[100:124, 40:64], pixels[106:118, 46:58], pixels[300:440, 20:364] = 0, 255, 200
    Path(folder, images).mkdir(parents=True)
    records, annotations = [], []
    for number, name in ((7, "feed_a.png"), (8, "b.png")):
        Image.fromarray(pixels).save(Path(folder, images, name))
        records.append({"id": number, "file_name": name, "width": 384, "height": 640})
        for category, (x0, y0, x1, y1), crowd in ((3, CARD, 0), (5, ICON, 0), (5, STATUS_BAR, 1)):
            box = [x0, y0, x1 - x0, y1 - y0]
            ids = {"id": len(annotations) + 1, "image_id": number, "category_id": category}
            annotations.append(ids | {"bbox": box, "iscrowd": crowd})
    records[1]["labelled"] = [names[1]]
    categories = [{"id": number, "name": name} for number, name in zip((3, 5), names, strict=True)]
    return write_json(Path(folder, index), {"images": records, "annotations": annotations, "categories": categories})


def write_lines(path, boxes_by_file, encoding="utf-8"):
    """A row is a label and a box, and perhaps a score."""
    lines = [
        json.dumps({"file": file, "detections": [dict(zip(KEYS, (*row, 0.9), strict=False)) for row in rows]})
        for file, rows in boxes_by_file.items()
    ]
    Path(path).write_text("\n".join(lines) + "\n", encoding)
    return f"theirs={path}"
