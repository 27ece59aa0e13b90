import hashlib
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.batch.fig_file import fig_file
from tests.batch.library import assert_refused, merge, preload, shown, stored, tree
from uilm.cli import app
from uilm.drafts import read_draft
from uilm.drafts.figma import read_figma

needs_converter = pytest.mark.skipif(not importlib.util.find_spec("fig2sketch"), reason="needs the `figma` extra")

# Stands in for the network: a request is noted, and never made.
NO_NETWORK = """
import socket, urllib.request

def note(*arguments, **_):
    with open("requests.log", "a") as log:
        print(*arguments[:1], file=log)
    raise OSError("the network is a mock")

open("requests.log", "w").close()
urllib.request.urlopen = urllib.request.urlretrieve = socket.getaddrinfo = socket.socket.connect = note
"""


@pytest.fixture(autouse=True)
def _no_network(monkeypatch, tmp_path):
    preload(monkeypatch, tmp_path / "site", NO_NETWORK.replace('"requests.log"', repr(str(tmp_path / "requests.log"))))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))


@pytest.fixture
def design():
    Path("design.fig").write_bytes(fig_file())
    return Path("design.fig")


@needs_converter
def test_a_fig_gives_all_four_outputs(design):
    run = merge(design)
    assert run.exit_code == 0
    assert shown("uilm-out") == ["design.assets", "design.html", "design.json", "design.sketch"]
    result = stored("uilm-out/design.json")
    assert (result["source"]["name"], result["source"]["sha256"]) == (
        "design.fig",
        hashlib.sha256(fig_file()).hexdigest(),
    )
    assert [layer["name"] for layer in result["components"][0]["layers"]] == ["Head", "Eye", "Eye"]
    assert "Converting from Figma: STICKY 'Note' is an unsupported layer type" in run.stderr
    icon, title = read_draft("uilm-out/design.sketch").boards[0].root.children
    assert icon.name.startswith("#merge#") and title.type == "text"


@needs_converter
def test_the_converter_asks_for_no_font_although_it_would_alone(design, tmp_path):
    read_figma(design)
    assert (tmp_path / "requests.log").read_text() == ""
    assert not (tmp_path / "home").exists()
    alone = "from converter.context import context; from figformat.fig2tree import convert_fig;"
    alone += "context.init(None, {}, ''); context.record_font(convert_fig('design.fig', None)[1][0, 6]['fontName'])"
    subprocess.run([sys.executable, "-c", "from converter import convert;" + alone], capture_output=True, check=True)
    assert "family=Inter" in (tmp_path / "requests.log").read_text()


@needs_converter
def test_conversion_is_deterministic_and_ignores_the_users_modules(design):
    first = read_figma(design).to_bytes()
    Path("converter.py").write_text("raise SystemExit('a script of the user')")
    assert read_figma(design).to_bytes() == first


@needs_converter
def test_outputs_beside_the_fig_are_not_taken_for_inputs(design):
    merge(".", "-o", ".")
    before = tree()
    run = merge(".", "-o", ".")
    assert run.exit_code == 0 and run.stdout.count("\n") == 1 and tree() == before


@needs_converter
@pytest.mark.parametrize(
    ("data", "words"),
    [
        (fig_file(version=1), "too old"),
        (fig_file()[:-40], "damaged"),
        (fig_file(cut=b"ello"), "damaged"),
        (b"PK\x03\x04", "damaged"),
        (b"#FIG 3.2", "not a Figma design file"),
    ],
    ids=["old", "cut short", "ends in a string", "broken zip", "Xfig"],
)
def test_a_bad_fig_gets_the_remedy(data, words):
    Path("bad.fig").write_bytes(data)
    assert_refused(merge("bad.fig"), "bad.fig", words, "Save local copy")
    assert list(tree()) == ["bad.fig"]


def test_a_missing_extra_gets_the_remedy(design, monkeypatch):
    monkeypatch.setitem(sys.modules, "fig2sketch", None)
    assert_refused(merge(design), "`figma` extra")


@needs_converter
def test_real_files(real_data, tmp_path):
    assert_refused(merge(*real_data.glob("odd/*raw-kiwi.fig")), "too old")
    [design] = real_data.glob("odd/*zip.fig")
    assert merge(design, "--only", "json").exit_code == 0
    assert stored(f"uilm-out/{design.stem}.json")["components"]
    assert (tmp_path / "requests.log").read_text() == ""


@needs_converter
def test_a_fig_can_be_drawn(design):
    assert CliRunner().invoke(app, ["render", str(design), "--output", "pictures"]).exit_code == 0
    assert [Path(name).suffix for name in shown("pictures")] == [".png"]
