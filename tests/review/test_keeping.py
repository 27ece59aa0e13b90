"""Nothing is lost in the browser."""

from tests.review.drafts import BELL, LOGO, glyph, merged, run, stored, two_screens
from uilm.output import read_result


def reviewed(page, count):
    page.get_by_text(f"{count} reviewed").wait_for()


def test_undo_and_redo_go_step_by_step_after_a_reload(page, draft):
    page.fill("#name", "star")
    page.press("Enter r a")
    page.reload()
    page.press("u")
    reviewed(page, "1 of 3")
    page.press("Control+z u")
    assert page.is_disabled("#undo")
    assert stored(page.save()) == stored(draft.parent / "out/app.json")
    page.reload()
    page.press("y Control+Shift+z")
    assert page.rows() == ["star", "bell", "logo"]
    assert page.applied_groups() == [BELL, LOGO]


def test_two_tabs_keep_each_others_decisions(page, visit):
    other = visit(page.path)
    page.press("r")
    reviewed(other, "1 of 3")
    other.press("j a")
    reviewed(page, "2 of 3")
    result = read_result(page.save())
    assert [entry.name for entry in result.components if entry.accepted] == ["bell"]
    assert sum(entry.status == "rejected" for entry in result.declined) == 2


def test_a_double_click_decides_one_component(page):
    page.dblclick("#reject")
    reviewed(page, "1 of 3")


def test_a_name_typed_without_enter_is_kept_as_one_step(page):
    page.press("n")
    page.keyboard.type("star")
    page.reload()
    assert page.rows()[0] == "star"
    page.press("u")
    assert page.rows()[0] == "icon"
    assert page.is_disabled("#undo")


def test_decisions_outlast_other_options_and_a_new_revision(page, draft):
    page.press("r a")
    run("merge", draft, "-o", draft.parent / "out", "--method", "classical", "--scales", "1,2,3")
    page.reload()
    reviewed(page, "2 of 3")
    merged(draft.parent, two_screens("Welcome", glyph("moon", 20, 560, "#aa00aa")))
    page.reload()
    reviewed(page, "2 of 4")
    page.get_by_label("Only the 1 new").check()
    assert page.locator("#tree .member .name").all_text_contents() == ["moon b", "moon a"]


def test_a_saved_review_is_loaded_with_what_is_new_and_what_no_longer_fits(tmp_path, visit):
    merged(tmp_path, two_screens(more=glyph("sun", 20, 560, "#ffaa00")))
    page = visit(tmp_path / "out/app.html")
    page.click_at(30, 570)
    page.fill("#name", "sun")
    page.click_at(130, 30)
    page.press("r")
    saved = page.save()

    merged(tmp_path, two_screens(more=glyph("moon", 220, 560, "#aa00aa")), "later.sketch")
    later = visit(tmp_path / "out/later.html")
    later.set_input_files("#file", saved)
    reviewed(later, "1 of 4")
    assert later.text_content("#new-text") == "Only the 1 new"
    later.get_by_role("button", name="1 decision no longer fits").click()
    assert '"sun" no longer fits' in later.text_content("#notes")
    later.set_input_files("#file", page.path)
    later.get_by_text("app.html was not loaded: it is not a uilm result.").wait_for()


def test_the_page_does_not_claim_a_download_that_it_cannot_see(page):
    page.download("Save result")
    assert "cannot see whether it did" in page.text_content("#saved-state")


def test_a_browser_that_keeps_nothing_is_told(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.press("a")
    assert page.is_visible("#no-storage")
    assert page.evaluate("() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))")
