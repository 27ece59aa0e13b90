"""Finding fonts: the draft's own, then the system's, then a stand-in. Roboto and Font Awesome come from packages."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import font_font_awesome
import uharfbuzz as hb
from xstatic.pkg import roboto_fontface

from ..document import Draft
from .font_names import font_class, font_key, is_italic, weight_of
from .typefaces import Typeface, faces_in

ROBOTO = Path(roboto_fontface.BASE_DIR, "fonts", "roboto")  # holds Roboto-Regular.ttf, Roboto-BoldItalic.ttf and so on
_STAND_INS = {  # by a missing font's class, how the files that can replace it are named
    "monospace": ("menlo", "consola", "liberationmono", "dejavusansmono"),
    "serif": ("georgia", "liberationserif", "dejavuserif"),
    "arial": ("arial", "liberationsans", "arimo"),
}
_BROAD_FONTS = (
    *("pingfang", "notosanscjk", "notosanssc", "sourcehansans", "msyh", "yugoth", "malgun", "applesdgothic", "wqy"),
    *("hiraginosans", "arialunicode", "segoeui", "seguisym", "dejavusans", "notosans"),
)
_MOST_FALLBACK_FILES = 300


def font_folders() -> list[Path]:
    """Return where macOS, Windows and Linux keep fonts."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises for a user without one)
    folders = [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    folders += Path("/System/Library/AssetsV2").glob("com_apple_MobileAsset_Font*")
    below = {"WINDIR": "Fonts", "LOCALAPPDATA": "Microsoft/Windows/Fonts", "XDG_DATA_HOME": "fonts"}
    folders += [Path(os.environ[variable], rest) for variable, rest in below.items() if variable in os.environ]
    return [
        *folders,
        home / ".local/share/fonts",
        home / ".fonts",
        Path("/usr/local/share/fonts"),
        Path("/usr/share/fonts"),
    ]


@cache
def _files_in(folders: tuple[Path, ...]) -> list[tuple[str, str]]:
    """List font files with their simplified names. They are picked by name, since opening thousands takes seconds."""
    return sorted(
        (font_key(name[:-4]), f"{parent}/{name}")
        for folder in folders
        for parent, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc", ".otc"))
    )


@cache
def _faces_at(path: str) -> dict[str, Typeface]:
    try:
        return {font_key(name): face for name, face in faces_in(hb.Blob.from_file_path(path)).items()}
    except (hb.HarfBuzzError, ValueError):
        return {}


class Fonts:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._files = _files_in((*font_folders(), ROBOTO))
        self._found: dict[tuple[str, tuple[tuple[str, float], ...]], tuple[Typeface, bool]] = {}
        self._fallbacks: dict[str, Typeface | None] = {}

    def find(self, name: str, axes: tuple[tuple[str, float], ...] = ()) -> tuple[Typeface, bool]:
        """Return the face for a PostScript name, and whether it is that font itself rather than a stand-in."""
        if (name, axes) not in self._found:
            key = font_key(name)
            settings = dict(axes)
            exact = self._embedded.get(key) or next((face for at, face in self._named(key[:4]) if at == key), None)
            face = exact or self._stand_in(name, settings.get("wght"))
            self._found[name, axes] = face.varied(settings) if settings else face, exact is not None
        return self._found[name, axes]

    def fallback(self, character: str, font: str) -> Typeface | None:
        """Return a face that has a character. Private-use characters mean something only in their own font."""
        if unicodedata.category(character) == "Co":
            files = (
                sorted(font_font_awesome.font_files_otf.values()) if font_key(font).startswith("fontawesome") else []
            )
            return next((face for path in files for face in _faces_at(path).values() if face.has(character)), None)
        if character not in self._fallbacks:
            self._fallbacks[character] = next((face for face in self._all_faces() if face.has(character)), None)
        return self._fallbacks[character]

    @cached_property
    def _embedded(self) -> dict[str, Typeface]:
        found: dict[str, Typeface] = {}
        for data in self._draft.fonts():
            try:
                found |= {font_key(name): face for name, face in faces_in(hb.Blob(data)).items()}
            except ValueError:
                continue  # the text that needs it reports the font as missing
        return found

    def _named(self, prefix: str) -> Iterator[tuple[str, Typeface]]:
        for stem, path in self._files:
            if stem.startswith(prefix):
                yield from _faces_at(path).items()

    def _stand_in(self, name: str, weight: float | None) -> Typeface:
        wanted, italic, families = weight or weight_of(name), is_italic(name), _STAND_INS.get(font_class(name), ())
        faces: list[Typeface] = []
        for family in families:
            plain = re.compile(f"{family}s?(bold)?(italic|oblique)?(mt)?")
            faces = faces or [face for at, face in self._named(family) if plain.fullmatch(at)]
        faces = faces or [face for path in sorted(ROBOTO.glob("*.ttf")) for face in _faces_at(str(path)).values()]
        return min(
            faces, key=lambda face: (face.is_italic != italic, abs(face.weight - wanted + (1 if wanted < 700 else -1)))
        )

    @cached_property
    def _broad_files(self) -> list[str]:
        preferred = [path for prefix in _BROAD_FONTS for stem, path in self._files if stem.startswith(prefix)]
        return list(dict.fromkeys(preferred + [path for _, path in self._files]))[:_MOST_FALLBACK_FILES]

    def _all_faces(self) -> Iterator[Typeface]:
        yield from self._embedded.values()
        for path in self._broad_files:
            faces = (face for name, face in _faces_at(path).items() if name != "lastresort")  # it "has" everything
            yield from sorted(faces, key=lambda face: (face.is_italic, abs(face.weight - 400)))[:1]
        yield self._stand_in("", None)
