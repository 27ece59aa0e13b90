"""From styled text to lines of glyphs: shaping, font fallback, wrapping and the order of right-to-left words."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...boxes import Box, union
from ..document import Run, TextStyle
from .fonts import Fonts
from .typefaces import EM, Typeface

_NEW_LINE = re.compile("(\r\n|[\n\r\u2028\u2029\x0b\x0c\x85])")
_NEVER_FIRST = set("，。、；：！？）》」』】〕”’…ー々,.;:!?)]}%")
_NEVER_LAST = set("（《「『【〔“‘([{")
_ICON_FONT = re.compile("icons|materialsymbols|awesome|^material$", re.IGNORECASE)
_NO_CHARACTER = "\U0010fffd"
_DEFAULT_TAB = 28
SPACES = " \t\u3000\u200b"


class Glyph(NamedTuple):
    face: Typeface
    id: int
    character: str
    style: TextStyle
    advance: float  # in points, without letter spacing
    dx: float
    dy: float
    leftwards: bool


@dataclass(slots=True)
class Paragraph:
    style: TextStyle
    glyphs: list[Glyph]
    spaced: bool = True  # false where a soft return ends it


@dataclass(slots=True)
class Line:
    paragraph: Paragraph
    glyphs: list[Glyph]  # from left to right
    advances: list[float]
    indent: float
    is_last: bool

    @property
    def width(self) -> float:
        return self.indent + sum(self.advances)


def ink_of(line: Line) -> Box:
    """Return the box around a line's ink, from the start of its baseline. Glyphs count at their natural size."""
    boxes, x = [], line.indent
    for glyph, advance in zip(line.glyphs, line.advances, strict=True):
        if (outline := glyph.face.outline(glyph.id)).commands:
            (left, top, right, bottom), scale = outline.box, glyph.style.size / EM
            boxes.append(
                (
                    x + left * scale,
                    top * scale,
                    x + advance - glyph.style.spacing - glyph.advance + right * scale,
                    bottom * scale,
                )
            )
        x += advance
    return union(boxes) if boxes else (0, 0, 0, 0)


def shaped(runs: Sequence[Run], fonts: Fonts) -> list[Paragraph]:
    paragraphs = [Paragraph(runs[0][1], [])]
    for text, style in runs:
        for index, piece in enumerate(_NEW_LINE.split(text)):
            current = paragraphs[-1]
            if piece and not current.glyphs:
                current.style = style
            if index % 2:
                current.spaced = piece != "\u2028"
                paragraphs.append(Paragraph(style, []))
            else:
                current.glyphs += _glyphs(piece, style, fonts)
    return paragraphs


def _glyphs(text: str, style: TextStyle, fonts: Fonts) -> Iterator[Glyph]:
    scale = style.size / EM
    text = re.sub("[\x00-\x08\x0e-\x1f\x7f\ufffc]", "", text)
    first, exact = fonts.find(style.font, style.axes)
    if not exact and _ICON_FONT.search(style.font):  # such a font turns a name into one picture
        text = re.sub(r"[a-z0-9_-]{2,}", _NO_CHARACTER, text)
    for face, leftwards, piece in _pieces(text, style.font, first, fonts):
        found = face.shape(piece.replace("\t", " "), leftwards=leftwards, ligatures=not style.spacing)
        for glyph, at, advance, dx, dy in found:
            yield Glyph(face, glyph, piece[at], style, advance * scale, dx * scale, dy * scale, leftwards)


def _pieces(text: str, font: str, face: Typeface, fonts: Fonts) -> Iterator[tuple[Typeface, bool, str]]:
    """Split text where its face or its direction changes."""
    if text.isascii() and all(map(face.has, set(text))):
        yield from [(face, False, text)] if text else []
        return
    faces: list[Typeface] = []
    for character in text:
        if faces and unicodedata.category(character) in ("Mn", "Cf"):  # marks and joiners stay with their letter
            faces.append(faces[-1])
        else:
            faces.append(
                face if face.has(character) or character.isspace() else fonts.fallback(character, font) or face
            )
    for (used, leftwards), group in itertools.groupby(
        zip(faces, _directions(text), text, strict=True), lambda t: t[:2]
    ):
        yield used, leftwards, "".join(character for _, _, character in group)


def _directions(text: str) -> list[bool]:
    """Tell which characters run leftwards: Arabic and Hebrew letters, and the neutral ones between them."""
    kinds = {"R": "R", "AL": "R", "L": "L", "EN": "L", "AN": "L", "NSM": "m"}
    classes = "".join(kinds.get(unicodedata.bidirectional(character), "n") for character in text)
    if next((kind for kind in classes if kind in "RL"), "L") == "R":
        marked = re.sub("L([nm]*L)*m*", lambda match: "L" * len(match[0]), classes)
        return [kind != "L" for kind in marked]
    return [kind == "R" for kind in re.sub("R([nm]*R)*m*", lambda match: "R" * len(match[0]), classes)]


def wrapped(paragraph: Paragraph, width: float, stretch: dict[str, float]) -> list[Line]:
    """Break a paragraph into lines. `stretch` widens the glyphs of each font."""
    glyphs, lines = paragraph.glyphs, list[Line]()
    start = 0
    while start < len(glyphs) or not lines:
        x = indent = paragraph.style.indent if lines else 0
        advances: list[float] = []
        end, chance = len(glyphs), 0
        for at in range(start, len(glyphs)):
            glyph = glyphs[at]
            advance = glyph.advance and glyph.advance * stretch[glyph.style.font] + glyph.style.spacing
            if glyph.character == "\t":
                stops = (stop for stop in paragraph.style.tab_stops if stop > x)
                advance = next(stops, (x // _DEFAULT_TAB + 1) * _DEFAULT_TAB) - x
            if at > start and _may_break(glyphs[at - 1].character, glyph.character):
                chance = at
            if x + advance > width and at > start and glyph.character not in SPACES:
                end = chance or at
                break
            advances.append(advance)
            x += advance
        kept = end
        while kept > start and end < len(glyphs) and glyphs[kept - 1].character in SPACES:
            kept -= 1
        order = _visual_order(glyphs[start:kept], bool(glyphs) and glyphs[0].leftwards)
        lines.append(
            Line(
                paragraph,
                [glyphs[start + at] for at in order],
                [advances[at] for at in order],
                indent,
                end == len(glyphs),
            )
        )
        start = end
    return lines


def _may_break(before: str, after: str) -> bool:
    if after in SPACES or after in _NEVER_FIRST or before in _NEVER_LAST:
        return False
    if before in SPACES or (before in "-/–—" and not after.isdigit()):
        return True
    return max(before, after) > "\u2e7f" and "W" in map(unicodedata.east_asian_width, (before, after))


def _visual_order(glyphs: list[Glyph], leftwards: bool) -> list[int]:
    spans = [list(span) for _, span in itertools.groupby(range(len(glyphs)), lambda at: glyphs[at].leftwards)]
    spans = [span[::-1] if glyphs[span[0]].leftwards else span for span in spans]
    return [at for span in (spans[::-1] if leftwards else spans) for at in span]
