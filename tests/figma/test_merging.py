import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import uilm
from tests.batch.library import assert_refused, merge, shown, stored
from tests.figma.fig_file import box, commands, face, frame, group, instance, node, screen, text, write_fig
from uilm.cli import app
from uilm.drafts import layer_table, read_draft
from uilm.drafts.drawing import Renderer
from uilm.drafts.regroup import Declined, merge_layers

FACE = ["2:1", "2:2", "2:3"]
STORED = Path(__file__).with_name("stored")
MASTER = node("SYMBOL", "Face", (0, 0, 24, 24), children=face(0, 0), guid="2:0")


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def ids(entry):
    return [layer["id"] for layer in entry["layers"]]


def test_a_fig_gives_a_result_by_node_ids_and_no_draft():
    design = write_fig(screen(*face(), text("Hello", (80, 20, 50, 10))), frame("Other", (0, 0, 9, 9), []))
    run = merge(design, "--board", "1:1")
    assert (run.exit_code, run.stderr) == (0, "")
    assert shown("uilm-out") == ["design.assets", "design.html", "design.json"]
    result = stored("uilm-out/design.json")
    assert (result["source"]["kind"], result["source"]["sha256"]) == (
        "figma",
        hashlib.sha256(design.read_bytes()).hexdigest(),
    )
    [icon] = result["components"]
    assert (icon["board"], ids(icon), icon["box"], icon["status"]) == ("1:1", FACE, [20, 20, 44, 44], "grouped")
    assert_refused(merge(design, "--only", "sketch"), "no merged draft")


def test_boards_are_found_through_sections_and_sets_of_variants():
    variants = frame("Faces", (0, 0, 50, 50), [MASTER], isStateGroup=True)
    section = node("SECTION", "Flow", (0, 0, 900, 900), children=[screen(), variants, box("Scrap", (9, 9, 9, 9))])
    hidden = [frame("Internal", (0, 0, 9, 9), [])]
    boards = read_draft(write_fig(section, frame("Off", (0, 0, 9, 9), [], visible=False), stored=hidden)).boards
    assert [(board.id, board.kind) for board in boards] == [("1:1", "frame"), ("2:0", "master"), ("0:1", "loose")]


def test_the_table_has_the_kinds_that_the_scorer_knows():
    squircle = {"commandsBlob": commands(*((step % 2 * 9, step / 2) for step in range(16)))}
    layers = [
        frame("Plate", (0, 0, 9, 9), [], "ff0000", cornerRadius=2.0, cornerSmoothing=0.6, fillGeometry=[squircle]),
        node("ELLIPSE", "Oval", (0, 0, 9, 5), "ff0000"),
        node("LINE", "Rule", (0, 0, 9, 0)),
        instance("Icon", (0, 0, 24, 24), "2:0"),
        instance("Button", (0, 0, 24, 24), "3:0"),
        box("Mask", (0, 0, 5, 5), mask=True),
        box("Photo", (0, 0, 9, 9), fillPaints=[{"type": "IMAGE"}]),
    ]
    button = node("SYMBOL", "Button", (0, 0, 24, 24), children=[text("Go", (0, 0, 20, 10))], guid="3:0")
    draft = read_draft(write_fig(screen(*layers), stored=[MASTER, button]))
    rows = layer_table(draft, draft.boards[0]).rows
    assert [row.kind for row in rows] == ["rectangle", "oval", "line", "instance", "text", "rectangle", "image"]
    assert [row.inked for row in rows] == [True, True, False, True, True, False, True]
    assert (rows[0].paint, rows[-1].box) == ("fill:ff0000", (0, 0, 5, 5))


def merged_by_hand(*layers, **options):
    """Merge the face, see that no pixel changes, and return the tagged layer."""
    draft = read_draft(write_fig(*layers, **options))
    before = [Renderer(draft).pixels(board) for board in draft.boards]
    members = [layer for layer in draft.boards[0].root.walk() if layer.id.rpartition(";")[2] in FACE]
    tagged, _ = merge_layers(draft, members, "icon")
    assert all(map(np.array_equal, before, (Renderer(draft).pixels(board) for board in draft.boards)))
    return draft, tagged


def test_a_frame_that_holds_just_one_graphic_is_renamed_even_in_auto_layout():
    _, tagged = merged_by_hand(screen(frame("Smile", (0, 0, 24, 24), face(0, 0), guid="4:4"), stackMode="VERTICAL"))
    assert (tagged.id, tagged.name) == ("4:4", "#merge#Smile")


def test_a_component_keeps_its_name_and_its_instances_show_the_new_group():
    draft, tagged = merged_by_hand(screen(MASTER, instance("Copy", (50, 0, 24, 24), "2:0")))
    master, copy = draft.boards[0].root.children
    assert (master.name, tagged.parent) == ("Face", master)
    [inner] = copy.expand().children
    assert (inner.name, inner.box, len(inner.children)) == ("#merge#icon", (50, 0, 74, 24), 3)


HEAD, *EYES = face()
FAR = box("Far", (90, 0, 9, 9))


