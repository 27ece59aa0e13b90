"""Small inputs for `uilm merge`, and ways to run it and to look at what it left."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from PIL import Image, ImageDraw
from typer.testing import CliRunner

from uilm.cli import app
from uilm.drafts.sketch import build

CLASSICAL = ("--method", "classical")


def screen(name, x=0, colour="#ffcc00"):
    face = [
        build.oval("Head", (20, 20, 24, 24), build.style(colour)),
        build.path("Mouth", [(26, 35), (38, 35), (32, 41)], build.style("#000000")),
        build.oval("Eye", (25, 27, 5, 5), build.style("#000000")),
    ]
    return build.artboard(name, (x, 0, 375, 200), face, "#ffffff")


def write_draft(path, colour="#ffcc00", boards=("Home",), page="Shop"):
    """Write a draft whose boards each hold one icon in three pieces."""
    data = build.sketch_file([screen(name, 400 * at, colour) for at, name in enumerate(boards)])
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(path, "w") as target:
        for member in source.infolist():
            target.writestr(member, source.read(member).replace(b'"Page 1"', json.dumps(page).encode()))
    return Path(path)


def write_screenshot(path):
    image = Image.new("RGB", (375, 667), "white")
    draw = ImageDraw.Draw(image)
    draw.ellipse((40, 100, 70, 130), outline="navy", width=3)
    draw.polygon([(50, 108), (63, 115), (50, 122)], fill="navy")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image.save(path)
    return Path(path)


def merge(*arguments):
    return CliRunner().invoke(app, ["merge", *CLASSICAL, *map(str, arguments)], catch_exceptions=False)


def start(*arguments, **options):
    """Run the command in a process of its own."""
    command = [sys.executable, "-c", "from uilm.cli import main; main()", "merge", *CLASSICAL, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes | options)


def preload(monkeypatch, folder, code):
    """Have every Python process that starts from now on run this code first."""
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep if os.environ.get("PYTHONPATH") else None)


def tree(folder="."):
    """Return all that is below a folder, hidden or not: a file's bytes, or None for a folder."""
    paths = sorted(Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None for path in paths}


def shown(folder):
    return sorted(path.name for path in Path(folder).iterdir() if not path.name.startswith("."))


def stored(path):
    return json.loads(Path(path).read_bytes())


def assert_refused(run, *words):
    assert run.exit_code == 2
    [line] = run.stderr.splitlines()
    assert all(word in line for word in ("error: ", *words)), line
