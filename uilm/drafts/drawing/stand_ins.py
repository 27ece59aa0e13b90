"""The proportions of missing fonts, learned from the draft.

Sketch saves the box around the ink of each text. Against the same words in the stand-in font, these boxes tell how wide
and tall the real font was and where it sat on the line, so that labels keep their place and paragraphs their breaks.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from statistics import median
from typing import NamedTuple

from ...boxes import Box
from ..sketch.records import MALFORMED, Record, descendants_of, frame_of
from ..tree import Draft
from .fonts import Fonts
from .lines import ink_of, shaped, wrapped
from .shapes import rect_of
from .strings import AUTO_WIDTH, FIXED_SIZE, Run, runs_of

_MOST_TEXTS_READ = 500
_SAMPLES_OF_A_FONT = 15
LEAST_RATIO, MOST_RATIO = 0.6, 1.5


class Proportions(NamedTuple):
    width: float = 1  # of the glyphs, against those drawn
    height: float = 1
    line: float = 1.2  # in ems
    drop: float = 0.35  # from the middle of a line to its baseline, in ems


def saved_ink(record: Record) -> Box | None:
    """Return the box around a text's ink, where the record has one that still holds."""
    if "glyphBounds" not in record or "textOverrides" in record:
        return None
    x, y, width, height = rect_of(record["glyphBounds"])
    # Early versions saved the box of the lines instead. Later ones round outwards, by half a point on average.
    return (x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5) if y and min(width, height) > 1 else None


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
            samples = sorted(self._samples.get(font) or kin, key=lambda s: -len(s[1][0]) * s[1][1].size)
            measured: dict[str, list[float]] = {}
            for record, run in samples[:_SAMPLES_OF_A_FONT]:
                with suppress(*MALFORMED):
                    for name, value in self._measures(record, run):
                        measured.setdefault(name, []).append(value)
            self._known[font] = Proportions(**{name: median(values) for name, values in measured.items()})
        return self._known[font]

    @cached_property
    def _samples(self) -> dict[str, list[tuple[Record, Run]]]:
        """Texts of one line and one style, by font. They are picked by id, so that regrouping changes nothing."""
        roots = [*self._draft.pages.values(), *self._draft.masters.values()]
        texts = {id(record): record for root in roots for record in descendants_of(root) if "glyphBounds" in record}
        samples: dict[str, list[tuple[Record, Run]]] = {}
        for record in sorted(texts.values(), key=lambda record: str(record.get("do_objectID")))[:_MOST_TEXTS_READ]:
            with suppress(*MALFORMED, RecursionError):
                run, *others = runs_of(record)
                if not others and run[0].isprintable() and rect_of(record["glyphBounds"])[3] < 1.5 * run[1].size:
                    samples.setdefault(run[1].font, []).append((record, run))
        return samples

    def _measures(self, record: Record, run: Run) -> Iterable[tuple[str, float]]:
        style, behaviour = run[1], record.get("textBehaviour", AUTO_WIDTH)
        _, _, width, height = frame_of(record)
        (line,) = wrapped(shaped([run], self._fonts)[0], float("inf"), {style.font: 1})
        ours, saved = ink_of(line), saved_ink(record)
        spacing = style.spacing * (len(line.glyphs) - 1)
        sizes = {}
        if saved:
            sizes["width"] = (saved[2] - saved[0] - spacing) / (ours[2] - ours[0] - spacing)
            sizes["height"] = (saved[3] - saved[1]) / (ours[3] - ours[1])
        elif behaviour == AUTO_WIDTH:
            sizes["width"] = (width - 0.5 - spacing) / (line.width - spacing)
        yield from ((name, ratio) for name, ratio in sizes.items() if LEAST_RATIO < ratio < MOST_RATIO)
        if behaviour == FIXED_SIZE or style.line_multiple != 1:
            return
        if not style.line_height and 0.8 < height / style.size < 1.9:
            yield "line", height / style.size
        if saved and abs(drop := (saved[3] - ours[3] - (style.line_height or height) / 2) / style.size) < 0.7:
            yield "drop", drop
