from itertools import islice

import numpy as np
import pytest

from uilm.datasets import Ignored
from uilm.datasets.screen import Labels
from uilm.drafts.sketch import build
from uilm.training.data import CropStream, validation_images


def some(stream, count=60):
    return list(islice(stream, count))


def test_a_seed_repeats_its_crops(screens_set, drafts_set):
    first, again, other = (some(CropStream({screens_set: 1, drafts_set: 1}, seed=seed), 8) for seed in (1, 1, 2))
    assert all(np.array_equal(a.image, b.image) for a, b in zip(first, again, strict=True))
    assert not all(np.array_equal(a.image, b.image) for a, b in zip(first, other, strict=True))


def test_boxes_follow_the_pixels_through_every_augmentation(screens_set):
    stream = CropStream({screens_set: 1})
    icons = 0
    for _ in range(80):
        sample = stream.draw((192, 256), cards=False)
        assert sample.image.shape == (192, 256, 3)
        for x0, y0, x1, y1 in np.rint(sample.boxes[sample.classes == 0]).astype(int):
            grey = sample.image.mean(axis=2)
            if min(x0, y0) >= 3 and x1 <= 253 and y1 <= 189:
                ink = np.abs(grey[y0 - 3 : y1 + 3, x0 - 3 : x1 + 3] - grey[y0 + 6, x0 + 6]) < 60
                assert ink[5:-5, 5:-5].all()
                assert ink.sum() == pytest.approx((x1 - x0) * (y1 - y0), rel=0.2)
                icons += 1
    assert icons > 50


def test_a_card_crop_holds_a_whole_card_from_a_set_that_has_cards(screens_set, drafts_set):
    stream = CropStream({screens_set: 1, drafts_set: 9}, empty_share=0)
    for _ in range(30):
        sample = stream.draw((384, 384), cards=True)
        ((x0, y0, x1, y1),) = sample.boxes[sample.classes == 1]
        assert (x1 - x0) / (y1 - y0) == pytest.approx(330 / 150, rel=0.12)


def test_weights_and_the_map_share_are_heeded(screens_set, drafts_set):
    samples = some(CropStream({screens_set: 1, drafts_set: 3}, map_share=0.5), 300)
    drafts = [sample for sample in samples if sample.name.startswith(str(drafts_set))]
    assert len(drafts) == pytest.approx(225, abs=25)
    assert sum(sample.boundary_map is not None for sample in samples) == pytest.approx(len(drafts) / 2, abs=25)
    assert all(sample.boundary_map is None for sample in some(CropStream({drafts_set: 1}, map_share=0)))


def test_large_graphics_are_sought_out(tmp_path, write_draft, uilm_dataset):
    art = [build.oval("o", (20 + 40 * at, 500, 80, 80), build.style("#000000")) for at in range(2)]
    draft = write_draft(tmp_path / "app.sketch", more=[build.group("#merge#art", art)])
    uilm_dataset(draft, "--val-share", 0, "-o", tmp_path / "set")
    samples = some(CropStream({tmp_path / "set": 1}, size=(160, 160), augment=False, empty_share=0), 100)
    assert 75 < sum(sample.boxes[0, 2] - sample.boxes[0, 0] > 100 for sample in samples) < 100


def test_some_crops_are_empty(drafts_set):
    assert not all(len(sample.boxes) for sample in some(CropStream({drafts_set: 1}, size=(96, 96), empty_share=0.3)))


def test_unmerged_layers_drop_out_of_image_and_map_alike_and_merged_ones_stay(drafts_set):
    def boxes_shown(**options):
        patterns = set()
        for sample in some(CropStream({drafts_set: 1}, size=(640, 384), augment=False, map_share=1, **options)):
            shown = sample.image[108:338:30, 200, 0] < 128
            assert np.array_equal(shown, sample.boundary_map[108:338:30, 200].any(axis=1))
            assert sample.image[215, 110, 1] < 30
            patterns.add(tuple(shown))
        return patterns

    assert boxes_shown(drop_layers=False) == {(True,) * 8}
    assert len(boxes_shown()) > 8


def test_a_word_mark_is_a_label_only_beside_its_map(tmp_path, write_draft, uilm_dataset):
    letters = [build.oval("o", (20 + 18 * at, 20, 16, 16), build.style("#000000")) for at in range(4)]
    draft = write_draft(tmp_path / "app.sketch", more=[build.group("#merge#logo", letters)])
    uilm_dataset(draft, "--val-share", 0, "-o", tmp_path / "set")
    mapped, plain = (
        next(CropStream({tmp_path / "set": 1}, size=(640, 384), augment=False, map_share=share)) for share in (1, 0)
    )
    assert mapped.boxes.tolist() == [[100, 200, 120, 220], [20, 20, 90, 36]]
    assert plain.boxes.tolist() == [[100, 200, 120, 220]]
    assert plain.ignored[0].regions.tolist() == [[20, 20, 90, 36]]


def test_validation_images_are_whole_and_unchanged(screens_set, drafts_set):
    assert not list(validation_images([screens_set]))
    *screens, draft = validation_images([screens_set, drafts_set], split="train", limit=2, zoom=2)
    assert [sample.image.shape for sample in screens] == [(1400, 768, 3)] * 2
    assert draft.boxes.tolist() == [[200, 400, 240, 440]]
    assert draft.boundary_map.shape == draft.image.shape


def test_a_cut_box_is_clipped_or_ignored_and_never_a_negative():
    labels = Labels.of([[82, 0, 102, 20], [92, 40, 112, 60], [200, 0, 220, 20]], [], (Ignored(), Ignored()))
    cut = labels.within(100, 100)
    assert cut.boxes.tolist() == [[82, 0, 100, 20]]
    assert cut.ignored[0].regions.tolist() == [[92, 40, 100, 60]]


def test_a_cut_background_excuses_large_boxes_only():
    ignored = Labels.of([[0, 0, 900, 300]], [], (Ignored(), Ignored())).within(300, 300).ignored[0]
    assert ignored.covers(np.array([[0.0, 0, 300, 280], [10, 10, 30, 30]])).tolist() == [True, False]
