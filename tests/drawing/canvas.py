"""Small drafts for the drawing tests. Boards are 100 by 100 and white."""

import io

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from uilm.drafts.drawing import Renderer
from uilm.drafts.sketch import SketchDraft, build

RED, GREEN, BLUE, BLACK, WHITE = "#ff0000", "#00ff00", "#0000ff", "#000000", "#ffffff"


def box(frame, paint=RED, radius=0, *, name="box", style=None, **fields):
    return build.rectangle(name, frame, build.style(paint, **style or {}), radius, **fields)


def opened(layers, *, masters=(), members=None, background=None, **document):
    board = build.artboard("board", (0, 0, 100, 100), layers, background)
    draft = SketchDraft(build.sketch_file([board, *masters], members, **document))
    return Renderer(draft), draft.boards[0]


def draw(*layers, **options):
    """Draw layers that must raise no warning."""
    renderer, board = opened(list(layers), **options)
    pixels = renderer.pixels(board)
    assert renderer.warnings == []
    return pixels


def painted(*areas):
    """Return the picture of plain boxes, each given as a frame and a colour."""
    pixels = np.full((100, 100, 3), 255, np.uint8)
    for (x, y, width, height), code in areas:
        pixels[y : y + height, x : x + width] = tuple(bytes.fromhex(code[1:]))
    return pixels


def assert_same(ours, expected, tolerance=1):
    np.testing.assert_allclose(ours.astype(int), np.asarray(expected, int), rtol=0, atol=tolerance)


def at(pixels, x, y):
    return "#" + bytes(pixels[y, x]).hex()


def coverage(pixels):
    """Return the area, in pixels, of paint that has no green in it."""
    return (255 - pixels[..., 1].astype(float)).sum() / 255


def ink(pixels):
    rows, columns = np.nonzero(pixels.min(axis=2) < 128)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def picture(*rows, side=20, kind="PNG"):
    """Return an image file of coloured squares."""
    cells = np.array([[tuple(bytes.fromhex(code[1:])) for code in row] for row in rows], np.uint8)
    buffer = io.BytesIO()
    Image.fromarray(cells.repeat(side, 0).repeat(side, 1)).save(buffer, kind)
    return buffer.getvalue()


def block_font(name="Blocks", characters="abcAB", em=1000):
    """Return a font in which lower case is half an em square, and all else fills the line: an em, all ascent."""
    sides = {".notdef": 0, "space": 0, "small": 500, "large": 1000}
    glyphs = {}
    for glyph, side in sides.items():
        pen = TTGlyphPen(None)
        if side:
            pen.moveTo((0, 0))
            for point in ((0, side), (side, side), (side, 0)):
                pen.lineTo(point)
            pen.closePath()
        glyphs[glyph] = pen.glyph()
    font = FontBuilder(em)
    font.setupGlyphOrder(list(sides))
    font.setupCharacterMap({32: "space"} | {ord(c): "small" if c.islower() else "large" for c in characters})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({glyph: (side or 500, 0) for glyph, side in sides.items()})
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    buffer = io.BytesIO()
    font.save(buffer)
    return buffer.getvalue()


BLOCKS = {"fonts/blocks": block_font()}


def words(string, frame, align=0, **fields):
    """Return black text in the block font, at 20 points."""
    return build.text(string, frame, 20, font="Blocks", align=align) | fields
