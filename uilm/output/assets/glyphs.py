"""The characters of icon fonts. They are listed, and also drawn where their font is at hand."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ...drafts.document import Draft, Layer, Text
from ...drafts.drawing.typefaces import MISSING
from ...drafts.drawing.typesetting import Typesetter

_ICON_FONT = re.compile(r"(?<!sil)(?<!lex)icon|icomoon|awesome|glyph|dings|entypo|fontello|material ?symbols", re.I)
_LIGATURE = re.compile(r"[\w-]{2,}", re.ASCII)
_NUMBERED_GLYPH = re.compile(r"(uni?|gid|glyph)[\dA-Fa-f]+")


class Character(NamedTuple):
    font: str
    code_point: int | None
    ligature: str | None = None


class Letterings:
    """Sets texts without the renderer's warnings: a page names the fonts that are missing here."""

    def __init__(self, draft: Draft) -> None:
        self.of = draft.shared(Typesetter).set

    def is_icon_at_hand(self, layer: Layer) -> bool:
        """Tell whether a text is nothing but icons, and their outlines are known."""
        if not layer.text or not (icons := list(icon_characters(layer.text))):
            return False
        if sum(len(icon.ligature or "?") for icon in icons) < len("".join(layer.text.string.split())):
            return False
        if layer.regions is not None:
            return True
        lettering = self.of(layer)
        glyphs = [glyph for line, _ in lettering.lines for glyph in line.glyphs if glyph.character.strip()]
        is_private = all(unicodedata.category(glyph.character) == "Co" for glyph in glyphs)  # so never a stand-in's
        return all(glyph.id != MISSING for glyph in glyphs) and (is_private or not lettering.problems)

    def icon_name(self, layer: Layer) -> str:
        """Return the word that an icon is spelt with, or its glyph's name in the font."""
        if ligature := next((icon.ligature for icon in icon_characters(layer.text)), None) if layer.text else None:
            return ligature
        glyph = next((glyph for line, _ in self.of(layer).lines for glyph in line.glyphs), None)
        name = glyph.face.glyph_name(glyph.id) if glyph and glyph.id != MISSING else ""
        return "" if _NUMBERED_GLYPH.fullmatch(name) else name


def icon_characters(text: Text) -> Iterator[Character]:
    """Yield the private-use characters of any font, and whatever is set in a font that is named as an icon font."""
    for string, style in text.runs:
        if not _ICON_FONT.search(style.font):
            private = () if string.isascii() else (c for c in string if unicodedata.category(c) == "Co")
            yield from (Character(style.font, ord(character)) for character in private)
            continue
        for word in string.split():
            if _LIGATURE.fullmatch(word):
                yield Character(style.font, None, word)
            else:
                yield from (Character(style.font, ord(character)) for character in word)
