"""Real illustrations, read from folders of SVG files."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from ...boxes import union
from ...errors import InputError
from ...files import read_input
from .drawing import INK, Drawing
from .svg_parts import svg_parts

_PARTS = range(4, 260)
_LARGEST_FILE = 90_000  # bytes; larger ones have too many parts, and are slow to find so
_MOST_ELONGATED = 4
_CREDIT_LINE = 0.1
_CSS_VARIABLE = re.compile(rb"var\(--[\w-]+,\s*([^)]*)\)")  # read as its fallback
_TRIES = 12


class Illustrations:
    """The SVG files below a folder. Each folder is one artist's set, and a large set is not much likelier."""

    def __init__(self, folder: Path | None) -> None:
        sets: dict[Path, list[Path]] = defaultdict(list)
        for file in sorted(folder.rglob("*.svg")) if folder else ():
            if file.stat().st_size <= _LARGEST_FILE:
                sets[file.parent].append(file)
        if folder and not sets:
            raise InputError("this folder holds no illustration", "Give --art a folder of SVG files", folder)
        self._files = [file for files in sets.values() for file in files]
        self._odds = [len(files) ** -0.5 for files in sets.values() for _ in files]

    def pick(self, rng: Random) -> Drawing | None:
        files = rng.choices(self._files, self._odds, k=_TRIES) if self._files else ()
        return next(filter(None, map(_read, files)), None)


@cache
def _read(file: Path) -> Drawing | None:
    try:
        parts = svg_parts(_CSS_VARIABLE.sub(rb"\1", read_input(file)))
    except ValueError:
        return None
    if parts and parts[0].shape == "rectangle" and parts[0].frame == union(part.frame for part in parts):
        _, top, _, bottom = parts[0].frame  # the sheet that it was published on, with a credit at its foot
        parts = [part for part in parts[1:] if part.frame[1] < bottom - _CREDIT_LINE * (bottom - top)]
    if len(parts) not in _PARTS:
        return None
    if len({paint for part in parts for paint in (part.fill, part.stroke) if paint}) == 1:
        parts = [replace(part, fill=part.fill and INK, stroke=part.stroke and INK) for part in parts]
    drawing = Drawing(file.stem, parts, (1, 1)).cropped()
    return drawing if max(drawing.size) < _MOST_ELONGATED * min(drawing.size) else None
