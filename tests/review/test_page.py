import base64
import io
from dataclasses import replace

import numpy as np
from PIL import Image

from tests.review.drafts import glyph, two_screens
from uilm.asset_list import Asset, Placement
from uilm.drafts import Renderer
from uilm.drafts.sketch import build
from uilm.methods import Method
from uilm.output.review import pictures, review_page
from uilm.pipeline.designs import merge_draft
from uilm.pipeline.settings import Settings


def outcome_of(tmp_path, data):
    (tmp_path / "app.sketch").write_bytes(data)
    return merge_draft(tmp_path / "app.sketch", Settings(Method.CLASSICAL))


def decoded(uri):
    return Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2])))


def test_the_page_is_the_same_each_time(tmp_path):
    assert len({review_page(outcome_of(tmp_path, two_screens()), {}) for _ in range(2)}) == 1


def test_a_screen_looks_as_it_is_drawn(tmp_path):
    outcome = outcome_of(tmp_path, two_screens())
    shown = decoded(pictures.pictures_of(outcome, {})["screens"][0]).convert("RGBA")
    shown = Image.alpha_composite(Image.new("RGBA", shown.size, "white"), shown).convert("RGB")
    drawn = Renderer(outcome.draft).pixels(outcome.draft.boards[0], scale=shown.width / 375)
    assert np.abs(np.asarray(shown, dtype=int) - drawn).mean() < 1


def test_only_masters_with_components_are_drawn(tmp_path):
    plain = build.master("plain", (0, 0, 24, 24), [build.oval("dot", (0, 0, 24, 24), build.style("#000000"))])
    boards = [
        plain,
        build.master("star", (50, 0, 24, 24), glyph("star", 2, 2)),
        build.artboard("Idle", (99, 0, 9, 9), []),
    ]
    assert list(pictures.pictures_of(outcome_of(tmp_path, build.sketch_file(boards)), {})["screens"]) == [1, 2]


def test_copies_share_one_picture_that_shows_no_neighbour(tmp_path):
    plate = build.rectangle("plate", (0, 0, 375, 667), build.style("#00ff00"))
    board = build.artboard("Home", (0, 0, 375, 667), [plate, *glyph("one", 20, 20), *glyph("two", 200, 20)])
    (uri,) = pictures.pictures_of(outcome_of(tmp_path, build.sketch_file([board])), {})["graphics"].values()
    picture = decoded(uri)
    assert picture.getpixel((0, 0))[3] == 0
    assert max(picture.getpixel((picture.width // 2, picture.height // 2))[:3]) < 60


def test_an_exported_file_is_the_picture_of_its_graphic(tmp_path):
    outcome = outcome_of(tmp_path, two_screens())
    first = outcome.result.components[0]
    asset = Asset("star", ("star.svg",), (Placement(0, first.box, first.layers[0].path, first.id),))
    outcome = replace(outcome, result=replace(outcome.result, assets=(asset,)))
    uri = pictures.pictures_of(outcome, {"star.svg": b"<svg/>"})["graphics"][first.look]
    assert uri == "data:image/svg+xml;base64," + base64.b64encode(b"<svg/>").decode()


def test_many_screens_share_a_budget_of_pixels(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "_PAGE_PIXELS", 400_000)
    boards = [build.artboard(f"Screen {n}", (400 * n, 0, 375, 667), glyph("star", 20, 20)) for n in range(8)]
    screens = pictures.pictures_of(outcome_of(tmp_path, build.sketch_file(boards)), {})["screens"]
    assert 350_000 < sum(np.prod(decoded(uri).size) for uri in screens.values()) < 410_000


def test_a_board_longer_than_any_image_is_still_pictured(tmp_path):
    board = build.artboard("Ribbon", (0, 0, 40, 90_000), glyph("star", 10, 10))
    assert (
        decoded(pictures.pictures_of(outcome_of(tmp_path, build.sketch_file([board])), {})["screens"][0]).height > 9999
    )
