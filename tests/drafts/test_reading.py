"""From a file to boards, boxes and layer tables."""

import io
import json
import zipfile

import pytest

import uilm
from uilm.drafts import layer_table, read_draft
from uilm.drafts.sketch import SketchDraft
from uilm.drafts.sketch import build as b
from uilm.errors import InputError
from uilm.table import Kind

BLACK = b.style("#000000")


def draft_of(*layers):
    return SketchDraft(b.sketch_file(list(layers)))


def table_of(*layers):
    draft = draft_of(b.artboard("board", (500, 500, 200, 200), list(layers)))
    return layer_table(draft, draft.boards[0])


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return buffer.getvalue()


def test_every_kind_of_board_is_found():
    def frame(name, x):
        return b.group(name, [b.oval("dot", (x, 0, 50, 50), BLACK)], groupBehavior=1)

    section = b.group("section", [b.group("frame", [frame("nested", 900)], groupBehavior=1)])
    loose = b.oval("loose", (-30, -40, 10, 20), BLACK)
    draft = draft_of(b.artboard("art", (0, 0, 9, 9), []), b.master("sym", (20, 0, 9, 9), []), section, loose)
    found = [(board.name, board.kind, board.root.path) for board in draft.boards]
    assert found == [
        ("art", "artboard", (0, 0)),
        ("sym", "master", (0, 1)),
        ("frame", "frame", (0, 2, 0)),
        ("Page 1", "loose", (0,)),
    ]
    assert [layer.box for layer in draft.boards[-1].root.leaves()] == [(0, 0, 10, 20)]


def test_boxes_follow_rotation_then_flip_through_groups():
    def corner_box(**fields):
        parts = [b.rectangle("corner", (0, 0, 10, 20), BLACK), b.rectangle("all", (0, 0, 100, 100), BLACK)]
        return pytest.approx(table_of(b.group("g", parts, **fields)).rows[1].box)

    assert corner_box(rotation=90) == (0, 90, 20, 100)
    assert corner_box(rotation=90, isFlippedHorizontal=True) == (80, 90, 100, 100)


def test_kinds_come_from_outlines_in_old_and_new_files():
    old_oval = b.oval("oval", (0, 0, 9, 9), BLACK)
    old_oval["path"] = {"isClosed": True, "points": old_oval.pop("points")}
    table = table_of(
        b.combined("old", [old_oval], BLACK),
        b.path("imported box", [(0, 0), (9, 0), (9, 9), (0, 9)], BLACK),
        b.path("line", [(0, 0), (9, 0)], b.style(borders=[b.border("#000000")]), closed=False),
        b.path("wedge", [(0, 0), (9, 0), (9, 9)], BLACK),
        b.bitmap("photo", (0, 0, 9, 9), "images/a"),
        b.text("words", (0, 0, 9, 9)),
    )
    assert [row.kind for row in table.rows] == [Kind.OVAL, Kind.RECTANGLE, Kind.LINE, Kind.PATH, Kind.IMAGE, Kind.TEXT]


def test_the_table_cuts_boxes_to_masks_and_leaves_out_what_does_not_show():
    table = table_of(
        b.rectangle("mask", (10, 10, 20, 20), b.style(), hasClippingMask=True),
        b.oval("clipped", (0, 0, 100, 20), BLACK),
        b.oval("hidden", (0, 0, 9, 9), BLACK, isVisible=False),
        b.oval("free", (0, 0, 100, 20), BLACK, shouldBreakMaskChain=True),
    )
    assert {table.rows[row].name: table.rows[row].box for row in table.leaves} == {
        "clipped": (10, 10, 30, 20),
        "free": (0, 0, 100, 20),
    }


@pytest.mark.parametrize(
    "strange", [None, 7, {"_class": "oval"}, {"_class": []}, b.layer("hologram", "new", (0, 0, 9, 9))]
)
def test_a_strange_layer_costs_a_warning(strange):
    draft = draft_of(b.artboard("board", (0, 0, 99, 99), [strange, b.oval("dot", (0, 0, 9, 9), BLACK)]))
    assert len(draft.warnings) == 1
    assert [row.kind for row in layer_table(draft, draft.boards[0]).rows] == [Kind.UNKNOWN, Kind.OVAL]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"SQLite format 3\0" + bytes(100), "SQLite"),
        (b"version https://git-lfs.github.com/spec/v1\n", "LFS"),
        (b.sketch_file([])[:-40], "cut short"),
        (b"plain words", "not a Sketch file"),
        (zipped(word_xml="<a/>"), "no Sketch document"),
        (zipped(document_json="{"), "not valid JSON"),
        (zipped(document_json="{}"), "lists no pages"),
        (zipped(document_json=json.dumps({"pages": [{"_ref": "pages/gone"}]})), "pages/gone.json is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "bad.sketch").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.sketch: .*{cause}"):
        read_draft(tmp_path / "bad.sketch")


def test_a_graphic_at_the_top_of_a_page_is_a_board():
    graphic = b.group("graphic", [b.oval("dot", (0, 0, 50, 50), BLACK)], groupBehavior=2)
    assert [(board.name, board.kind) for board in draft_of(graphic).boards] == [("graphic", "frame")]


def with_an_icon():
    parts = [b.oval("lens", (10, 10, 12, 12), BLACK), b.path("handle", [(19, 19), (28, 26), (26, 28)], BLACK)]
    return zipfile.ZipFile(io.BytesIO(b.sketch_file([b.artboard("Home", (0, 0, 375, 667), parts)], {"images/a": b"a"})))


def merged_members(path):
    assert len(uilm.merge(path, path.parent / f"{path.stem}-out", method="classical", only="sketch").components) == 1
    with zipfile.ZipFile(path.parent / f"{path.stem}-out" / f"{path.stem}.sketch") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    "spelling", ["app/{}", "app\\{}", "{}", None], ids=["wrapped", "both", "backslashes", "folder"]
)
def test_a_file_that_was_unzipped_or_zipped_again_merges_like_the_original(tmp_path, spelling):
    original, other = with_an_icon(), tmp_path / "other.sketch"
    (tmp_path / "clean.sketch").write_bytes(original.fp.getvalue())
    if spelling is None:
        original.extractall(other)
        (other / "notes.txt").write_text("no part of the draft")
    else:
        with zipfile.ZipFile(other, "w") as archive:
            for name in original.namelist():
                archive.writestr(
                    spelling.format(name if "/" in spelling else name.replace("/", "\\")), original.read(name)
                )
            archive.writestr("__MACOSX/app/._document.json", b"")
    assert merged_members(other) == merged_members(tmp_path / "clean.sketch")
