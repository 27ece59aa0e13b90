"""One font face, as HarfBuzz reads it: metrics, shaping and glyph outlines, all in thousandths of an em."""

from functools import cached_property

import uharfbuzz as hb
from fontTools.pens.recordingPen import RecordingPen

from ..document import Command, Outline, rounded_box

EM = 1000
MISSING = 0  # the glyph of a character that the face lacks
_LETTERS = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
_EMPTY_BOX = Outline(rounded_box((120, -780, 880, 40)).commands + rounded_box((810, -710, 190, -30)).commands)


class Typeface:
    def __init__(self, face: hb.Face, axes: dict[str, float] | None = None) -> None:
        self.face, self._axes = face, axes or {}
        self._outlines: dict[int, Outline] = {MISSING: _EMPTY_BOX}
        self._strokes: dict[int, tuple[int, int, str]] = {}

    @cached_property
    def _font(self) -> hb.Font:
        font = hb.Font(self.face)
        font.scale = (EM, EM)
        font.set_variations(self._axes)
        return font

    @cached_property
    def extents(self) -> tuple[float, float, float]:
        """The ascent, the descent and the gap between lines."""
        extents = self._font.get_font_extents("ltr")
        return extents.ascender, -extents.descender, extents.line_gap

    @property
    def weight(self) -> float:
        return self._font.get_style_value(hb.StyleTag.WEIGHT)

    @property
    def is_italic(self) -> bool:
        return bool(
            self._font.get_style_value(hb.StyleTag.ITALIC) or self._font.get_style_value(hb.StyleTag.SLANT_ANGLE)
        )

    def varied(self, axes: dict[str, float]) -> "Typeface":
        return Typeface(self.face, self._axes | axes)

    def has(self, character: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(character)))

    def glyph_name(self, glyph: int) -> str:
        return self._font.get_glyph_name(glyph) or ""

    def shape(self, text: str, *, leftwards: bool, ligatures: bool) -> list[tuple[int, int, float, float, float]]:
        """Return glyph, index of its character, advance and offset, in reading order."""
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if leftwards else "ltr"
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, {} if ligatures else {"liga": False})
        glyphs = [
            (info.codepoint, info.cluster, at.x_advance if info.codepoint else EM, at.x_offset, -at.y_offset)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        ]
        return glyphs[::-1] if leftwards else glyphs

    def outline(self, glyph: int) -> Outline:
        if glyph not in self._outlines:
            pen = RecordingPen()
            self._font.draw_glyph_with_pen(glyph, pen)
            commands: list[Command] = [
                (_LETTERS[verb], tuple(round(value) for x, y in points for value in (x, -y)))
                for verb, points in pen.value
            ]
            self._outlines[glyph] = Outline(commands)
        return self._outlines[glyph]

    def path_data(self, glyph: int, x: float, y: float) -> str:
        """Return a glyph's path at a place. All but its first point is relative, and so is spelt only once."""
        if glyph not in self._strokes:
            self._strokes[glyph] = _relative(self.outline(glyph).commands)
        left, top, rest = self._strokes[glyph]
        return rest and f"M{round(x) + left} {round(y) + top}{rest}"


def _relative(commands: list[Command]) -> tuple[int, int, str]:
    if not commands:
        return 0, 0, ""
    first = start = pen = commands[0][1]
    parts = []
    for letter, values in commands[1:]:
        parts.append(letter.lower() + " ".join([str(value - pen[at % 2]) for at, value in enumerate(values)]))
        pen = values[-2:] or start
        start = pen if letter == "M" else start
    return int(first[0]), int(first[1]), "".join(parts)


def faces_in(blob: hb.Blob) -> dict[str, Typeface]:
    """Return the faces of a font file by PostScript name, a variable font's named instances among them."""
    found: dict[str, Typeface] = {}
    for index in range(min(hb.Face(blob).count, 100)):
        face = hb.Face(blob, index)
        if not face.glyph_count or face.has_color_png:  # bitmap emoji have no outlines
            continue
        found[face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""] = Typeface(face)
        family = face.get_name(hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY) or face.get_name(
            hb.OTNameIdPredefined.FONT_FAMILY
        )
        for instance in face.named_instances:
            axes = {axis.tag: value for axis, value in zip(face.axis_infos, instance.design_coords, strict=False)}
            found.setdefault(f"{family}-{face.get_name(instance.subfamily_name_id)}", Typeface(face, axes))
    return found
