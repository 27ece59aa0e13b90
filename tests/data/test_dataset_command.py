import json
import shutil

import numpy as np
import pytest

from uilm.datasets import open_dataset
from uilm.datasets.store import stored_image
from uilm.drafts.sketch import build
from uilm.errors import InputError

ICON = [[100, 200, 120, 220]]


def index_of(folder):
    return json.loads((folder / "annotations.json").read_bytes())


def error_of(result):
    assert result.exit_code == 2
    (line,) = [line for line in result.stderr.splitlines() if line.startswith("error:")]
    return line


def test_a_tagged_draft_gives_a_screenshot_a_map_and_coco_labels(drafts_set):
    coco = index_of(drafts_set)
    assert [(one["bbox"], one["iscrowd"]) for one in coco["annotations"]] == [([100, 200, 20, 20], 0)]
    assert coco["images"][0]["labelled"] == ["graphic"]
    assert stored_image(drafts_set / "images" / "000001.jpg")[215, 110] == pytest.approx([255, 0, 0], abs=8)
    painted = stored_image(drafts_set / "maps" / "000001.png").any(axis=2)
    assert painted[215, 110]
    assert not painted[400, 110]


def test_a_label_file_stands_in_for_tags(tmp_path, write_draft, uilm_dataset):
    write_draft(tmp_path / "files" / "app.sketch", name="Group")
    (tmp_path / "app.json").write_text(json.dumps({"boards": {"B0": {"groups": [{"layers": ["roof0", "wall0"]}]}}}))
    uilm_dataset(tmp_path / "files", "--labels", tmp_path, "-o", tmp_path / "set")
    assert open_dataset(tmp_path / "set")[0].labels.boxes.tolist() == ICON


def test_a_one_layer_shape_is_ignored_and_a_plain_box_is_a_negative(tmp_path, write_draft, uilm_dataset):
    lone = build.path("glyph", [(30, 30), (50, 30), (40, 50)], build.style("#000000"))
    uilm_dataset(write_draft(tmp_path / "app.sketch", more=[lone]), "-o", tmp_path / "set")
    graphics, cards = open_dataset(tmp_path / "set")[0].labels.ignored
    assert graphics.covers(np.array([[30.0, 30, 50, 50], [160, 100, 240, 116]])).tolist() == [True, False]
    assert cards.everywhere


def test_weak_labels_take_icon_groups_but_not_rows_of_icons(tmp_path, write_draft, uilm_dataset):
    triangles = [build.path("p", [(x, 30), (x + 16, 30), (x + 8, 46)], build.style("#000000")) for x in (20, 50, 80)]
    draft = write_draft(tmp_path / "app.sketch", name="Group 3", more=[build.group("icons", triangles)])
    uilm_dataset(draft, "--weak", "--val-share", 0, "-o", tmp_path / "set")
    labels = open_dataset(tmp_path / "set")[0].labels
    assert labels.boxes.tolist() == ICON
    assert labels.ignored[0].covers(np.array([[50.0, 30, 66, 46], [0, 300, 300, 600]])).all()


def test_icon_masters_are_laid_out_on_a_sheet(tmp_path, uilm_dataset):
    masters = [
        build.master(
            f"icon/{tip}", (0, 0, 24, 24), [build.path("p", [(2, 2), (22, 2), (12, tip)], build.style("#000000"))]
        )
        for tip in (18, 22)
    ]
    (tmp_path / "kit.sketch").write_bytes(build.sketch_file(masters))
    uilm_dataset(tmp_path / "kit.sketch", "--weak", "--val-share", 0, "-o", tmp_path / "set")
    (sheet,) = open_dataset(tmp_path / "set")
    assert sheet.labels.boxes.tolist() == [[10, 10, 30, 26], [58, 10, 78, 30]]


def test_a_long_board_is_tiled_by_its_shorter_side(tmp_path, write_draft, uilm_dataset):
    uilm_dataset(write_draft(tmp_path / "app.sketch", height=2000), "--zoom", 2, "-o", tmp_path / "set")
    first, *others = open_dataset(tmp_path / "set")
    assert others
    assert {entry.size for entry in others} == {first.size} == {(768, 1024)}
    assert (first.labels.boxes * first.scale).tolist() == ICON


def test_duplicates_are_removed(tmp_path, write_draft, uilm_dataset):
    result = uilm_dataset(write_draft(tmp_path / "app.sketch", boards=3), "-o", tmp_path / "set")
    assert "2 duplicates removed" in result.stdout
    assert len(open_dataset(tmp_path / "set")) == 1


