import json

import numpy as np
import pytest

from tests.review.drafts import BELL, LOGO, STAR_ON_CART, STAR_ON_HOME, glyph, groups_of, merged, run, stored
from uilm.drafts import Renderer, read_draft
from uilm.drafts.sketch import build
from uilm.images import encode_png
from uilm.output import read_result


@pytest.fixture
def page(draft, visit):
    return visit(draft.parent / "out" / "app.html")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def rows(page):
    return page.locator("#list b").all_text_contents()


def chosen(page):
    return page.input_value("#name"), page.text_content("#screen-name")


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save result").click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def applied(page, draft):
    done = run("apply", draft, save(page, draft.parent), "-o", draft.parent / "applied")
    assert done.exit_code == 0, done.output
    return draft.parent / "applied" / draft.name


def test_reject_save_and_apply_leaves_out_just_that_group(page, draft):
    page.locator(".outline[title^=bell]").click()
    page.get_by_role("button", name="Reject").click()
    corrected = applied(page, draft)
    assert groups_of(corrected) == sorted([STAR_ON_HOME, STAR_ON_CART, LOGO])
    assert page.text_content("#command") == "uilm apply app.sketch app.reviewed.json -o reviewed"

    before, after = read_result(draft.parent / "out/app.json"), read_result(draft.parent / "app.reviewed.json")
    assert [entry.name for entry in after.declined if entry.status == "rejected"] == ["bell"]
    assert after.layers_after == before.layers_after + 1
    assert (after.assets, after.warnings, after.source) == (before.assets, before.warnings, before.source)


def test_a_result_without_decisions_is_saved_byte_for_byte(page, draft):
    assert save(page, draft.parent).read_bytes() == (draft.parent / "out/app.json").read_bytes()


def test_doubtful_ones_come_first_and_copies_are_one_row(page):
    assert rows(page) == ["icon", "bell", "logo"]
    scores = page.locator("#list .badge").all_text_contents()
    assert scores == sorted(scores)
    assert "2 copies" in page.get_by_role("option").first.text_content()


def test_a_click_shows_layers_score_reason_and_asset(page, draft):
    result = read_result(draft.parent / "out/app.json")
    bell = next(entry for entry in result.components if entry.name == "bell")
    asset = next(asset for asset in result.assets if asset.placements[0].component == bell.id)
    page.locator(".outline[title^=bell]").click()
    details = page.text_content("aside")
    assert all(fact in details for fact in ("bell a", "bell b", f"{bell.score:.2f}", bell.reason, asset.files[0]))
    assert page.locator("#alone").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_outlines_lie_on_their_components(page):
    screen, outline = (page.locator(part).bounding_box() for part in ("#screen", ".outline[title^=bell]"))
    scale = screen["width"] / 375
    found = [outline["x"] - screen["x"], outline["y"] - screen["y"], outline["width"], outline["height"]]
    assert np.array(found) / scale == pytest.approx([120, 20, 20, 20], abs=0.1)


def test_the_keyboard_alone_does_a_whole_review(page, draft):
    press(page, "n")
    page.keyboard.type("star rating")
    press(page, "Enter a")
    assert chosen(page) == ("bell", "Home")
    press(page, "a r")
    assert page.text_content("#reviewed") == "3 of 3 reviewed"
    with page.expect_download() as download:
        press(page, "s")
    result = read_result(download.value.path())
    assert sorted((entry.name, entry.accepted) for entry in result.components) == [
        ("bell", True),
        ("star rating", True),
        ("star rating", True),
    ]
    press(page, "Escape")
    assert [name for _, name, _ in groups_of(applied(page, draft))] == [
        "#merge#star rating",
        "#merge#bell",
        "#merge#star rating",
    ]


def test_one_copy_can_be_decided_by_itself(page, draft):
    press(page, "ArrowRight")
    assert chosen(page) == ("icon", "Cart")
    press(page, "c r")
    assert chosen(page) == ("icon", "Home")
    assert groups_of(applied(page, draft)) == sorted([STAR_ON_HOME, BELL, LOGO])


def test_a_name_goes_to_the_component_that_it_was_typed_for(page):
    page.fill("#name", "star")
    page.locator(".outline[title^=bell]").click()
    assert chosen(page) == ("bell", "Home")
    page.fill("#name", "never mind")
    press(page, "Escape")
    page.fill("#name", "  ")
    press(page, "Enter")
    assert rows(page) == ["star", "bell", "logo"]


def test_undo_takes_back_each_step(page, draft):
    page.fill("#name", "star")
    press(page, "Enter r a u Control+z u")
    assert chosen(page) == ("icon", "Home")
    assert page.is_disabled("#undo")
    assert stored(save(page, draft.parent)) == stored(draft.parent / "out/app.json")


