"""The characters of icon fonts, which are listed and not drawn: the page loads the font."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ...drafts.document import Text

_ICON_FONT = re.compile(r"(?<!sil)(?<!lex)icon|icomoon|awesome|glyph|dings|entypo|fontello|material ?symbols", re.I)
_LIGATURE = re.compile(r"[\w-]{2,}", re.ASCII)


class Character(NamedTuple):
    font: str
    code_point: int | None
    ligature: str | None = None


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
