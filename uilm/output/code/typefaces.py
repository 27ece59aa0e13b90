"""Font stacks. Behind each font of the design stands Roboto, scaled so that texts keep their widths without it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from statistics import median

import uharfbuzz as hb

from ...boxes import Box, union
from ...drafts.drawing.font_names import font_class
from ...drafts.drawing.fonts import ROBOTO
from ...drafts.drawing.typefaces import EM, MISSING, Typeface
from ...structure import Font, Node
from .values import percent, quoted

FOLDER = "fonts"
ASCENT, DESCENT = 0.928, 0.244  # of Roboto, in ems
_ROBOTO = "Roboto"
_WEIGHTS = {100: "Thin", 300: "Light", 400: "Regular", 500: "Medium", 700: "Bold", 900: "Black"}
_SYSTEM_STACKS = {
    "monospace": 'Menlo, Consolas, "Liberation Mono", monospace',
    "serif": 'Georgia, "Liberation Serif", serif',
    "arial": "Arial, sans-serif",
}
_FEWEST_LETTERS = 3  # a shorter text says too little about its font's width
_LEAST_SCALE, _MOST_SCALE = 0.7, 1.25
_TRIAL_FACTORS = (1, 0.99, 1.01, 0.98, 1.02, 0.96)  # on that scale, to have paragraphs keep their lines

Face = tuple[str | None, int, bool]  # family, weight and slant


def _face_of(font: Font) -> Face:
    return font.family, font.weight, font.italic


def _roboto_file(weight: int, italic: bool) -> str:
    nearest = min(_WEIGHTS, key=lambda own: abs(own - weight + (1 if weight < 700 else -1)))
    return f"Roboto-{_WEIGHTS[nearest]}{'Italic' * italic}"


@cache
def _roboto(file: str) -> Typeface:
    return Typeface(hb.Face(hb.Blob.from_file_path(str(ROBOTO / f"{file}.ttf"))))


def measure(text: str, font: Font) -> tuple[float, Box, bool]:
    """Return a line's length and its ink in Roboto, in ems, and whether Roboto has all of its characters."""
    return _measured(text, _roboto_file(font.weight, font.italic))


@lru_cache(maxsize=4096)
def _measured(text: str, file: str) -> tuple[float, Box, bool]:
    face, x, boxes = _roboto(file), 0.0, []
    glyphs = face.shape(text, leftwards=False, ligatures=False) if text else []
    for glyph, _, advance, _, _ in glyphs:
        if (outline := face.outline(glyph)).commands:
            x0, y0, x1, y1 = outline.box
            boxes.append(((x + x0) / EM, y0 / EM, (x + x1) / EM, y1 / EM))
        x += advance
    return x / EM, union(boxes or [(0, 0, 0, 0)]), all(glyph[0] != MISSING for glyph in glyphs)


class Typefaces:
    """The fonts of one page."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._used: dict[Face, None] = {}
        self._ratios: dict[Face, list[float]] = defaultdict(list)
        self._paragraphs: dict[Face, list[tuple[Node, Font]]] = defaultdict(list)
        for node in nodes:
            font, text = node.style and node.style.font, node.text or ""
            if not (font and font.family and font.size) or node.spans or len(text) < _FEWEST_LETTERS:
                continue
            length, _, is_whole = measure(text.replace("\n", " "), font)
            if is_whole and length and node.lines == 1:
                width = node.box[2] - node.box[0] - font.letter_spacing * len(text)
                self._ratios[_face_of(font)] += [width / font.size / length] * len(text)
            elif is_whole and node.wraps:
                self._paragraphs[_face_of(font)].append((node, font))

    def stack(self, font: Font) -> str:
        if font.family and (stack := _SYSTEM_STACKS.get(font_class(font.family))):
            return f"{quoted(font.family)}, {stack}"
        self._used[_face_of(font)] = None
        return ", ".join([*map(quoted, dict.fromkeys([font.family or _ROBOTO, _stand_in(font.family)])), "sans-serif"])

    def rules(self) -> list[str]:
        """Return an `@font-face` rule for each face that `stack` has named."""
        rules = ["/* Roboto is by Google, under the Apache License 2.0. */"] * bool(self._used)
        for family, weight, italic in self._used:
            parts = [f"font-family: {quoted(_stand_in(family))}", f"font-weight: {weight}"]
            parts += ["font-style: italic"] * italic + [f"src: url({FOLDER}/{_roboto_file(weight, italic)}.woff2)"]
            if family != _ROBOTO and abs((scale := self._scale((family, weight, italic))) - 1) > 0.002:
                parts += [f"size-adjust: {percent(scale)}", f"ascent-override: {percent(ASCENT / scale)}"]
                parts += [f"descent-override: {percent(DESCENT / scale)}"]
            rules.append("@font-face {{\n{}}}".format("".join(f"  {part};\n" for part in parts)))
        return rules

    def files(self) -> dict[str, bytes]:
        names = sorted({_roboto_file(weight, italic) for _, weight, italic in self._used})
        return {f"{FOLDER}/{name}.woff2": (ROBOTO / f"{name}.woff2").read_bytes() for name in names}

    def _scale(self, face: Face) -> float:
        kin = [ratio for other, ratios in self._ratios.items() if other[0] == face[0] for ratio in ratios]
        scale = min(max(median(self._ratios.get(face) or kin or [1]), _LEAST_SCALE), _MOST_SCALE)

        def misfits(trial: float) -> int:
            """A line too many runs into what follows, so it counts double."""
            excesses = (_line_count(node, font, trial) - node.lines for node, font in self._paragraphs[face])
            return sum(2 * excess if excess > 0 else -excess for excess in excesses)

        return min((scale * factor for factor in _TRIAL_FACTORS), key=misfits)


def _line_count(node: Node, font: Font, scale: float) -> int:
    def width(text: str) -> float:
        return measure(text, font)[0] * font.size * scale + font.letter_spacing * len(text)

    lines = 0
    for paragraph in (node.text or "").split("\n"):
        lines, x = lines + 1, 0.0
        for word in paragraph.split(" "):
            if x and x + width(word) > node.box[2] - node.box[0]:
                lines, x = lines + 1, 0
            x += width(word) + width(" ")
    return lines


def _stand_in(family: str | None) -> str:
    return _ROBOTO if family in (None, _ROBOTO) else f"{family} stand-in"
