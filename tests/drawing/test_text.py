import base64
import plistlib
from plistlib import UID

import pytest

from tests.drawing.canvas import (
    BLACK,
    BLOCKS,
    RED,
    assert_same,
    block_font,
    coverage,
    draw,
    ink,
    opened,
    painted,
    words,
)
from uilm.drafts.drawing.bidi import levels_of, visual_order
from uilm.drafts.sketch import build

FRAME = (10, 10, 80, 20)


def assert_blocks(layer, *frames):
    assert_same(draw(layer, members=BLOCKS), painted(*((frame, BLACK) for frame in frames)))


def styled(layer, **attributes):
    layer["attributedString"]["attributes"][0]["attributes"] |= attributes
    return layer


@pytest.mark.parametrize(("align", "x"), [(0, 10), (1, 60), (2, 35)])
def test_alignment_in_an_embedded_font(align, x):
    assert_blocks(words("Aa", FRAME, align), (x, 10, 20, 20), (x + 20, 20, 10, 10))


def test_text_wraps_at_spaces_unless_its_width_is_automatic():
    assert_blocks(words("AA A", (10, 10, 60, 40)), (10, 10, 40, 20), (10, 30, 20, 20))
    assert_blocks(words("AA A", (10, 10, 60, 40), textBehaviour=0), (10, 10, 40, 20), (60, 10, 20, 20))


def test_a_long_word_is_broken():
    assert_blocks(words("AAA", (10, 10, 50, 40)), (10, 10, 40, 20), (10, 30, 20, 20))


def test_justified_text():
    assert_blocks(words("A A AAA", (10, 10, 70, 40), 3), (10, 10, 20, 20), (60, 10, 20, 20), (10, 30, 60, 20))


def test_line_height_and_paragraph_spacing():
    layer = styled(words("A\nA", FRAME), paragraphStyle={"maximumLineHeight": 30, "paragraphSpacing": 6})
    assert_blocks(layer, (10, 15, 20, 20), (10, 51, 20, 20))


def test_letter_spacing_and_upper_case():
    layer = styled(words("ab", FRAME), kerning=5, MSAttributedStringTextTransformAttribute=1)
    assert_blocks(layer, (10, 10, 20, 20), (35, 10, 20, 20))


def test_underline():
    pixels = draw(styled(words("AA", FRAME), underlineStyle=1), members=BLOCKS)
    assert ink(pixels[31:]) == (10, 1, 50, 2)


def test_a_fixed_box_aligns_vertically_and_hides_what_overflows():
    layer = words("A", (10, 10, 80, 60), textBehaviour=2)
    layer["style"]["textStyle"]["verticalAlignment"] = 1
    assert_blocks(layer, (10, 30, 20, 20))
    assert_blocks(words("A\nA", FRAME, textBehaviour=2), (10, 10, 20, 20))


def test_runs_are_measured_in_utf16():
    layer = words("😀A", FRAME)
    (run,) = layer["attributedString"]["attributes"]
    red = run["attributes"] | {"MSAttributedStringColorAttribute": build.colour(RED)}
    layer["attributedString"]["attributes"] = [run | {"length": 2}, {"length": 1, "attributes": red}]
    pixels = draw(layer, members={"fonts/a": block_font(characters="😀A")})
    assert_same(pixels, painted(((10, 10, 20, 20), BLACK), ((30, 10, 20, 20), RED)))


def test_a_fill_replaces_the_colour_of_text():
    assert_same(draw(words("A", FRAME, style=build.style(RED)), members=BLOCKS), painted(((10, 10, 20, 20), RED)))


def test_right_to_left_text_starts_at_the_right():
    pixels = draw(words("א ab", FRAME), members={"fonts/a": block_font(characters="אab")})
    assert_same(pixels, painted(((10, 20, 20, 10), BLACK), ((40, 10, 20, 20), BLACK)))