def test_leaving_asks_first_and_decisions_outlive_it(page, draft):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.click("#reject")
    page.reload()
    assert asked == ["beforeunload"]
    assert groups_of(applied(page, draft)) == [BELL, LOGO]
    press(page, "Escape u")
    assert page.text_content("#reviewed") == "0 of 3 reviewed"


def test_declined_merges_say_why_and_take_no_decision(page):
    page.get_by_role("tab", name="Declined").click()
    assert 'The stack of "row"' in page.text_content("#obstacle")
    press(page, "a")
    assert page.is_hidden("#accept")
    assert page.is_disabled("#undo")


def test_screens_can_be_walked_and_only_one_is_in_the_page(page):
    page.get_by_role("tab", name="Screens").click()
    assert rows(page) == ["Home", "Cart"]
    assert page.locator(".outline").count() == 3
    press(page, "]")
    assert page.text_content("#screen-name") == "Cart"
    assert page.locator(".outline").count() == 2
    press(page, "k ArrowRight ArrowRight")
    assert chosen(page)[1] == "Home"
    assert page.is_visible("#accept")


def test_a_symbols_component_is_outlined_on_the_screens_that_use_it(tmp_path, visit):
    master = build.master("rating", (500, 0, 60, 24), [*glyph("star", 2, 2), build.text("4.5", (30, 4, 28, 16))])
    home = build.artboard("Home", (0, 0, 375, 667), [build.instance(master, (20, y, 60, 24)) for y in (20, 90)])
    draft = merged(tmp_path, build.sketch_file([home, master]))
    page = visit(tmp_path / "out/app.html")
    press(page, "[")
    page.locator(".outline").nth(1).click()
    assert chosen(page) == ("icon", "Home")
    assert "rating, used 2 times" in page.text_content("#facts")
    press(page, "r")
    assert groups_of(applied(page, draft)) == []


def test_the_filter_narrows_the_list(page):
    press(page, "/")
    page.keyboard.type("LOG")
    press(page, "Enter")
    assert rows(page) == ["logo"]
    assert chosen(page) == ("logo", "Home")


def test_names_stay_text(tmp_path, visit):
    name = "</script><script>document.title=1</script><img src=x> $data <!-- ../x \u2028 \ud83d"
    layers = [build.group(name, glyph(name, 20, 20)), build.layer("hologram", name, (200, 200, 9, 9))]
    draft = merged(tmp_path, build.sketch_file([build.artboard(name, (0, 0, 375, 667), layers)]), "it's $(x).sketch")
    page = visit(tmp_path / "out" / "it's $(x).html")
    readable = name[:-4]
    assert all(readable in page.text_content(part) for part in ("#list", "#screen-name", "#layers"))
    page.get_by_role("tab", name="Warnings").click()
    assert readable in page.text_content("#list")
    assert page.locator("script").count() == 2
    assert page.locator("img[src=x]").count() == 0
    press(page, "a")
    assert groups_of(applied(page, draft))[0][1] == f"#merge#{name}"
    assert page.text_content("#command").startswith("uilm apply 'it'\\''s $(x).sketch' ")


def test_a_draft_with_nothing_in_it_says_so(tmp_path, visit):
    merged(tmp_path, build.sketch_file([]))
    page = visit(tmp_path / "out/app.html")
    press(page, "j k ArrowRight a r n c u ] + 0")
    assert "nothing to show" in page.text_content("nav")


@pytest.mark.parametrize("with_layers", [False, True])
def test_a_screenshot_is_reviewed_the_same_way(draft, tmp_path, visit, with_layers):
    source = read_draft(draft)
    (tmp_path / "shot.png").write_bytes(encode_png(Renderer(source).pixels(source.boards[0], scale=2)))
    layers = [{"id": name, "type": "path", "box": [20, 20, 40, y]} for name, y in (("a", 40), ("b", 38))]
    (tmp_path / "layers.json").write_text(json.dumps({"width": 375, "layers": layers}))
    options = ["--layers", tmp_path / "layers.json"] if with_layers else []
    assert run("merge", tmp_path / "shot.png", "-o", tmp_path / "out", "--method", "classical", *options).exit_code == 0
    before = read_result(tmp_path / "out/shot.json")
    page = visit(tmp_path / "out/shot.html")
    assert page.locator(".outline").count() == len(before.components) > 0
    press(page, "r")
    after = read_result(save(page, tmp_path))
    assert after.declined
    assert {entry.id for entry in after.components + after.declined} == {entry.id for entry in before.components}
    assert page.is_hidden("#command")