@pytest.mark.parametrize(
    ("design", "code"),
    [
        (instance("Screen", (0, 0, 24, 24), "2:0"), "instance"),
        (screen(*face(), FAR, stackMode="HORIZONTAL"), "layout"),
        (screen(HEAD | {"scrollBehavior": "FIXED_WHEN_CHILD_OF_SCROLLING_FRAME"}, *EYES), "layout"),
        (screen(HEAD, box("Mask", (25, 27, 70, 5), mask=True), *EYES, FAR), "masking"),
        (screen(HEAD, box("Veil", (0, 0, 50, 50)), *EYES), "stacking"),
        (screen(frame("Clip", (0, 0, 99, 30), [FAR, HEAD]), *EYES), "parent"),
        (screen(group("Link", (0, 0, 99, 44), [FAR, HEAD], prototypeInteractions=[{"id": "1:9"}]), *EYES), "parent"),
    ],
)
def test_a_merge_that_would_change_the_design_is_declined(design, code):
    with pytest.raises(Declined) as declined:
        merged_by_hand(design, stored=[MASTER] if code == "instance" else ())
    assert declined.value.obstacle.code == code


def test_render_takes_any_frame_by_its_id_as_a_link_spells_it():
    design = write_fig(screen(frame("Smile", (9, 9, 24, 24), face(0, 0), guid="4:4")))
    assert command("render", design, "--board", "4-4", "--board", "1:1", "-o", "pictures").exit_code == 0
    assert shown("pictures") == ["1_1.png", "4_4.png"]
    assert uilm.images.read_image("pictures/4_4.png").shape == (24, 24, 3)


def test_a_data_set_takes_labels_by_node_ids():
    write_fig(screen(*face()))
    Path("labels").mkdir()
    label = {"groups": [{"kind": "icon", "box": [20, 20, 44, 44], "layers": FACE, "optional": []}], "either": []}
    Path("labels/design.json").write_text(json.dumps({"boards": {"1:1": label}}))
    run = command("dataset", ".", "--labels", "labels", "-o", "set")
    assert run.exit_code == 0, run.output
    assert any(stored(path).get("annotations") for path in Path("set").rglob("*.json"))


@pytest.fixture
def reviewed():
    """Review the result that the first release made of a .fig, through its converter."""
    shutil.copy(STORED / "format-1-design.fig", "design.fig")
    result = stored(STORED / "format-1-design.json")
    _, accepted, rejected, renamed, regions, _, _, deleted = result["components"]
    accepted |= {"accepted": True}
    rejected |= {"status": "rejected"}
    renamed |= {"name": "happy"}
    regions |= {"name": "mountains"}
    result["components"] = [one for one in result["components"] if one not in (rejected, deleted)]
    result["declined"] = [rejected]
    result["boards"][1]["layers_after"] += 2
    Path("reviewed.json").write_text(json.dumps(result))
    return "reviewed.json"


def test_a_format_1_result_of_a_fig_opens_whole():
    result, raw = uilm.read_result(STORED / "format-1-design.json"), stored(STORED / "format-1-design.json")
    assert [[layer.id for layer in one.layers] for one in result.components] == list(map(ids, raw["components"]))


@pytest.mark.parametrize(
    "way", [("apply", "design.fig"), ("merge", "design.fig", "--method", "classical", "--decisions")]
)
def test_the_decisions_of_a_format_1_result_survive_by_node_ids(reviewed, way):
    run = command(*way, reviewed, "--only", "json")
    assert (run.exit_code, run.stderr) == (0, "")
    result = stored("uilm-out/design.json")
    assert {ids(one)[0]: (one["name"], one.get("accepted"), len(ids(one))) for one in result["components"]} == {
        "8:1": ("icon", None, 3),
        "2:1": ("icon", True, 3),
        "4:1": ("happy", None, 3),
        "5:1": ("mountains", None, 2),
    }
    assert sorted((ids(one)[0], one["status"]) for one in result["declined"]) == [
        ("3:1", "rejected"),
        ("9:1", "rejected"),
    ]


def test_a_format_1_review_follows_the_design_to_a_later_revision(reviewed):
    write_fig(screen(*face(), *face(120, 20, 3), *face(60, 60, 12)))
    assert merge("design.fig", "--decisions", reviewed, "--only", "json").exit_code in (0, 1)
    result = stored("uilm-out/design.json")
    assert [(ids(one)[0], one.get("accepted")) for one in result["components"]] == [("2:1", True), ("12:1", None)]
    assert [(ids(one)[0], one["status"]) for one in result["declined"]] == [("3:1", "rejected")]
    assert "mountains" in {one["name"] for one in result["unfit"]}


def test_real_files_of_every_version_are_read_without_loss(real_data):
    for path in (real_data / "figma/files").iterdir():
        draft = read_draft(path)
        kinds = {row.kind for board in draft.boards[:3] for row in layer_table(draft, board).rows}
        assert draft.boards and not draft.warnings and "unknown" not in kinds, path.name
