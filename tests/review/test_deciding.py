"""Accepting, rejecting and renaming on the page."""

import pytest

from tests.review.drafts import BELL, LOGO, STAR_ON_CART, STAR_ON_HOME, glyph, merged, run
from uilm.drafts.sketch import build
from uilm.output import read_result


def test_reject_save_and_apply_leaves_out_just_that_group(page, draft):
    before = read_result(draft.parent / "out/app.json")
    page.click_at(130, 30)
    page.get_by_role("button", name="Reject").click()
    assert f"→ {before.layers_after + 1} · 3 components · 1 rejected" in page.text_content("#summary")
    after = read_result(page.save())
    assert [entry.name for entry in after.declined if entry.status == "rejected"] == ["bell"]
    assert after.layers_after == before.layers_after + 1
    assert page.applied_groups() == sorted([STAR_ON_HOME, STAR_ON_CART, LOGO])
    assert run("merge", draft.parent / "out/app.sketch", "--check", "--method", "classical").exit_code == 0


def test_a_result_without_decisions_is_saved_byte_for_byte(page, draft):
    assert page.save().read_bytes() == (draft.parent / "out/app.json").read_bytes()


def test_doubtful_ones_come_first_and_copies_are_one_row(page):
    assert page.rows() == ["icon", "bell", "logo"]
    scores = page.locator("#list .badge").all_text_contents()
    assert scores == sorted(scores)
    assert "2 copies" in page.locator("#list .row").first.text_content()


def test_a_click_shows_layers_score_reason_and_asset(page, draft):
    result = read_result(draft.parent / "out/app.json")
    bell = next(entry for entry in result.components if entry.name == "bell")
    asset = next(asset for asset in result.assets if asset.placements[0].component == bell.id)
    page.click_at(130, 30)
    assert all(fact in page.text_content("aside") for fact in (f"{bell.score:.2f}", bell.reason, asset.files[0]))
    assert page.locator("#tree .member .name").all_text_contents() == ["bell b", "bell a"]


def test_the_keyboard_alone_does_a_whole_review(page):
    page.press("n")
    page.keyboard.type("star rating")
    page.press("Enter a")
    assert page.chosen() == ("bell", "Home")
    page.press("a r")
    assert page.text_content("#reviewed") == "3 of 3 reviewed"
    with page.expect_download() as download:
        page.press("s")
    decided = [(entry.name, entry.accepted, entry.named) for entry in read_result(download.value.path()).components]
    assert sorted(decided) == [("bell", True, None), ("star rating", True, True), ("star rating", True, True)]
    page.press("Escape")
    assert [name for _, name, _ in page.applied_groups()] == ["#merge#star rating", "#merge#bell", "#merge#star rating"]


def test_one_copy_can_be_decided_by_itself(page):
    page.press("ArrowRight")
    assert page.chosen() == ("icon", "Cart")
    page.press("c r")
    assert page.chosen() == ("icon", "Home")
    assert page.applied_groups() == sorted([STAR_ON_HOME, BELL, LOGO])


def test_a_name_goes_to_the_component_that_it_was_typed_for(page):
    page.fill("#name", "star")
    page.click_at(130, 30)
    assert page.chosen() == ("bell", "Home")
    page.fill("#name", "never mind")
    page.press("Escape")
    page.fill("#name", "  ")
    page.press("Enter")
    assert page.rows() == ["star", "bell", "logo"]


def test_declined_merges_say_why_and_take_no_decision(page):
    page.get_by_role("tab", name="Declined").click()
    assert 'The stack of "row"' in page.text_content("#obstacle")
    page.press("a")
    assert page.is_hidden("#accept")
    assert page.is_disabled("#undo")


def test_an_asset_can_be_downloaded_and_its_svg_copied(page, draft):
    page.click_at(130, 30)
    exported = draft.parent / "out/app.assets" / page.text_content("#files .line")
    assert "cc2200" in exported.read_text()
    downloaded = page.download("Download")
    assert (downloaded.name, downloaded.read_bytes()) == (exported.name, exported.read_bytes())
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy SVG").click()
    page.get_by_text("Copied the SVG.").wait_for()
    page.focus("#filter")
    page.press("Control+v")
    assert page.input_value("#filter").startswith(exported.read_text()[:60])
    page.fill("#filter", "")
    page.fill("#name", "alarm")
    assert page.download("Download").name == "alarm.svg"


@pytest.mark.parametrize("name", ["line", "zebra"])
def test_a_name_given_to_one_copy_names_their_asset_whatever_it_is(page, draft, name):
    page.press("c")
    page.fill("#name", name)
    assert page.run_command().exit_code == 0
    assert len(list((draft.parent / "out/app.assets").glob(f"{name}*.svg"))) == 1


def test_the_dialogs_command_keeps_the_options_and_refreshes_the_assets(draft, visit):
    out = draft.parent / "deep" / "out"
    run("merge", draft, "-o", out, "--method", "classical", "--asset-format", "png", "--scales", "1,3")
    page = visit(out / "app.html")
    page.click_at(130, 30)
    former = page.locator("#files .line").all_text_contents()
    page.fill("#name", "alarm")
    assert page.run_command().exit_code == 0
    assert page.text_content("#command").startswith("uilm apply ../../app.sketch app.reviewed.json -o . ")
    page.reload()
    page.click_at(130, 30)
    names = page.locator("#files .line").all_text_contents()
    assert [name.startswith("alarm") and name.endswith(".png") for name in names] == [True, True]
    assert [(out / "app.assets" / name).exists() for name in (*former, *names)] == [False, False, True, True]


def test_names_stay_text(tmp_path, visit):
    name = "</script><script>document.title=1</script><img src=x> $data <!-- ../x \u2028 \ud83d"
    layers = [build.group(name, glyph(name, 20, 20)), build.layer("hologram", name, (200, 200, 9, 9))]
    merged(tmp_path, build.sketch_file([build.artboard(name, (0, 0, 375, 667), layers)]), "it's $(x).sketch")
    page = visit(tmp_path / "out" / "it's $(x).html")
    readable = name[:-4]
    assert all(readable in page.text_content(part) for part in ("#list", "#screen-name", "#tree"))
    page.get_by_role("tab", name="Notes").click()
    assert readable in page.text_content("#notes")
    assert page.locator("script").count() == 3
    assert page.locator("img[src=x]").count() == 0
    page.press("a")
    assert page.applied_groups()[0][1] == f"#merge#{name}"


def test_a_draft_with_nothing_in_it_says_so(tmp_path, visit):
    merged(tmp_path, build.sketch_file([]))
    page = visit(tmp_path / "out/app.html")
    page.press("j k ArrowRight a r n c u y e x g l f ] + 0 Escape")
    assert "nothing to show" in page.text_content("nav")
