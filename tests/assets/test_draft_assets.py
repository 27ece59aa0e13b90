import re
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.assets.exporting import BLACK, BLUE, GREEN, RED, export, fragments, halves, marked, screen, triangle
from uilm.drafts import Renderer
from uilm.drafts.sketch import SketchDraft
from uilm.drafts.sketch import build as b
from uilm.drafts.sketch.export_marks import mark_exports
from uilm.errors import InputError
from uilm.output.assets import AssetOptions
from uilm.output.assets.names import stem_of

PHOTO = {"images/photo.png": halves()}


def photo(frame=(0, 200, 200, 100)):
    return b.bitmap("Beach", frame, "images/photo.png")


def test_what_css_can_draw_is_left_to_it():
    rule = b.path("Line", [(0, 300), (375, 300)], b.style(borders=[b.border(BLACK)]), closed=False)
    boxes = [
        b.rectangle("Card", (10, 10, 300, 100), b.style(b.gradient([RED, BLUE]), shadows=[b.shadow(BLACK)]), 8),
        b.oval("Ellipse", (10, 150, 80, 40), b.style(RED)),
        b.path("Imported box", [(10, 400), (10, 440), (200, 440), (200, 400)], b.style(RED)),
    ]
    assert export([screen(*boxes, rule, b.text("Hello", (0, 500, 100, 20)), triangle("Play", 300, 600))]).stems == [
        "play"
    ]


def test_what_does_not_show_is_not_exported():
    clear = b.path("Clear", [(0, 0), (9, 0), (0, 9)], b.style(RED, opacity=0))
    unseen = [triangle("Hidden", 10, 100, isVisible=False), triangle("Off the board", 500, 10), clear]
    assert not export([screen(*unseen)]).assets


def test_vectors_are_svg_and_pictures_png_at_2x():
    done = export([screen(photo(), triangle("Play", 40.5, 40))], PHOTO)
    beach, play = done.assets
    assert (beach.files, beach.kind, done.pixels(beach).shape) == ((f"{beach.name}@2x.png",), "picture", (200, 400, 4))
    assert play.placements[0].box == (40.5, 40, 60.5, 60)
    assert ElementTree.fromstring(done.exported.files[f"{play.name}.svg"]).get("viewBox") == "0 0 20 20"


@pytest.mark.parametrize(
    ("options", "endings"),
    [
        ({"format": "png", "scales": (3, 1, 1.5)}, [".png", "@1.5x.png", "@3x.png"]),
        ({"format": "webp"}, ["@2x.webp"]),
        ({"format": "svg"}, [".svg"]),
    ],
)
def test_options_change_the_files_and_not_the_names(options, endings):
    usual, done = (export([screen(photo(), triangle("Play", 40, 40))], PHOTO, **chosen) for chosen in ({}, options))
    assert list(done.exported.files) != list(usual.exported.files)
    assert [asset.files for asset in done.assets] == [tuple(a.name + end for end in endings) for a in usual.assets]
    assert done.pixels(done.named("play")).shape[0] == 20 * max(options.get("scales", (2,)))


