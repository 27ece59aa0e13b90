import contextlib
import os
import sys
from pathlib import Path

import pytest

import uilm
from tests.batch.library import assert_refused, merge, shown, start, stored, tree, write_draft, write_screenshot
from uilm.batch import job

pytestmark = pytest.mark.usefixtures("no_workers")


def test_outputs_mirror_subfolders():
    for name in ("ios/app.sketch", "web/old/app.SKETCH", ".git/app.sketch", "ios/._app.sketch", "x.assets/app.sketch"):
        write_draft(Path("lib", name))
    Path("lib/notes.txt").write_text("not an input")
    assert merge("lib", "lib/ios/app.sketch", "-o", "out", "--only", "json").exit_code == 0
    results = [name for name in tree("out") if name.endswith(".json")]
    assert results == ["ios/app.json", "web/old/app.json", "x.assets/app.json"]


def test_the_images_of_earlier_outputs_are_no_inputs_wherever_their_source_is():
    uilm.code(write_draft("shop.sketch"), "lib/site", method="classical", asset_format="png")
    merge("shop.sketch", "-o", "lib/images", "--only", "assets", "--asset-format", "png")
    write_draft("lib/app.sketch")
    assert merge("lib", "-o", "out", "--only", "json").exit_code == 0
    assert shown("out") == ["app.json"]


def test_a_bad_file_does_not_stop_the_rest():
    write_draft("lib/z.sketch")
    Path("lib/empty.sketch").touch()
    Path("lib/fake.png").write_text("no image")
    run = merge("lib", "gone.sketch", "-o", "out", "--only", "json")
    *errors, tally = run.stderr.splitlines()
    assert (run.exit_code, tally) == (2, "4 inputs: 1 merged, 3 failed")
    assert [Path(line.split(": ")[1]).name for line in errors] == ["empty.sketch", "fake.png", "gone.sketch"]
    assert shown("out") == ["z.json"]


@pytest.mark.parametrize(("fault", "words"), [(KeyError("x"), "KeyError"), (MemoryError(), "memory ran out")])
def test_nor_does_a_fault_in_uilm(monkeypatch, fault, words):
    def merge_source(path, *rest, real=job.merge_source):
        if path.stem == "a":
            raise fault
        return real(path, *rest)

    monkeypatch.setattr(job, "merge_source", merge_source)
    run = merge(write_draft("a.sketch"), write_draft("b.sketch"), "--only", "json")
    assert run.exit_code == 2 and "error: a.sketch: " in run.stderr and words in run.stderr
    assert shown("uilm-out") == ["b.json"]


def test_a_fault_that_all_inputs_share_is_said_once(shop):
    Path("mine.onnx").write_text("no weights")
    run = merge(shop, write_draft("other.sketch"), "--weights", "mine.onnx")
    error, tally = run.stderr.splitlines()
    assert error.startswith("error: mine.onnx: ") and tally == "2 inputs: 2 failed"


@pytest.mark.parametrize("name", ["desings", "x" * 300], ids=["mistyped", "too long"])
@pytest.mark.parametrize("option", ["--check", "--force"])
def test_a_path_that_leads_nowhere_says_so(name, option):
    assert_refused(merge(name, option), "cannot be read")


def test_a_folder_with_nothing_to_read_is_an_error():
    assert_refused(merge("."), "holds nothing to read")


@pytest.mark.parametrize("other", ["b/shop.sketch", "b/SHOP.sketch", "b/shop.png", "b/shop.fig"])
def test_namesakes_are_refused_before_anything_is_written(other):
    inputs = [write_draft(path) for path in ("first.sketch", "a/shop.sketch", other)]
    assert_refused(merge(*inputs), str(inputs[1]), str(inputs[2]))
    assert not Path("uilm-out").exists()


def test_an_output_may_not_be_an_input(shop):
    shot = write_screenshot("shot.png")
    Path("shot.json").write_text("[]")
    inside = write_screenshot("out/shop.assets/photo.png")
    before = tree()
    for call in ([".", "-o", "."], [shot, "--layers", "shot.json", "-o", "."], [shop, inside, "-o", "out"]):
        assert_refused(merge(*call), "would overwrite an input")
    assert tree() == before


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_nor_through_a_link(shop):
    Path("alias").symlink_to(".")
    assert_refused(merge(shop, "-o", "alias"), "would overwrite an input")


def test_an_output_may_not_be_the_folder_of_another(shop):
    write_draft("shop.json/inner.sketch")
    assert_refused(merge("."), "folder of another")


@pytest.mark.parametrize("output", [".", "uilm-out"])
def test_a_rerun_takes_no_output_for_an_input(output):
    write_screenshot("sub/shot.png")
    assert merge(".", "-o", output).exit_code == 0
    assert shown(Path(output, "sub/shot.assets"))
    before = tree()
    [line] = merge(".", "-o", output).stdout.splitlines()
    assert line.endswith("(up to date)") and tree() == before


@pytest.mark.skipif(sys.platform == "win32", reason="such names cannot exist there")
def test_a_file_name_stays_text():
    run = merge(write_draft("\x1b[2J[red]购物.sketch"), "--only", "json")
    assert run.stdout.startswith("\\x1b[2J[red]购物.sketch: ")
    assert stored("uilm-out/\x1b[2J[red]购物.json")["source"]["name"] == "\x1b[2J[red]购物.sketch"


def test_a_name_that_stdout_cannot_encode_is_escaped(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    process = start(write_draft("购物.sketch"), "--only", "json")
    assert process.communicate()[0].startswith("\\u8d2d\\u7269.sketch: 3 layers -> 1")
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_on_stderr(shop, monkeypatch):
    merge(shop, write_draft("other.sketch"), "--only", "json")
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    process = start(".", "--only", "json", stderr=theirs)
    os.close(theirs)
    screen = b""
    with contextlib.suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            screen += chunk
    assert process.communicate()[0].count("3 layers -> 1") == 2
    assert b"2/2" in screen
