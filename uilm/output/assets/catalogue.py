"""Distinct appearances as they are collected, and the named files that they become."""

import hashlib
import io
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PIL import Image

from ...asset_list import Asset, AssetKind, Glyph, Placement
from ...result import MergeResult
from .likeness import Shape, box_for, can_stand_for, families
from .names import Stem, family_stems, slug

EXTRA = "extra"  # the folder of the images that no screen needs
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
    size: tuple[float, float] = (0, 0)  # in points
    shape: Shape | None = None  # of a draft's graphic, whose copies in other sizes can share its file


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


def catalogued(
    appearances: Collection[Appearance],
    result: MergeResult,
    glyphs: tuple[Glyph, ...] = (),
    warnings: Iterable[str] = (),
) -> Exported:
    """Name every appearance. A name always ends in a digest of the pixels, so no other asset can take it."""
    given = {
        entry.id: name for entry in (*result.components, *result.declined) if entry.named and (name := slug(entry.name))
    }
    named = [(look, stem, places) for look in _icon_set(appearances) for stem, places in _by_name(look, given).items()]
    uses = Counter((stem, look.digest[:_DIGITS]) for look, stem, _ in named)
    files: dict[str, bytes] = {}
    assets = []
    for look, stem, places in named:
        name = f"{stem}-{look.digest[: _DIGITS if uses[stem, look.digest[:_DIGITS]] == 1 else 3 * _DIGITS]}"
        folder = f"{EXTRA}/" if all(place.extra for place in places) else ""
        own = {folder + name + ending: data for ending, data in look.contents.items()}
        assets.append(Asset(name, tuple(own), tuple(places), look.kind))
        files |= own
    assets.sort(key=lambda asset: asset.name)
    return Exported(files, tuple(assets), glyphs, tuple(dict.fromkeys(warnings)))


def _by_name(look: Appearance, given: dict[str, str]) -> dict[str, list[Placement]]:
    """A name that was given in review names the asset, and copies that were given different names part."""
    usual = min((given[place.component] for place in look.placements if place.component in given), default=None)
    groups: dict[str, list[Placement]] = {}
    for place in look.placements:
        groups.setdefault(given.get(place.component or "") or usual or min(look.stems).text, []).append(place)
    return groups


def _icon_set(appearances: Collection[Appearance]) -> list[Appearance]:
    """Let the largest copy of a shape stand for the others of its colours. Its colour variants share a name."""
    kept = [look for look in appearances if not look.shape]
    pairs = sorted(
        ((look, look.shape) for look in appearances if look.shape), key=lambda pair: (-pair[1].radius, pair[0].digest)
    )
    for family in families([shape for _, shape in pairs]):
        members = [pairs[at] for at in family]
        models: list[tuple[Appearance, Shape]] = []
        for look, shape in members:
            if found := next((model for model in models if can_stand_for(model[1], shape)), None):
                model, its_shape = found
                model.stems |= look.stems
                model.placements += [
                    replace(p, box=box_for(model.size, its_shape, shape, p.box[:2])) for p in look.placements
                ]
            else:
                models.append((replace(look, stems=set(look.stems), placements=list(look.placements)), shape))
        for (model, _), stem in zip(models, family_stems([min(model.stems) for model, _ in models]), strict=True):
            model.stems = {stem}
            model.placements.sort(key=lambda place: (place.board_index, place.order))
            kept.append(model)
    return kept