@pytest.mark.parametrize("options", [{"scales": ()}, {"scales": (0,)}, {"scales": (float("nan"),)}, {"format": "gif"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        AssetOptions(**options)


def test_an_asset_has_its_shadow_and_opacity_and_nothing_of_its_neighbours():
    shaded = b.group("Pin", [triangle("Path", 40, 40)], style=b.style(shadows=[b.shadow(BLUE, 6, 6, 4)]))
    faded = b.group("Row", [shaded, b.text("Label", (45, 45, 200, 20))], style=b.style(opacity=0.5))
    done = export([screen(b.rectangle("Ground", (0, 0, 375, 200), b.style(GREEN)), faded)])
    (pin,), draft = done.assets, done.outcome.draft
    layer = next(layer for layer in draft.boards[0].root.walk() if layer.name == "Pin")
    box = pin.placements[0].box
    design = Renderer(draft).rgba(draft.boards[0], scale=2, only=[layer], region=box, background=False)
    assert box[2] > 66
    assert np.abs(done.pixels(pin)[..., 3].astype(int) - design[..., 3]).max() <= 2
    assert not done.pixels(pin)[..., 1].any()


def test_copies_share_a_file_and_other_colours_do_not():
    rounded = b.rectangle("Mask", (100, 100, 200, 200), b.style(), radius=12, hasClippingMask=True)
    masked = b.group("Card", [rounded, triangle("Play copy", 150.3, 150), b.text("Hi", (120, 250, 50, 20))])
    second = screen(masked, triangle("Play", 10, 10, "#f80000"), name="Other")
    done = export([screen(triangle("Play", 40, 40)), second])
    assert done.stems == ["play", "play"]
    assert sorted([place.board_index for place in asset.placements] for asset in done.assets) == [[0, 1], [1]]


def test_an_unrelated_edit_renames_nothing():
    before = export([screen(triangle("Play", 40, 40), *fragments(200, 200), photo((0, 400, 200, 100)))], PHOTO)
    added = [triangle("Play", 10, 100, BLUE), triangle("Path", 300, 100, GREEN)]
    edited = screen(*added, triangle("Play", 77.7, 31), *fragments(200, 250), photo((9, 400, 200, 100)))
    after = export([screen(triangle("Play", 0, 0, BLACK), name="First"), edited], PHOTO)
    assert before.exported.files.items() < after.exported.files.items()


@pytest.mark.parametrize(
    ("own", "stem"),
    [
        (["#merge#class:hero#Shopping Cart Copy 3"], "shopping-cart"),
        (["Icons/24/ArrowLeft"], "icons-24-arrow-left"),
        (["Group 12", "Combined Shape", "ic_search@2x.png"], "ic-search"),
        (["编组 3备份", "购物车"], "购物车"),
        (["../../<script>: CON?"], "script-con"),
        (["Page-1", "Fill 1", "🙂", "\ud83d"], "tab-bar-icon"),
        (
            ["Library/" + "very long/" * 3 + "and so on and so forth without end/bell"],
            "long-and-so-on-forth-without-end-bell",
        ),
    ],
)
def test_names(own, stem):
    assert stem_of(own, ["Group 2", "Tab Bar"], "icon").text == stem


def test_no_layer_name_reaches_the_svg():
    done = export([screen(triangle('"><script>../x', 40, 40))])
    ((name, data),) = done.exported.files.items()
    assert re.fullmatch(r"script-x-[0-9a-f]{6}\.svg", name)
    assert b"script" not in data


def test_unused_masters_come_only_on_request():
    def layers():
        used = b.master("Used", (0, 0, 24, 24), fragments(2, 2))
        unused = b.master("Unused", (0, 0, 24, 24), [triangle("Path", 2, 2)])
        return [screen(b.instance(used, (10, 10, 24, 24))), used, unused]

    usual, everything = export(layers()), export(layers(), unused_masters=True)
    assert (usual.stems, everything.stems) == (["used"], ["unused", "used"])
    assert usual.assets[0].placements[0].component == usual.outcome.result.components[0].id
    assert everything.named("unused").placements[0].box == (0, 0, 24, 24)
    assert "--unused-masters" in export(layers()[1:]).exported.result.warnings[0]


def test_marked_layers_are_exported_and_their_text_stays_live():
    button = marked(b.group("Button", [triangle("Play", 40, 40), b.text("Play", (70, 40, 100, 20))]))
    done = export([screen(marked(b.rectangle("Swatch", (0, 300, 90, 90), b.style(RED))), button)])
    assert {stem: done.named(stem).placements[0].extra for stem in done.stems} == {
        "button": True,
        "play": None,
        "swatch": True,
    }


def test_a_slice_gives_its_name_and_size():
    done = export([screen(triangle("Path", 40, 40), marked(b.layer("slice", "Send", (34, 34, 32, 32))))])
    assert (done.stems, done.assets[0].placements[0].box) == (["send"], (34, 34, 66, 66))


def test_a_marked_board_is_an_image_unless_it_is_a_screen():
    app_icon = marked(b.artboard("App", (500, 0, 60, 60), [b.oval("Oval", (10, 10, 40, 40), b.style(RED))], BLUE))
    done = export([marked(screen(b.text("Hello", (0, 0, 100, 20)))), app_icon])
    assert done.stems == ["app"]
    assert [done.colour_at(done.assets[0], x, 30) for x in (2, 30)] == [BLUE, RED]


def test_a_backdrop_is_cut_to_the_board_and_a_carousel_s_photo_is_not():
    done = export([screen(photo((-100, 0, 600, 300)), photo((300, 400, 200, 100)))], PHOTO)
    assert sorted(asset.placements[0].box for asset in done.assets) == [(0, 0, 375, 300), (300, 400, 500, 500)]


def test_a_blend_mode_is_left_to_the_page():
    glow = triangle("Glow", 40, 40)
    glow["style"]["contextSettings"] = b.context(blend_mode=2)
    assert export([screen(glow)]).assets[0].placements[0].blend == "multiply"


def test_icon_font_glyphs_are_listed():
    strings = [("\uf002", "FontAwesome"), ("\uf002", "FontAwesome"), ("home", "MaterialIcons-Regular")]
    strings += [("\U00100185 Back", "SFProText-Regular"), ("Hello", "Lexicon")]
    texts = [b.text(string, (0, 50 * at, 99, 20), font=font) for at, (string, font) in enumerate(strings)]
    done = export([screen(*texts)])
    assert [(g.font, g.code_point, g.ligature, len(g.placements)) for g in done.exported.result.glyphs] == [
        ("FontAwesome", 0xF002, None, 2),
        ("MaterialIcons-Regular", None, "home", 1),
        ("SFProText-Regular", 0x100185, None, 1),
    ]
    assert done.stems == ["search"] and len(done.assets[0].placements) == 2  # Font Awesome is at hand


def test_merged_groups_get_export_marks():
    logo = b.group("#merge#Logo", [photo(), triangle("Path", 10, 210)])
    own = marked(b.group("#merge#Own", fragments(300, 500)))
    draft, result = (outcome := export([screen(*fragments(40, 40), logo, own)], PHOTO).outcome).draft, outcome.result
    mark_exports(draft, result, (1, 2))
    groups = SketchDraft(draft.to_bytes()).boards[0].root.children
    formats = [[(f["fileFormat"], f["scale"]) for f in g.record["exportOptions"]["exportFormats"]] for g in groups]
    assert formats == [[("svg", 1)], [("png", 1), ("png", 2)], [("png", 1)]]


def test_a_frame_s_picture_is_exported_without_what_stands_on_it():
    picture = b.fill(RED) | {"fillType": 4, "image": photo()["image"]}
    fields = {"layers": [triangle("Play", 40, 40, GREEN)], "groupBehavior": 1}
    frames = [
        b.layer("group", "Hero", (0, 0, 200, 100), style=b.style(fills=[picture]), **fields),
        b.layer("group", "Broken", (300, 0, 200, 100), style=b.style(fills=[7]), **fields),
    ]
    done = export(frames, PHOTO)
    assert done.colour_at(done.named("hero"), 43, 43) == RED
    assert [place.board_index for place in done.named("play").placements] == [0, 1]
