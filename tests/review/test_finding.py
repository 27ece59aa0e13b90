"""Finding and seeing things on the page."""

import pytest

from tests.review.drafts import BELL, LOGO, STAR_ON_HOME, glyph, merged
from uilm.drafts.sketch import build
from uilm.output import read_result


def test_outlines_lie_on_their_components(page):
    outline = page.locator(".outline[title^=bell]").bounding_box()
    corners = outline["x"], outline["y"], outline["x"] + outline["width"], outline["y"] + outline["height"]
    assert corners == pytest.approx((*page.place(120, 20), *page.place(140, 40)), abs=0.1)


def test_screens_can_be_walked_and_only_one_is_in_the_page(page):
    page.get_by_role("tab", name="Screens").click()
    assert page.rows() == ["Home", "Cart"]
    assert page.locator(".outline").count() == 3
    page.press("]")
    assert page.text_content("#screen-name") == "Cart"
    assert page.locator(".outline").count() == 2
    page.press("k ArrowRight ArrowRight")
    assert page.chosen()[1] == "Home"
    assert page.is_visible("#accept")


def test_the_filter_finds_names_and_assets(page, draft):
    page.press("/")
    page.keyboard.type("LOG")
    page.press("Enter")
    assert (page.rows(), page.chosen()) == (["logo"], ("logo", "Home"))
    [asset] = [
        asset
        for asset in read_result(draft.parent / "out/app.json").assets
        if len(asset.placements) == 2 and asset.placements[0].component
    ]
    page.fill("#filter", asset.files[0])
    assert page.rows() == ["icon"]


def test_a_screens_name_opens_and_decides_the_copy_on_that_screen(page):
    page.fill("#filter", "cart")
    page.press("Enter")
    assert page.chosen() == ("icon", "Cart")
    page.press("r")
    assert page.applied_groups() == sorted([STAR_ON_HOME, BELL, LOGO])


def test_a_symbols_component_is_found_on_the_screens_that_use_it(tmp_path, visit):
    master = build.master("rating", (500, 0, 60, 24), [*glyph("star", 2, 2), build.text("4.5", (30, 4, 28, 16))])
    home = build.artboard("Home", (0, 0, 375, 667), [build.instance(master, (20, y, 60, 24)) for y in (20, 90)])
    merged(tmp_path, build.sketch_file([home, master]))
    page = visit(tmp_path / "out/app.html")
    page.fill("#filter", "home")
    page.press("Enter")
    assert page.chosen() == ("icon", "Home")
    assert page.locator("#screen-picture").evaluate("image => image.decode().then(() => image.naturalWidth)") == 750
    page.press("Escape")
    page.click_at(32, 102)
    assert page.locator(".sharp").bounding_box()["y"] == pytest.approx(page.place(22, 92)[1], abs=1)
    assert "rating, used 2 times" in page.text_content("#facts")
    page.press("r")
    assert page.applied_groups() == []


def test_zoom_keeps_the_centre_or_the_point_under_the_wheel(page):
    centre = page.place(187.5, 333.5)
    page.press("+ + + -")
    assert page.place(187.5, 333.5) == pytest.approx(centre, abs=12)  # scroll bars may have come
    before, zoom = page.place(200, 300), page.text_content("#zoom-fit")
    page.mouse.move(*before)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.locator("#zoom-fit", has_not_text=zoom).wait_for()
    assert page.place(200, 300) == pytest.approx(before, abs=2)


@pytest.mark.parametrize(("colour", "ground"), [("#ffffff", "dark"), ("#c0c4cc", "dark"), ("#888888", "light")])
def test_art_of_any_grey_gets_a_ground_that_it_shows_on(tmp_path, visit, colour, ground):
    merged(tmp_path, build.sketch_file([build.artboard("Home", (0, 0, 99, 99), glyph("star", 20, 20, colour))]))
    page = visit(tmp_path / "out/app.html")
    assert page.locator("#alone[data-ground]").get_attribute("data-ground") == ground


@pytest.mark.parametrize("size", [(683, 384), (683, 310), (320, 256)], ids=["200%", "with bars", "400%"])
def test_a_small_window_leaves_room_for_every_panel(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    assert all(page.locator(panel).bounding_box()["height"] >= 150 for panel in ("#list", "#tree", "#viewport"))
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
