"""Distinct appearances as they are collected, and the named files that they become."""

import hashlib
import io
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image

from ...asset_list import Asset, AssetKind, Glyph, Placement
from .names import Stem

_DIGITS = 6
_WEBP_QUALITY = 90


class Exported(NamedTuple):
    files: dict[str, bytes]  # by their names in `NAME.assets/`
    assets: tuple[Asset, ...]
    glyphs: tuple[Glyph, ...]
    warnings: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Appearance:
    digest: str
    kind: AssetKind
    contents: dict[str, bytes]  # by the end of the file's name, such as `@2x.png`
    stems: set[Stem] = field(default_factory=set)  # what its copies would call it
    placements: list[Placement] = field(default_factory=list)


def digest_of(image: Image.Image) -> str:
    return hashlib.sha256(repr(image.size).encode() + image.tobytes()).hexdigest()


def encoded(image: Image.Image, suffix: str, kind: AssetKind) -> bytes:
    """Return a PNG or WebP file. Only pictures are ever compressed with loss."""
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    buffer = io.BytesIO()
    if suffix == "webp":
        image.save(buffer, "WEBP", lossless=kind == "graphic", quality=_WEBP_QUALITY, method=2)
    else:
        image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def catalogued(appearances: Collection[Appearance], glyphs: tuple[Glyph, ...], warnings: list[str]) -> Exported:
    """Name every appearance. A name always ends in a digest of the pixels, so no other asset can change it."""
    short = {look: f"{min(look.stems).text}-{look.digest[:_DIGITS]}" for look in appearances}
    uses = Counter(short.values())
    files: dict[str, bytes] = {}
    assets = []
    for look, name in short.items():
        name += look.digest[_DIGITS : 3 * _DIGITS] if uses[name] > 1 else ""
        own = {name + ending: data for ending, data in look.contents.items()}
        assets.append(Asset(name, tuple(own), tuple(look.placements), look.kind))
        files |= own
    assets.sort(key=lambda asset: asset.name)
    return Exported(files, tuple(assets), glyphs, tuple(dict.fromkeys(warnings)))
