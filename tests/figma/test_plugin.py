import json
import os
import shutil
import subprocess

import pytest

import uilm
from tests.batch.library import stored
from tests.figma.fig_file import box, face, frame, group, instance, node, screen, text, write_fig
from tests.figma.plugin import APPLY, PLUGIN, assert_same_design, lines, run, tree_of, walk
from tests.figma.responses import response
from uilm.drafts import read_draft

FACE = ["2:1", "2:2", "2:3"]


@pytest.fixture(scope="module", autouse=True)
def built(tmp_path_factory):
    if not (PLUGIN / "node_modules").is_dir():
        (pytest.fail if os.environ.get("UILM_REQUIRE_PLUGIN") else pytest.skip)("needs `npm install` in figma-plugin")
    folder = tmp_path_factory.mktemp("plugin")
    subprocess.run(["node", "build.js", folder], cwd=PLUGIN, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UILM_PLUGIN_BUILD", str(folder))
        yield folder


def merged(path):
    uilm.merge(path, "out", method="classical", only="json")
    return stored(f"out/{path.stem}.json")


def by_hand(*ids, **fields):
    entry = {"layers": [{"id": one} for one in ids], "board": "1:1", **fields}
    return {"format": 2, "source": {"kind": "figma"}, "components": [entry]}


def tagged(state):
    groups = (one for one in walk(state["tree"]) if "#merge#" in one["name"])
    return {one["id"]: [inner["id"] for inner in walk(one) if not inner["children"]] for one in groups}


def varied_design():
    head, *eyes = face(140, 20, 6)
    icons = [
        *face(),
        frame("Smile", (60, 20, 24, 24), face(0, 0, 3), guid="3:0"),
        group("Masked", (100, 20, 24, 60), [box("Mask", (0, 0, 24, 24), mask=True), *face(0, 0, 4)]),
        frame("Exported", (20, 60, 24, 24), face(0, 0, 5), exportSettings=[{"suffix": ""}]),
        head,
        text("Between", (60, 70, 70, 10)),
        *eyes,
    ]
    master = node("SYMBOL", "Size=Small", (0, 0, 24, 24), children=face(0, 0, 7))
    return write_fig(screen(*icons), pages=[node("CANVAS", "Icons", children=[master])])


def assert_applies(path):
    result = merged(path)
    before, first, second = run(tree_of(path), result, APPLY, APPLY)
    assert [(line["state"], line["note"]) for line in lines(first)] == [
        (one["status"], "") for one in result["components"]
    ]
    leaves = [layer for board in read_draft(path).boards for layer in board.root.walk(hidden=True)]
    unseen = {one.id for one in leaves if not (all(at.visible for at in (one, *one.ancestors())) and one.has_ink)}
    assert_same_design(before, first, ignoring=unseen | {one.id for one in leaves if one.is_container})
    groups = [{inner["id"] for inner in walk(one)} for one in walk(first["tree"]) if "#merge#" in one["name"]]
    painted = {one.id for one in leaves if not one.is_container} - unseen
    assert sorted(sorted(ids & painted) for ids in groups) == sorted(
        sorted(layer["id"] for layer in one["layers"]) for one in result["components"]
    )
    assert first["undoSteps"] == [first["edits"]]
    assert (second["tree"], second["edits"]) == (first["tree"], first["edits"])
    assert {line["state"] for line in lines(second)} <= {"kept"}
    return first


def test_it_makes_the_results_groups_once_in_one_undo_step():
    after = assert_applies(varied_design())
    assert len(tagged(after)) == 6
    assert {"#merge#Smile", "Exported", "Size=Small"} <= {one["name"] for one in walk(after["tree"])}


def test_it_applies_the_result_of_a_rest_response(tmp_path):
    (tmp_path / "design.json").write_text(json.dumps(response()))
    assert list(tagged(assert_applies(tmp_path / "design.json")).values()) == [FACE]


def test_real_files(real_data):
    for pattern in ("*since-fyi*.fig", "*Yapper*.fig", "*flutter__sample.json"):
        [path] = (real_data / "figma/files").glob(pattern)
        assert tagged(assert_applies(path))


def changed(**fields):
    head, left, right = face()
    return [head, left, right | fields]


@pytest.mark.parametrize(
    ("edited", "words"),
    [
        (screen(*face()[:2]), "no longer there"),
        (screen(*changed(visible=False)), "now hidden"),
        (screen(*changed(name="Nose")), 'now called "Nose"'),
        (screen(*face()[:2], face(60)[2]), "moved or resized"),
        (screen(*face(), guid="8:8"), "left its frame"),
        (screen(*face(), stackMode="HORIZONTAL"), "auto layout"),
        (screen(face()[0], box("Veil", (0, 0, 50, 50)), *face()[1:]), '"Veil" lies between'),
        (screen(face()[0], box("Mask", (0, 0, 50, 50), mask=True), *face()[1:], text("a", (0, 0, 9, 9))), "mask"),
        (
            screen(group("Faded", (0, 0, 99, 44), [face()[0], box("Far", (90, 0, 9, 9))], opacity=0.5), *face()[1:]),
            "Faded",
        ),
        (screen(*changed(scrollBehavior="FIXED_WHEN_CHILD_OF_SCROLLING_FRAME")), "scrolls"),
        (screen(group("#nomerge#Face", (0, 0, 44, 44), face())), "tagged already"),
    ],
)
def test_what_has_changed_since_is_skipped_with_the_reason(edited, words):
    result = merged(write_fig(screen(*face())))
    _, after = run(tree_of(write_fig(edited)), result, APPLY)
    [line] = lines(after)
    assert (line["state"], after["edits"]) == ("skipped", 0)
    assert words in line["note"]


def test_layers_inside_an_instance_are_skipped():
    master = node("SYMBOL", "Face", (0, 0, 24, 24), children=face(0, 0), guid="2:0")
    path = write_fig(screen(instance("Face", (0, 0, 24, 24), "2:0", guid="5:5")), stored=[master])
    _, after = run(tree_of(path), by_hand("I5:5;2:1", "I5:5;2:2"), APPLY)
    assert (lines(after)[0]["note"], after["edits"]) == ('Its layers lie inside "Face".', 0)


def test_a_group_made_in_review_takes_its_layers_from_plain_groups():
    head, *eyes = face()
    path = write_fig(
        screen(group("Some", (0, 0, 99, 44), [box("Far", (90, 0, 9, 9)), head]), *eyes, box("Top", (0, 0, 30, 30)))
    )
    before, after = run(tree_of(path), by_hand(*FACE, name="Smile", edited=True), APPLY)
    assert_same_design(before, after)
    assert [one["name"] for one in after["tree"]["children"][0]["children"][0]["children"]] == [
        "Some",
        "#merge#Smile",
        "Top",
    ]


def test_a_rejected_group_loses_its_tag_and_is_protected():
    path = write_fig(screen(group("#merge#Face", (0, 0, 44, 44), face()), *face(60, 20, 3)))
    result = merged(path)
    result |= {"components": [], "declined": [one | {"status": "rejected"} for one in result["components"]]}
    _, first, second = run(tree_of(path), result, APPLY, APPLY)
    names = [one["name"] for one in first["tree"]["children"][0]["children"][0]["children"]]
    assert names == ["#nomerge#Face", "#nomerge#Head", "#nomerge#Left eye", "#nomerge#Right eye"]
    assert (second["edits"], lines(second)) == (first["edits"], lines(first))


def test_a_component_is_selected_on_its_page():
    path = varied_design()
    result = merged(path)
    select = {"type": "select", "index": len(result["components"]) - 1}
    _, layers, _, whole = run(tree_of(path), result, select, APPLY, select)
    assert layers["selection"] == layers["shown"] == ["7:1", "7:2", "7:3"] and layers["page"] != "0:1"
    assert tagged(whole)[whole["selection"][0]] == layers["selection"]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("<html>", "not a uilm result"),
        (by_hand("2:1") | {"format": 1}, "uilm apply"),
        (by_hand("2:1") | {"format": 99}, "later uilm"),
        (by_hand("2:1") | {"source": {"kind": "sketch"}}, "not the result of a Figma file"),
        (by_hand(), "lists no layers"),
    ],
)
def test_another_file_is_refused(result, words):
    [state] = run(tree_of(write_fig(screen())), result)
    assert words in state["replies"][0]["message"]


def test_it_can_reach_no_network():
    assert stored(PLUGIN / "manifest.json")["networkAccess"] == {"allowedDomains": ["none"]}


@pytest.fixture
def page():
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium") or pytest.skip("no Chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


def test_the_panel_passes_the_file_on_and_shows_names_as_text(page, built):
    page.set_content((built / "panel.html").read_text("utf-8"))
    page.evaluate("window.sent = []; addEventListener('message', (event) => sent.push(event.data.pluginMessage))")
    page.set_input_files("#file", {"name": "a.json", "mimeType": "application/json", "buffer": b"{}"})
    page.wait_for_function("sent.length === 1")
    line = {"name": "<b>cart</b>", "board": "Home", "state": "skipped", "note": "It moved."}
    page.evaluate("line => postMessage({pluginMessage: {type: 'lines', lines: [line]}}, '*')", line)
    page.get_by_text("<b>cart</b>").click()
    page.click("#apply")
    page.wait_for_function("sent.length === 4")
    assert page.inner_text("#summary") == "1 skipped"
    assert [one for one in page.evaluate("sent") if one["type"] != "lines"] == [
        {"type": "open", "text": "{}"},
        {"type": "select", "index": 0},
        APPLY,
    ]
