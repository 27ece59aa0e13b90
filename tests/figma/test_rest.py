import json
import math
from pathlib import Path

import numpy as np
import pytest

import uilm
from tests.batch.library import assert_refused, merge, shown, stored
from tests.figma.fig_file import colour, xy
from tests.figma.responses import fill, response, rest_frame, rest_node
from tests.figma.test_merging import FACE, command, ids
from uilm.drafts import read_draft
from uilm.drafts.drawing import Renderer
from uilm.images import encode_png


def saved(content, name="design.json", encoding="utf-8"):
    Path(name).write_text(json.dumps(content), encoding=encoding)
    return Path(name)


def pixels(content, scale=1):
    draft = read_draft(saved(content, "drawn.json"))
    return Renderer(draft).pixels(draft.boards[0], scale=scale)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (response(), "utf-8"),
        (response(), "utf-16"),  # as PowerShell redirects it
        ({"nodes": {"1:1": {"document": rest_frame()}, "9:9": None}}, "utf-8-sig"),
        (rest_frame(), "utf-8"),
        (response(geometry=False), "utf-8"),
    ],
    ids=["file", "UTF-16", "nodes", "bare node", "no geometry"],
)
def test_every_kind_of_response_merges_by_node_ids(content, encoding):
    [icon] = uilm.merge(saved(content, encoding=encoding), method="classical").components
    assert (icon.board, [layer.id for layer in icon.layers], icon.box) == ("1:1", FACE, (20, 20, 44, 44))


def test_a_folders_json_files_are_no_inputs():
    saved(response())
    assert_refused(merge("."), "holds nothing to read")


def test_geometry_paints_and_instances_are_drawn():
    stops = [{"position": place, "color": colour(code)} for place, code in ((0.4, "ff0000"), (0.6, "0000ff"))]
    down = {
        "type": "GRADIENT_LINEAR",
        "gradientStops": stops,
        "gradientHandlePositions": [xy(0.5, 0), xy(0.5, 1), xy(0, 0)],
    }
    dot = rest_node("I4:1;5:1", "RECTANGLE", (5, 5, 9, 9), "00ff00")
    image = pixels(
        response(
            rest_node("3:1", "RECTANGLE", (100, 50, 40, 40), fills=[down]),
            rest_node("4:1", "INSTANCE", (150, 50, 20, 20), componentId="5:0", children=[dot]),
        )
    )
    places = (32, 36), (135, 55), (105, 85), (160, 60)
    assert [bytes(image[y, x]).hex() for x, y in places] == ["ff0000", "ff0000", "0000ff", "00ff00"]
    assert image[20:40, 80:120].min() < 50  # the text is set, since a response has no glyphs


def test_a_turned_box_gets_its_size_back_from_its_upright_box():
    cosine, sine = math.cos(0.3), math.sin(0.3)
    place = (100, 50, 40 * cosine + 10 * sine, 40 * sine + 10 * cosine)
    turned = rest_node("3:1", "RECTANGLE", place, "000000", geometry=False, rotation=0.3)
    layer = read_draft(saved(response(turned, geometry=False))).boards[0].root.children[-1]
    assert layer.size == pytest.approx((40, 10)) and layer.box[:2] == pytest.approx((100, 50))


def test_runs_keep_their_own_style():
    runs = {
        "characterStyleOverrides": [0, 0, 7],
        "styleOverrideTable": {"7": {"fontWeight": 700, "fills": fill("ff0000")}},
    }
    style = {"fontFamily": "Open Sans", "fontPostScriptName": "OpenSans", "fontWeight": 400, "textCase": "UPPER"}
    words = rest_node("3:1", "TEXT", (0, 60, 90, 20), "000000", characters="😀ab", style=style, **runs)
    text = read_draft(saved(response(words))).boards[0].root.children[-1].text
    assert [(string, style.font, style.colour[0]) for string, style in text.runs] == [
        ("😀", "OpenSans", 0),
        ("A", "OpenSans-Bold", 1),
        ("B", "OpenSans", 0),
    ]


def test_without_geometry_the_outputs_say_what_is_missing():
    run = merge(saved(response(geometry=False)))
    assert run.exit_code == 0 and run.stderr.count("geometry=paths") == 1


@pytest.fixture
def export():
    Path("export.png").write_bytes(encode_png(pixels(response(), scale=2)))
    return Path("export.png")


@pytest.mark.parametrize("order", [1, -1])
def test_an_export_gives_the_pixels(export, order):
    source, layers = (export, saved(response(geometry=False)))[::order]
    run = merge(source, "--layers", layers)
    assert (run.exit_code, run.stderr) == (0, "")
    [icon] = stored(f"uilm-out/{source.stem}.json")["components"]
    assert (icon["board"], ids(icon), icon["box"]) == ("1:1", FACE, [20, 20, 44, 44])
    [asset] = shown(f"uilm-out/{source.stem}.assets")
    picture = uilm.images.read_image(f"uilm-out/{source.stem}.assets/{asset}")
    assert (picture == (255, 0, 0)).all(axis=2).any()  # the vector, of which the response has just the box


def test_an_export_may_show_what_sticks_out_of_its_frame(export):
    padded = np.pad(pixels(response(), scale=2), ((8, 40), (20, 20), (0, 0)), constant_values=128)
    Path("shadow.png").write_bytes(encode_png(padded))
    bounds = {"x": 490, "y": 296, "width": 220, "height": 124}
    layers = saved(rest_frame(geometry=False, absoluteRenderBounds=bounds))
    plain, cut = (uilm.merge(path, layers=layers, method="classical").components for path in (export, "shadow.png"))
    assert plain == cut and plain[0].look


def test_the_frame_of_an_export_is_named_where_its_proportions_do_not_tell(export):
    layers = saved({"nodes": {"1:1": {"document": rest_frame()}, "8:8": {"document": rest_frame(id="8:8")}}})
    assert_refused(merge(export, "--layers", layers), "2 frames", "--board")
    assert merge(export, "--layers", layers, "--board", "8:8", "--only", "json").exit_code == 0
    assert stored("uilm-out/export.json")["components"][0]["board"] == "8:8"


def test_a_review_of_an_export_is_applied(export):
    layers = saved(response(geometry=False))
    merge(export, "--layers", layers, "--only", "json")
    result = stored("uilm-out/export.json")
    result["components"][0]["name"] = "smile"
    run = command("apply", export, saved(result, "reviewed.json"), "--layers", layers, "-o", "again")
    assert run.exit_code == 0 and shown("again/export.assets")[0].startswith("smile")