def test_a_source_is_never_split(tmp_path, write_draft, uilm_dataset):
    for number in range(16):
        write_draft(tmp_path / "files" / f"team{number // 2}__{number}.sketch", height=600 + number)
    uilm_dataset(tmp_path / "files", "--val-share", 0.5, "-o", tmp_path / "set")
    places = {(image["source"], image["split"]) for image in index_of(tmp_path / "set")["images"]}
    assert len(places) == 8
    assert {split for _, split in places} == {"train", "val"}


def test_screenshots_keep_what_they_leave_unlabelled(screens_set):
    with_card, without = open_dataset(screens_set)[:2]
    assert with_card.size == (384, 700)
    assert with_card.labels.boxes.tolist() == [[50, 100, 70, 120], [20, 400, 350, 550]]
    assert [entry.labels.ignored[1].everywhere for entry in (with_card, without)] == [False, True]
    assert without.labels.ignored[0].regions.tolist() == [[0, 0, 384, 24]]
    assert without.labels.ignored[0].taller_than == 70


def test_pasted_icons_and_cards_lie_under_their_labels(tmp_path, screens_set, uilm_dataset):
    uilm_dataset("--paste", 12, "--from", screens_set, "-o", tmp_path / "set")
    entries = open_dataset(tmp_path / "set")
    assert sum(len(entry.labels.of_class(0)) for entry in entries) > 5 * len(entries)
    assert max(len(entry.labels.of_class(1)) for entry in entries) > 2
    for entry in entries:
        image = np.pad(stored_image(entry.image).astype(int), ((3, 3), (3, 3), (0, 0)), mode="edge")
        for x0, y0, x1, _ in np.rint(entry.labels.boxes + 3).astype(int):
            assert np.abs(image[y0 + 2, (x0 + x1) // 2] - image[y0 - 2, (x0 + x1) // 2]).max() > 25


def test_one_bad_draft_does_not_stop_the_others(tmp_path, write_draft, uilm_dataset):
    write_draft(tmp_path / "files" / "good.sketch")
    (tmp_path / "files" / "bad.sketch").write_text("not a zip")
    assert "bad.sketch" in error_of(uilm_dataset(tmp_path / "files", "-o", tmp_path / "set"))
    assert len(open_dataset(tmp_path / "set")) == 1


def test_one_missing_screenshot_does_not_stop_the_others(tmp_path, screenshots, uilm_dataset):
    shutil.copytree(screenshots, tmp_path / "shots", ignore=shutil.ignore_patterns("0.png"))
    assert "0.png" in error_of(uilm_dataset(tmp_path / "shots", "-o", tmp_path / "set"))
    assert len(open_dataset(tmp_path / "set")) == 3


def test_bad_calls_get_one_line(tmp_path, write_draft, uilm_dataset):
    draft, out = write_draft(tmp_path / "app.sketch", name="Group"), ("-o", tmp_path / "set")
    assert "#merge#" in error_of(uilm_dataset(draft, *out))
    assert "nothing to make" in error_of(uilm_dataset(*out))
    assert "--from" in error_of(uilm_dataset("--paste", 1, *out))
    assert "phone, desktop" in error_of(uilm_dataset("--generate", 1, "--page", "watch", *out))
    assert "npm install" in error_of(uilm_dataset("--generate", 1, "--icons", tmp_path, *out))
    (tmp_path / "app.json").write_text("[]")
    assert "not a label file" in error_of(uilm_dataset(draft, "--labels", tmp_path, *out))
    assert not (tmp_path / "set").exists()
    assert "not empty" in error_of(uilm_dataset(draft, "-o", tmp_path))


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        (None, "not a data set"),
        ("{", "damaged"),
        ('{"info": {"format": 99}}', "later release"),
        ('{"info": {"format": 1}, "images": [], "annotations": [], "categories": []}', "no labels"),
    ],
)
def test_a_folder_that_is_no_data_set_is_refused(tmp_path, index, cause):
    if index:
        (tmp_path / "annotations.json").write_text(index)
    with pytest.raises(InputError, match=cause):
        open_dataset(tmp_path)


def test_a_real_draft_keeps_its_labelled_groups(real_data, tmp_path, uilm_dataset):
    folder, name = real_data / "drafts" / "train", "harlley__currency-converter__mockup"
    uilm_dataset(folder / "files" / f"{name}.sketch", "--labels", folder / "labels", "-o", tmp_path / "set")
    (board,) = json.loads((folder / "labels" / f"{name}.json").read_bytes())["boards"].values()
    (entry,) = open_dataset(tmp_path / "set")
    assert entry.labels.boxes == pytest.approx(np.array([one["box"] for one in board["groups"]]), abs=1)
