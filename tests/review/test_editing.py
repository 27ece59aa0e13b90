"""Changing what components hold, on the page."""

from tests.figma import fig_file
from tests.review.drafts import BELL, LOGO, STAR_ON_CART, STAR_ON_HOME, glyph, merged, run
from uilm.drafts.sketch import build
from uilm.output import read_result

LEFT_BAR, RIGHT_BAR = (80, 245), (260, 245)


def ink(page):
    """Return the colours that the picture "By itself" shows, once it is drawn."""
    return page.locator("#alone").evaluate("""async (canvas) => {
        await new Promise((done) => setTimeout(done, 300));
        const copy = new OffscreenCanvas(320, 320).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const pixels = new Uint32Array(copy.getImageData(0, 0, 320, 320).data.buffer);
        return [...new Set(pixels)].map((pixel) => pixel.toString(16));
    }""")


def test_a_clicked_layer_is_added_and_the_picture_follows(page):
    page.click_at(130, 30)
    assert "ffdddddd" not in ink(page)
    page.click_at(*LEFT_BAR)
    page.get_by_role("button", name="Add").click()
    assert {"ffdddddd", "ff0022cc"} <= set(ink(page))
    assert ("Home", "#merge#bell", ["bell a", "bell b", "left bar"]) in page.applied_groups()


def test_missed_layers_are_dragged_over_and_made_a_component(page):
    page.drag(10, 90, 340, 300)
    assert page.text_content("#picked") == "Picked: 2 layers"
    page.press("g")
    assert page.applied_groups() == sorted(
        [STAR_ON_HOME, STAR_ON_CART, BELL, LOGO, ("Home", "#merge#art", ["left bar", "right bar"])]
    )


def test_components_are_joined_and_split_again(page):
    page.click_at(130, 30)
    page.click_at(230, 30, "Shift")
    page.get_by_role("button", name="Join").click()
    assert page.rows() == ["icon", "bell"]
    joined = ("Home", "#merge#bell", ["bell a", "bell b", "logo a", "logo b"])
    assert page.applied_groups() == sorted([STAR_ON_HOME, STAR_ON_CART, joined])
    page.reload()
    page.click_at(130, 30)
    page.layer_row("bell a").click()
    page.layer_row("bell b").click(modifiers=["Control"])
    page.get_by_role("button", name="Split off").click()
    assert sorted(layers for _, _, layers in page.applied_groups()) == sorted(
        group[2] for group in [STAR_ON_HOME, STAR_ON_CART, BELL, LOGO]
    )


def test_the_keyboard_takes_a_layer_out_of_all_copies_for_good(tmp_path, visit):
    def screen(name, x):
        dot = build.oval("dot", (34, 18, 8, 8), build.style("#ff0000"))
        return build.artboard(name, (x, 0, 375, 667), [*glyph("star", 20, 20), dot])

    merged(tmp_path, build.sketch_file([screen("Home", 0), screen("Cart", 400)]))
    page = visit(tmp_path / "out/app.html")
    page.press("l ArrowDown ArrowUp")
    assert page.locator("#tree :focus .name").text_content() == "dot"
    page.press("Space x")
    assert page.rows() == ["icon"]
    assert page.applied_groups() == sorted([STAR_ON_HOME, STAR_ON_CART])
    assert run("merge", tmp_path / "out/app.sketch", "--check", "--method", "classical").exit_code == 0


def test_a_component_that_is_left_with_one_layer_is_rejected(page):
    page.click_at(130, 30)
    page.layer_row("bell a").click()
    page.press("x")
    assert page.applied_groups() == sorted([STAR_ON_HOME, STAR_ON_CART, LOGO])


def test_an_edit_that_cannot_be_written_is_refused_at_once(tmp_path, visit):
    veil = build.rectangle("veil", (0, 0, 375, 300), build.style("#00000011"))
    far = build.rectangle("far bar", (20, 200, 120, 90), build.style("#dddddd"))
    layers = [*glyph("star", 20, 20), veil, far, build.text("Hello", (20, 400, 100, 20))]
    merged(tmp_path, build.sketch_file([build.artboard("Home", (0, 0, 375, 667), layers)]))
    page = visit(tmp_path / "out/app.html")
    for layer, why in {"Hello": '"Hello" shows live text', "far bar": '"veil" lies between its layers'}.items():
        page.layer_row(layer).click()
        assert why in page.text_content("#refusal")
        page.press("e")
        assert page.text_content("#refusal").startswith("Nothing was changed.")
    assert page.is_visible(".culprit")
    assert page.is_disabled("#undo")


def test_a_figma_file_is_edited_by_node_ids(tmp_path, visit):
    bars = [fig_file.box(f"bar {at}", (90 + 50 * at, 60, 40, 30), guid=f"3:{at}") for at in (0, 1)]
    merged(tmp_path, fig_file.fig_file([fig_file.screen(*fig_file.face(), *bars)]), "app.fig")
    page = visit(tmp_path / "out/app.html")
    page.press("r")
    page.drag(85, 55, 190, 95)
    page.press("g")
    assert page.run_command().exit_code == 0
    result = read_result(tmp_path / "out/app.json")
    assert [[layer.id for layer in entry.layers] for entry in result.components] == [["3:0", "3:1"]]
    assert [entry.status for entry in result.declined] == ["rejected"]


def test_a_rejected_component_cannot_take_back_layers_that_another_has(page):
    page.click_at(130, 30)
    page.press("r")
    page.click_at(230, 30)
    page.layer_row("bell a").click()
    page.press("e")
    page.locator("#list .row", has_text="bell").click()
    page.press("a")
    assert '"logo" has taken its place' in page.text_content("#refusal")