def test_archived_text_of_the_first_generation():
    objects = [
        "$null",
        {"NSString": "AA", "NSAttributes": UID(2), "NSAttributeInfo": {"NS.data": bytes([1, 0, 1, 1])}},
        {"NS.objects": [UID(3), UID(4)]},
        {"NS.keys": ["MSAttributedStringFontAttribute"], "NS.objects": [UID(5)]},
        {"NS.keys": ["MSAttributedStringFontAttribute", "NSColor"], "NS.objects": [UID(5), {"NSRGB": b"1 0 0\0"}]},
        {"NSFontDescriptorAttributes": UID(6)},
        {"NS.keys": ["NSFontNameAttribute", "NSFontSizeAttribute"], "NS.objects": ["Blocks", 20.0]},
    ]
    archive = plistlib.dumps({"$objects": objects, "$top": {"root": UID(1)}}, fmt=plistlib.FMT_BINARY)
    stored = {"archivedAttributedString": {"_archive": base64.b64encode(archive).decode()}}
    pixels = draw(words("", FRAME, attributedString=stored), members=BLOCKS)
    assert_same(pixels, painted(((10, 10, 20, 20), BLACK), ((30, 10, 20, 20), RED)))


def test_a_system_font_is_found_but_an_embedded_one_comes_first(system_fonts):
    (system_fonts / "Blocks.ttf").write_bytes(block_font())
    (system_fonts / "Blocks-Broken.ttf").write_bytes(b"not a font")
    assert ink(draw(words("A", FRAME))) == (10, 10, 30, 30)
    assert ink(draw(words("A", FRAME), members={"fonts/a": block_font(em=2000)})) == (10, 10, 20, 20)


def test_cjk_falls_back_by_character_and_wraps_anywhere(system_fonts):
    (system_fonts / "Han.ttf").write_bytes(block_font("Han", "汉字。"))
    assert_blocks(words("a汉字字。", (10, 10, 70, 40)), (10, 20, 10, 10), (20, 10, 40, 20), (10, 30, 40, 20))


def test_a_machine_without_fonts_draws_text_and_warns_once():
    renderer, board = opened([build.text(word, (10, y, 80, 20), font="Absent") for word, y in (("Hi", 10), ("Ho", 50))])
    pixels = renderer.pixels(board)
    assert min(coverage(pixels[:40]), coverage(pixels[40:])) > 30
    assert renderer.warnings == [
        'Layer "Hi" needs the font "Absent", which is not here; all text in it uses a stand-in.'
    ]


def test_characters_that_no_font_has_are_boxes():
    renderer, board = opened([words("汉", FRAME)], members=BLOCKS)
    assert ink(renderer.pixels(board)) == pytest.approx((12, 14, 28, 31), abs=1)
    assert "no font here holds" in renderer.warnings[0]


def test_font_awesome_icons_are_drawn_without_the_font():
    renderer, board = opened([build.text("\uf111", (10, 10, 80, 80), 60, font="FontAwesome")])
    assert coverage(renderer.pixels(board)) == pytest.approx(3.14 * 29**2, rel=0.02)  # a full circle


def test_a_stand_in_is_fitted_to_the_saved_ink():
    label = build.text("HHHHHH", (10, 10, 80, 30), 20, font="Absent") | {"glyphBounds": "{{1, 9}, {70, 15}}"}
    renderer, board = opened([label])
    assert ink(renderer.pixels(board)) == pytest.approx((11, 19, 81, 34), abs=1)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("12 אבג", "גבא 12"),
        ("אב 1.5% גד", "דג 1.5% בא"),
        ("אב cd 12 ef!", "!cd 12 ef בא"),
        ("ab אב 12 גד.", "ab דג 12 בא."),
        ("3 من 10", "10 نم 3"),
        ("12 ab", "12 ab"),
    ],
)
def test_the_order_of_text_that_runs_both_ways(typed, shown):
    assert "".join(typed[at] for at in visual_order(levels_of(typed))) == shown


def test_right_to_left_text_that_begins_with_a_digit_is_set_from_the_right():
    pixels = draw(words("1 אא", FRAME, align=4), members={"fonts/a": block_font(characters="א1")})
    assert_same(pixels, painted(((20, 10, 40, 20), BLACK), ((70, 10, 20, 20), BLACK)))


def test_text_of_2025_wraps_by_its_sizing():
    text = words("AA AA", (0, 0, 50, 40), horizontalSizing=0, verticalSizing=1)
    del text["textBehaviour"]
    assert_blocks(text, (0, 0, 40, 40))


def test_text_on_a_path_is_reported():
    renderer, board = opened([words("A", FRAME, automaticallyDrawOnUnderlyingPath=True)], members=BLOCKS)
    renderer.pixels(board)
    assert renderer.warnings == ['Layer "A" is text on a path, and is set straight.']
