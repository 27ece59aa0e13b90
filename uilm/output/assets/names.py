"""Readable file names from layer names. They hold only lower-case letters, digits and hyphens."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

_LONGEST = 40  # characters, of up to four bytes each
_TAGS = re.compile(r"#(?:[\w:.-]+#)+")
_FILE_ENDING = re.compile(r"(@[\d.]+x)?\.(png|jpe?g|svg|pdf|gif|webp|tiff?|psd|ai|eps)\b|@[\d.]+x")
_COPY = re.compile(r"(\W*(\bcopy|_copy|备份|副本|拷贝|복사|のコピー)[\W\d]*)+$")
_SAYS_NOTHING = re.compile(
    r"(?:screen-?shot|(?<=\d-)(?:at|[ap]m)|屏幕快照|截屏|[上下]午|group|groupe|gruppe|grupo|shape|shapes|combined|path|oval|ovals|rectangle|rect|triangle|star(?=-\d)|polygon"
    r"|line|bitmap|image|img|mask|masked|layer|fill|stroke|vector|frame|union|subtract|intersect|ellipse|clip|clipped"
    r"|page|artboard|symbol|slice|copy|icon|icons|ico|ic|art|svg|svgid|xmlid|g|px|untitled|pasted|imported|layers"
    r"|compound|编组|分组|组|形状结合|合并形状|形状|路径|椭圆形|椭圆|圆角矩形|矩形|三角形|多边形|星形|直线|位图|蒙版|图层"
    r"|画板|切片|备份|图标|[a-f\d]{12,}+|\d|-)*+"
)


class Stem(NamedTuple):
    """The readable part of a name. The least of several is the best."""

    rank: int
    text: str


def slug(name: str) -> str:
    name = _TAGS.sub(" ", unicodedata.normalize("NFKC", name[:300]))
    name = re.sub("(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).casefold()
    name = _COPY.sub("", _FILE_ENDING.sub("", name).strip())
    plain = "".join(character if unicodedata.category(character)[0] in "LN" else " " for character in name)
    words = list(dict.fromkeys(plain.split()))
    while len(words) > 1 and len("-".join(words)) > _LONGEST:
        words.pop(0 if "/" in name else -1)  # a symbol's path ends in what sets it apart
    return "-".join(words)[:_LONGEST]


def stem_of(own: Iterable[str], around: Iterable[str], kind: str) -> Stem:
    """Take the first of a thing's `own` names that says something, or else tell its `kind` and what it is in."""
    if text := _first_telling(own):
        return Stem(0, text)
    if text := _first_telling(around):
        return Stem(1, text if text.endswith(kind) else f"{text}-{kind}")
    return Stem(2, kind)


def _first_telling(names: Iterable[str]) -> str:
    return next((text for text in map(slug, names) if not _SAYS_NOTHING.fullmatch(text)), "")
