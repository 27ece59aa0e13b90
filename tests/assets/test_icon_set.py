"""Files that are fit to ship: few, well named, at home in one page, and free of what the design does not show."""

import base64
import io
import re
from dataclasses import replace

import pytest
from PIL import Image

from tests.assets.exporting import BLUE, GREEN, RED, WHITE, export, fragments, halves, marked, screen, triangle
from uilm.drafts.sketch import build as b
from uilm.output.assets import AssetOptions
from uilm.output.assets.names import slug, telling
from uilm.output.describing import describe

PHOTOS = {"images/a.png": halves(), "images/b.png": halves(GREEN, WHITE)}


def svg_of(done, asset):
    return done.exported.files[asset.files[0]].decode()


def test_sizes_share_a_file_and_colours_a_name():
    copies = [
        triangle("Path", 20, 20, size=16),
        triangle("Path", 100.3, 20, size=23.6),
        triangle("Play", 200, 20, size=40),
    ]
    done = export([screen(*copies, triangle("Shape", 20, 200, BLUE, size=32))])
    red, blue = sorted(done.assets, key=lambda asset: -len(asset.placements))
    assert done.stems == ["play", "play"] and len(blue.placements) == 1
    wanted = [(20, 20, 36, 36), (100.3, 20, 123.9, 43.6), (200, 20, 240, 60)]
    assert [place.box for place in red.placements] == [pytest.approx(box, abs=0.2) for box in wanted]


@pytest.mark.parametrize("size", [24, 300])
def test_shapes_that_differ_a_little_keep_their_files(size):
    def chart(dip):
        points = [(0, 0), (0.4, 0), (0.5, dip), (0.6, 0), (1, 0), (0.5, 1)]
        return b.path("Path", [(20 + size * across, 20 + size * down) for across, down in points], b.style(RED))

    step = 3 / size
    assert len(export([screen(chart(0.2)), screen(chart(0.2 + step))]).assets) == 2


def test_an_icon_of_one_colour_can_be_recoloured():
    done = export([screen(triangle("Play", 20, 20), b.group("#merge#Logo", fragments(200, 20)))])
    play = done.named("play")
    assert 'color="#ff0000">' in svg_of(done, play) and 'fill="currentColor"' in svg_of(done, play)
    assert done.colour_at(play, 22, 22) == RED
    assert "currentColor" not in svg_of(done, done.named("logo"))


def test_no_two_files_use_one_id():
    shapes = [triangle(name, x, 20) for name, x in (("Dawn", 20), ("Dusk", 200))]
    for shape, colours in zip(shapes, ((RED, BLUE), (GREEN, WHITE)), strict=True):
        shape["style"]["fills"] = [b.fill(b.gradient(colours))]
    done = export([screen(*shapes)])
    svgs = [svg_of(done, asset) for asset in done.assets]
    first, second = (set(re.findall('id="([^"]+)"', svg)) for svg in svgs)
    assert first and second and first.isdisjoint(second)
    assert set(re.findall(r"url\(#([^)]+)\)", svgs[0])) == first


def test_a_symbol_names_an_icon_before_its_layers_and_a_label_after_them():
    master = b.master("Icons/Gear", (500, 0, 20, 20), [b.group("lower", fragments(0, 0))])
    unnamed = b.group("SVGRepo_iconCarrier", [triangle("Vector", 20, 200, GREEN)])
    layers = [b.instance(master, (20, 20, 20, 20)), unnamed, b.text("Play all", (48, 200, 80, 20))]
    assert export([screen(*layers), master]).stems == ["icons-gear", "play-all"]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        *((name, "") for name in ("SVGRepo_bgCarrier", "Capa_1", "Property 1=Default", "Frame 427318906", "div")),
        ("settings-svgrepo-com 1", "settings-1"),
        ("mdi:phone", "phone"),
        ("Size=24px, Type=Search", "search"),
        ("noun_Bike_1234567", "bike"),
        ("pages", "pages"),
    ],
)
def test_what_tools_put_into_names_is_passed_over(name, wanted):
    assert telling(name) == wanted


@pytest.mark.parametrize("name", ["हिन्दी खोजी", "ค้นหา น้ำ", "தேடல்", "بَحْث"])
def test_names_keep_their_vowel_marks(name):
    assert slug(name) == slug(f"{name} copy 2") == name.replace(" ", "-")


def test_a_name_from_review_names_the_asset_whatever_it_says():
    outcome = export([screen(*(b.group("#merge#Logo", fragments(x, 20)) for x in (20, 120, 220)))]).outcome
    first, second, third = outcome.result.components
    named = (replace(first, name="Group 1", named=True), replace(second, name="Star", named=True), third)
    result, _ = describe(replace(outcome, result=replace(outcome.result, components=named)), AssetOptions())
    assert [(asset.name[:-7], len(asset.placements)) for asset in result.assets] == [("group-1", 2), ("star", 1)]


def test_marked_masters_are_exported_and_extras_lie_apart():
    icon = marked(b.master("Play", (500, 0, 20, 20), [triangle("Path", 0, 0)]))
    unmarked = b.master("Stop", (600, 0, 20, 20), fragments(0, 0))
    banner = marked(
        b.group("Banner", [b.rectangle("Box", (0, 0, 200, 50), b.style(RED)), b.text("Hi", (9, 9, 50, 20))])
    )
    files = export([screen(banner), icon, unmarked]).exported.files
    assert sorted(name[:-11] for name in files) == ["extra/banner", "play"]


def disc_photo(name, member):
    return b.oval(
        name,
        (20, 20, 100, 100),
        b.style(fills=[b.fill(RED) | {"fillType": 4, "image": b.bitmap("", (0, 0, 1, 1), member)["image"]}]),
    )


def box(frame, colour=WHITE):
    return b.rectangle("Box", frame, b.style(colour))


@pytest.mark.parametrize(
    ("covers", "is_hidden"),
    [
        ([box((20, 20, 100, 100))], True),
        ([box((20, 20, 50, 100)), box((70, 20, 50, 100))], True),
        ([disc_photo("Over", "images/b.png")], True),
        ([b.bitmap("Over", (0, 0, 200, 200), "images/b.png")], True),
        ([box((20, 20, 100, 90))], False),
        ([box((20, 20, 100, 100), "#ffffffcc")], False),
    ],
)
def test_a_wholly_covered_picture_has_no_asset(covers, is_hidden):
    done = export([screen(disc_photo("Under", "images/a.png"), *covers)], PHOTOS)
    assert ("under" not in done.stems) == is_hidden


def test_an_svg_holds_no_pixels_that_a_mask_or_a_sibling_hides():
    mask = b.rectangle("Mask", (0, 0, 90, 100), b.style(), hasClippingMask=True)
    cropped = b.group("Cropped", [mask, b.bitmap("Photo", (0, 0, 200, 100), "images/a.png")])
    redacted = b.group(
        "#merge#Redacted", [b.bitmap("Photo", (0, 200, 200, 100), "images/a.png"), box((90, 200, 110, 100))]
    )
    done = export([screen(cropped, redacted)], PHOTOS, format="svg")
    embedded = [data for asset in done.assets for data in re.findall('base64,([^"]+)', svg_of(done, asset))]
    assert len(embedded) == 2
    for data in embedded:
        colours = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB").getcolors()
        assert (0, 0, 255) not in {colour for _, colour in colours}
