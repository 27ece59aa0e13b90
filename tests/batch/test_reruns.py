import json
import os
import shutil
from pathlib import Path

import pytest

import uilm
from tests.batch.library import assert_refused, merge, shown, stored, tree, write_draft, write_screenshot
from uilm.batch import receipt
from uilm.batch.origin import digest
from uilm.learned.settings import SHIPPED_WEIGHTS

RESULT, ASSETS = Path("uilm-out/shop.json"), Path("uilm-out/shop.assets")


def is_skipped(*arguments):
    run = merge(*arguments)
    assert run.exit_code == 0, run.stderr
    return run.stdout.endswith("(up to date)\n")


def correct(name):
    result = stored(RESULT)
    result["components"][0]["name"] = name
    RESULT.write_text(json.dumps(result))
    return RESULT.read_bytes()


def test_a_rerun_skips_by_content_and_touches_nothing(shop):
    first = merge(shop).stdout
    times = {path: path.stat().st_mtime_ns for path in Path("uilm-out").rglob("*")}
    os.utime(shop, (1, 1))
    assert merge(shop).stdout == f"{first.rstrip()} (up to date)\n"
    assert times == {path: path.stat().st_mtime_ns for path in Path("uilm-out").rglob("*")}
    assert not is_skipped(shop, "--force")


def test_other_bytes_of_the_same_size_and_date_are_redone(shop):
    merge(shop)
    before = shop.stat()
    write_draft(shop, page="Shoq")
    os.utime(shop, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert not is_skipped(shop)
    assert stored(RESULT)["boards"][0]["page"] == "Shoq"


@pytest.mark.parametrize(
    "option",
    ["--min-score=0.1", "--scales=3", "--asset-format=png", "--unused-masters", "--mark-exports", "--board=Home"],
)
def test_another_option_is_redone(shop, option):
    assert [is_skipped(shop), is_skipped(shop, option), is_skipped(shop, option)] == [False, False, True]


def test_other_weights_or_another_uilm_are_redone(shop, monkeypatch):
    skipped = []
    for date, description in enumerate((b"one", b"one", b"two")):
        Path("mine.onnx").write_bytes(SHIPPED_WEIGHTS.read_bytes() + b"\x32\x03" + description)  # ONNX's doc_string
        os.utime("mine.onnx", (date, date))
        skipped.append(is_skipped(shop, "--weights", "mine.onnx"))
    assert skipped == [False, True, False]
    monkeypatch.setattr(receipt, "program_digest", lambda: "a later one")
    assert not is_skipped(shop, "--weights", "mine.onnx")


def test_another_layer_list_is_redone():
    shot, skipped = write_screenshot("shot.png"), []
    for right in (70, 70, 71):
        Path("layers.json").write_text(json.dumps([{"type": "oval", "box": [40, 100, right, 130]}]))
        skipped.append(is_skipped(shot, "--layers", "layers.json", "--only", "json"))
    assert skipped == [False, True, False]


@pytest.mark.parametrize("pattern", ["*.sketch", "*.json", "*.html", "*.assets/*", ".uilm/*"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["deleted", "emptied"])
def test_a_lost_output_comes_back(shop, pattern, harm):
    merge(shop)
    before = tree()
    harm(next(Path("uilm-out").glob(pattern)))
    assert not is_skipped(shop)
    assert tree() == before


def test_stale_assets_go_but_not_the_users_files(shop):
    merge(shop, "--asset-format", "png", "--scales", "1,2")
    retouched, stale = sorted(ASSETS.iterdir())
    retouched.write_bytes(b"retouched")
    (ASSETS / "mine.svg").write_text("<svg/>")
    merge(shop, "--only", "json")  # the receipt must remember the assets through this
    merge(write_draft(shop, "#00aaff"))
    assert not stale.exists()
    assert shown(ASSETS) == sorted([retouched.name, "mine.svg", *stored(RESULT)["assets"][0]["files"]])


def test_a_receipt_cannot_reach_outside_the_assets(shop):
    merge(shop)
    path = Path("uilm-out/.uilm/shop.receipt")
    note = stored(path)
    note["files"]["assets/../../shop.sketch"] = digest(shop.read_bytes())
    path.write_text(json.dumps(note))
    assert not is_skipped(shop, "--force")
    assert shop.exists()


def test_a_corrected_result_stays_while_the_merge_is_the_same(shop):
    merge(shop)
    corrected = correct("smiley")
    assert is_skipped(shop)
    Path("uilm-out/shop.html").unlink()
    assert "stays as it is" in merge(shop).stderr
    assert is_skipped(shop)
    assert RESULT.read_bytes() == corrected


def test_each_corrected_result_is_kept_when_a_new_one_takes_its_place(shop):
    merge(shop)
    first = correct("smiley")
    assert str(Path("uilm-out/shop.kept/shop.json")) in merge(write_draft(shop, "#00aaff")).stderr
    second = correct("face")
    merge(shop, "--force")
    assert tree("uilm-out/shop.kept") == {"shop-2.json": second, "shop.json": first}
    assert uilm.read_result(RESULT) == uilm.merge(shop, "fresh", method="classical")


def test_a_correction_survives_a_typo_and_a_lost_receipt(shop):
    merge(shop)
    RESULT.write_bytes(broken := correct("smiley")[:-1])
    merge(shop)
    corrected = correct("face")
    shutil.rmtree("uilm-out/.uilm")
    with pytest.warns(UserWarning, match="shop-2.json"):
        uilm.merge(shop, "uilm-out", method="classical")
    assert tree("uilm-out/shop.kept") == {"shop-2.json": corrected, "shop.json": broken}


def test_a_merged_draft_that_was_worked_on_is_kept_too(shop):
    merge(shop)
    worked_on = write_draft("uilm-out/shop.sketch", boards=("Home", "New")).read_bytes()
    assert is_skipped(shop)
    merge(write_draft(shop, "#00aaff"))
    assert tree("uilm-out/shop.kept") == {"shop.sketch": worked_on}


@pytest.mark.parametrize("name", ["index.html", "index.json"])
def test_someone_elses_file_is_never_replaced(name):
    shot = write_screenshot("index.png")
    Path(name).write_text('{"my": "own"}')
    before = tree()
    assert_refused(merge(shot, "-o", "."), name, "did not write")
    assert tree() == before
