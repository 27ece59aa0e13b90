"""The proportions of missing fonts, learned from the draft.

Sketch saves the box around the ink of each text. Against the same words in the stand-in font, these boxes tell how wide
and tall the real font was and where it sat on the line, so that labels keep their place and paragraphs their breaks.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from statistics import median
from typing import NamedTuple

from ..document import MALFORMED, Draft, Layer, Text
from .fonts import Fonts
from .lines import ink_of, shaped, wrapped

_MOST_TEXTS_READ = 500
_SAMPLES_OF_A_FONT = 15
LEAST_RATIO, MOST_RATIO = 0.6, 1.5


class Proportions(NamedTuple):
    width: float = 1  # of the glyphs, against those drawn
    height: float = 1
    line: float = 1.2  # in ems
    drop: float = 0.35  # from the middle of a line to its baseline, in ems


class StandIns:
    def __init__(self, draft: Draft, fonts: Fonts) -> None:
        self._draft, self._fonts = draft, fonts
        self._known: dict[str, Proportions] = {}

    def proportions(self, font: str) -> Proportions:
        if font not in self._known:
            family = font.partition("-")[0]
            kin = [
                sample for name, found in self._samples.items() if name.partition("-")[0] == family for sample in found
            ]
            samples = sorted(self._samples.get(font) or kin, key=lambda s: -len(s[1].string) * s[1].runs[0].style.size)
            measured: dict[str, list[float]] = {}
            for layer, text in samples[:_SAMPLES_OF_A_FONT]:
                with suppress(*MALFORMED):
                    for name, value in self._measures(layer, text):
                        measured.setdefault(name, []).append(value)
            self._known[font] = Proportions(**{name: median(values) for name, values in measured.items()})
        return self._known[font]

    @cached_property
    def _samples(self) -> dict[str, list[tuple[Layer, Text]]]:
        """Texts of one line and one style, by font."""
        samples: dict[str, list[tuple[Layer, Text]]] = {}
        for layer in islice(self._draft.measured_texts(), _MOST_TEXTS_READ):
            with suppress(*MALFORMED, RecursionError):
                if (text := layer.text) and len(text.runs) == 1 and text.string.isprintable():
                    style = text.runs[0].style
                    if text.saved_height is not None and text.saved_height < 1.5 * style.size:
                        samples.setdefault(style.font, []).append((layer, text))
        return samples

    def _measures(self, layer: Layer, text: Text) -> Iterable[tuple[str, float]]:
        style, (width, height) = text.runs[0].style, layer.size
        (line,) = wrapped(shaped(text.runs, self._fonts)[0], float("inf"), {style.font: 1})
        ours, saved = ink_of(line), text.bounds
        spacing = style.spacing * (len(line.glyphs) - 1)
        sizes = {}
        if saved:
            sizes["width"] = (saved[2] - saved[0] - spacing) / (ours[2] - ours[0] - spacing)
            sizes["height"] = (saved[3] - saved[1]) / (ours[3] - ours[1])
        elif text.sizing == "auto":
            sizes["width"] = (width - 0.5 - spacing) / (line.width - spacing)
        yield from ((name, ratio) for name, ratio in sizes.items() if LEAST_RATIO < ratio < MOST_RATIO)
        if text.sizing == "fixed" or style.line_multiple != 1:
            return
        if not style.line_height and 0.8 < height / style.size < 1.9:
            yield "line", height / style.size
        if saved and abs(drop := (saved[3] - ours[3] - (style.line_height or height) / 2) / style.size) < 0.7:
            yield "drop", drop
