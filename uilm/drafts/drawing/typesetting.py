"""Setting a text layer in its frame. A stand-in font is fitted to the measures that Sketch saved with the text."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

from ...boxes import Box, union
from ..affine import Matrix
from ..records import Record, frame_of, style_of
from ..tree import Draft
from .fonts import Fonts
from .lines import Line, shaped, wrapped
from .markup import Colour
from .outlines import Outline, joined, rounded_box
from .strings import CENTRED, JUSTIFIED, RIGHT, TextStyle, runs_of
from .typefaces import EM, MISSING, Typeface

_AUTO_WIDTH, _FIXED_SIZE = 0, 2


@dataclass(frozen=True)
class Span:
    """Glyphs of one face and style on one line. `matrix` maps their units to the layer's."""

    face: Typeface
    style: TextStyle
    matrix: Matrix
    glyphs: list[tuple[int, float, float]]
    length: float

    @cached_property
    def data(self) -> str:
        return "".join([self.face.path_data(*glyph) for glyph in self.glyphs])

    @property
    def rules(self) -> list[Outline]:
        heights = [100] * self.style.underline + [-300] * self.style.strikethrough
        return [rounded_box((0, y, self.length, y + 60)) for y in heights]

    @property
    def outline(self) -> Outline:
        glyphs = [self.face.outline(glyph).mapped((1, 0, 0, 1, x, y)) for glyph, x, y in self.glyphs]
        return joined(glyphs + self.rules).mapped(self.matrix)

    @property
    def colour(self) -> Colour:
        return self.style.colour


@dataclass(frozen=True)
class Lettering:
    spans: list[Span]
    box: Box
    problems: list[str]

    @cached_property
    def outline(self) -> Outline:
        return joined(span.outline for span in self.spans)


class Typesetter:
    def __init__(self, draft: Draft) -> None:
        self._fonts = Fonts(draft.archive)

    def set(self, record: Record) -> Lettering:
        _, _, width, height = frame_of(record)
        runs = runs_of(record)
        paragraphs = shaped(runs, self._fonts)
        behaviour = record.get("textBehaviour", _AUTO_WIDTH)
        missing = sorted({style.font for _, style in runs if not self._fonts.find(style.font, style.axes)[1]})
        stretch = {style.font: 1.0 for _, style in runs}
        limit = math.inf if behaviour == _AUTO_WIDTH else width + 0.01
        lines = [line for paragraph in paragraphs for line in wrapped(paragraph, limit, stretch)]
        if missing and behaviour == _AUTO_WIDTH and "textOverrides" not in record and "glyphBounds" in record:
            ratio = min(max(width / (max(line.width for line in lines) or 1), 0.7), 1.3)
            stretch = dict.fromkeys(stretch, ratio)
            lines = [line for paragraph in paragraphs for line in wrapped(paragraph, limit, stretch)]
        baselines, total = self._baselines(lines)
        alignment = (style_of(record).get("textStyle") or {}).get("verticalAlignment", 0)
        top = (height - total) * alignment / 2 if behaviour == _FIXED_SIZE else 0
        spans = [
            span for line, y in zip(lines, baselines, strict=True) for span in _spans(line, width, top + y, stretch)
        ]
        problems = [f'needs the font "{font}", which is not there; a similar one is drawn' for font in missing]
        if any(glyph.id == MISSING for line in lines for glyph in line.glyphs):
            problems.append("has characters that no font here holds; boxes are drawn")
        return Lettering(spans, union(map(_span_box, spans)) if spans else (0, 0, 0, 0), problems)

    def _baselines(self, lines: list[Line]) -> tuple[list[float], float]:
        baselines, y = [], 0.0
        for line in lines:
            style = line.paragraph.style
            largest = max((glyph.style for glyph in line.glyphs), key=lambda style: style.size, default=style)
            face, exact = self._fonts.find(largest.font, largest.axes)
            ascent, descent, gap = (value * largest.size / EM for value in (face.extents if exact else (960, 240, 0)))
            natural = round(ascent) + round(descent) + round(gap)
            height = style.line_height or natural * style.line_multiple
            baselines.append(y + round((height - natural) / 2 + round(ascent)))
            y += height + (
                style.paragraph_spacing if line.is_last and line.paragraph.spaced and line is not lines[-1] else 0
            )
        return baselines, y


def _spans(line: Line, width: float, baseline: float, stretch: dict[str, float]) -> list[Span]:
    alignment, slack = line.paragraph.style.alignment, width - line.width
    x = line.indent + (slack if alignment == RIGHT else slack / 2 if alignment == CENTRED else 0)
    gaps = sum(glyph.character == " " for glyph in line.glyphs)
    widening = slack / gaps if alignment == JUSTIFIED and gaps and not line.is_last else 0
    spans = []
    pairs = zip(line.glyphs, line.advances, strict=True)
    for (face, style), group in itertools.groupby(pairs, lambda pair: (pair[0].face, pair[0].style)):
        down = style.size / EM
        across, start, glyphs = down * stretch[style.font], x, []
        for glyph, advance in group:
            glyphs.append((glyph.id, (x - start + glyph.dx) / across, glyph.dy / down))
            x += advance + (widening if glyph.character == " " else 0)
        spans.append(Span(face, style, (across, 0, 0, down, start, baseline), glyphs, (x - start) / across))
    return spans


def _span_box(span: Span) -> Box:
    across, _, _, down, x, y = span.matrix
    return x - 0.3 * EM * across, y - 1.2 * EM * down, x + (span.length + 0.5 * EM) * across, y + 0.5 * EM * down
