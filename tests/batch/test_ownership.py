"""No command replaces another source's outputs, or a file that uilm did not write."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.batch.library import CLASSICAL, assert_refused, merge, shown, stored, tree, write_draft, write_screenshot
from uilm.batch.owned import OwnedFiles
from uilm.cli import app
from uilm.drafts.sketch import build
from uilm.errors import OutputError

BLUE = "#00aaff"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def as_the_first_release_wrote(path="uilm-out/.uilm/design.receipt"):
    Path(path).write_text(json.dumps({key: stored(path)[key] for key in ("files", "format", "recipe", "summary")}))


@pytest.mark.parametrize("other", ["android/design.sketch", "ios/design.png"])
@pytest.mark.parametrize("options", [(), ("--force",), ("--only", "assets")])
def test_another_source_of_the_same_name_is_refused(other, options):
    merge(write_draft("ios/design.sketch"))
    source, before = write_screenshot(other) if "png" in other else write_draft(other, BLUE), tree("uilm-out")
    assert_refused(merge(source, *options), str(source), str(Path("ios/design.sketch")), "another folder with -o")
    assert tree("uilm-out") == before


def test_the_name_is_free_once_the_outputs_are_deleted():
    merge(write_draft("ios/design.sketch"), "--only", "json")
    Path("uilm-out/design.json").unlink()
    assert merge(write_draft("android/design.sketch", BLUE)).exit_code == 0


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_new_revision_in_a_moved_project_replaces_the_old(move):
    merge(write_draft("project/ios/design.sketch"), "-o", "project/out")
    move("project", "renamed")
    assert merge(write_draft("renamed/ios/design.sketch", BLUE).absolute(), "-o", "renamed/out").stderr == ""
    merge("renamed/ios/design.sketch", "-o", "renamed/fresh")
    assert tree("renamed/out") == tree("renamed/fresh")


@pytest.mark.parametrize("doubt", [lambda: shutil.rmtree("ios"), as_the_first_release_wrote])
def test_outputs_whose_source_cannot_be_found_are_set_aside(doubt):
    merge(write_draft("ios/design.sketch"))
    earlier = {data for name, data in tree("uilm-out").items() if data and ".uilm" not in name}
    doubt()
    done = merge(write_draft("apple/design.sketch", BLUE))
    assert done.exit_code == 0 and "design.kept" in done.stderr
    assert set(tree("uilm-out/design.kept").values()) == earlier
    assert len(shown("uilm-out/design.assets")) == 1


def test_a_receipt_of_the_first_release_tells_sources_apart_by_the_result():
    source = write_draft("design.sketch")
    merge(source)
    as_the_first_release_wrote()
    assert merge(source).stdout.endswith("(up to date)\n")
    assert_refused(merge(write_screenshot("design.png")), "another design.sketch")
    Path("android").mkdir()
    Path("android/design.sketch").write_bytes(
        build.sketch_file([build.artboard("A", (0, 0, 9, 9), [], do_objectID="A")])
    )
    assert_refused(merge("android/design.sketch"), "another design.sketch")
    assert merge(source, "--force").stderr == ""


def test_apply_does_not_replace_another_sources_outputs():
    merge(write_draft("ios/design.sketch"))
    merge(android := write_draft("android/design.sketch", BLUE), "-o", "other")
    assert_refused(run("apply", android, "other/design.json"), "would replace those of")


def apply_without_components(draft, *options):
    Path("reviewed.json").write_text(json.dumps(stored("uilm-out/shop.json") | {"components": []}))
    assert run("apply", draft, "reviewed.json", *options).exit_code == 0


@pytest.mark.parametrize("only", ["sketch", "sketch,json,html,assets"])
def test_a_rerun_after_apply_keeps_its_files_and_reports_their_counts(shop, only):
    merge(shop)
    apply_without_components(shop, "--only", only, "--asset-format", "png")
    applied = tree("uilm-out")
    assert "3 layers -> 3, 0 components" in merge(shop).stdout
    assert tree("uilm-out") == applied
    assert shown("uilm-out/shop.assets") == sorted(
        name for one in stored("uilm-out/shop.json")["assets"] for name in one["files"]
    )
    assets = tree("uilm-out/shop.assets")
    Path("uilm-out/shop.html").unlink()
    assert "3 layers -> 3, 0 components" in merge(shop).stdout
    assert tree("uilm-out/shop.assets") == assets
    assert "3 layers -> 1, 1 component" in merge(shop, "--force").stdout
    assert tree("uilm-out/shop.kept")["shop.sketch"] == applied["shop.sketch"]
    assert [Path(name).suffix for name in shown("uilm-out/shop.assets")] == [".svg"]


def test_apply_replaces_what_it_wrote_before(shop):
    merge(shop)
    apply_without_components(shop)
    assert run("apply", shop, "uilm-out/shop.json").stderr == ""
    assert "shop.kept" not in shown("uilm-out")


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("labels.json", ("detect", "shot.png", *CLASSICAL, "--coco", "labels.json")),
        ("shot.overlay.png", ("detect", "shot.png", *CLASSICAL, "-o", ".")),
        ("bench.md", ("bench", "--generate", 1, *CLASSICAL, "-o", ".")),
        ("bench.json", ("bench", "--generate", 1, *CLASSICAL, "-o", ".")),
        (f"{build.derived_id('layer/1/0')}.png", ("render", "shop.sketch", "-o", ".")),
        ("scorer.npz", ("train", ".", "--preset", "scorer", "-o", ".")),
    ],
)
def test_no_command_replaces_a_file_that_it_did_not_write(shop, name, call):
    write_screenshot("shot.png")
    Path(name).write_text('{"images": [], "annotations": ["a week of work"]}')
    before, done = tree(), run(*call)
    assert done.exit_code == 2 and f"{name}: a file that uilm did not write" in done.stderr
    assert tree() == before


def test_a_coco_file_is_replaced_by_a_rerun_and_set_aside_once_corrected():
    call = ("detect", write_screenshot("shot.png"), *CLASSICAL, "--coco", "found.json")
    run(*call)
    assert run(*call, "--min-score", 1).stderr == "wrote found.json\n"
    Path("found.json").write_text("corrected")
    assert run(*call).exit_code == 0
    assert tree("uilm.kept") == {"found.json": b"corrected"}


def test_the_overlay_of_a_namesake_is_refused():
    run("detect", write_screenshot("ios/shot.png"), *CLASSICAL, "-o", "out")
    done = run("detect", write_screenshot("android/shot.jpg"), *CLASSICAL, "-o", "out")
    assert_refused(done, "would replace those of")


def test_another_drafts_picture_of_the_same_id_is_set_aside():
    run("render", write_draft("ios.sketch"))
    [first] = [data for name, data in tree("uilm-out").items() if name.endswith(".png")]
    assert run("render", write_draft("android.sketch", BLUE)).exit_code == 0
    assert list(tree("uilm-out/uilm.kept").values()) == [first]


def test_a_set_loses_only_its_own_unchanged_files():
    OwnedFiles(Path("out"), "set").save({"a": b"1", "deep/b": b"2", "c": b"3"})
    Path("out/c").write_bytes(b"changed")
    assert OwnedFiles(Path("out"), "set").save({"a": b"4"}) == []
    assert {name: data for name, data in tree("out").items() if data and "." not in name} == {
        "a": b"4",
        "c": b"changed",
    }
    with pytest.raises(OutputError, match="a folder or a device"):
        OwnedFiles(Path("out"), "set").save({"deep": b"5"})


@pytest.mark.parametrize("command", [("merge", *CLASSICAL), ("render",)])
@pytest.mark.parametrize("output", ["notes.txt", "notes.txt/out"])
def test_an_output_folder_that_is_a_file_is_named(shop, command, output):
    Path("notes.txt").write_text("mine")
    assert_refused(run(*command, shop, "-o", output), "notes.txt: this is a file")


@pytest.mark.usefixtures("no_workers")
def test_earlier_outputs_below_a_folder_are_no_inputs():
    write_draft("lib/ios/app.sketch")
    run("detect", write_screenshot("lib/shot.png"), *CLASSICAL, "-o", "lib/found", "--steps")
    merge("lib", "-o", "lib/out", "--only", "sketch,assets", "--asset-format", "png")
    merge(write_draft("elsewhere/adopted.sketch"), "-o", "lib", "--only", "sketch")
    assert merge("lib", "-o", "lib/out2", "--only", "json").exit_code == 0
    assert [name for name in tree("lib/out2") if name.endswith(".json")] == [
        "adopted.json",
        "ios/app.json",
        "shot.json",
    ]
    assert "no fragments" in merge("lib/out", "--check").stdout


@pytest.mark.usefixtures("no_workers")
def test_an_unzipped_draft_is_one_input_and_its_preview_none(shop):
    shutil.unpack_archive(shop, "lib/unzipped", "zip")
    write_screenshot("lib/unzipped/previews/preview.png")
    for named in ("lib", "lib/unzipped"):
        done = merge(named, "--only", "json")
        assert f"{Path('lib/unzipped')}: " in done.output and "preview" not in done.output
    assert_refused(run("detect", "lib"), "holds nothing to read")
