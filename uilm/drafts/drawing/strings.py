"""A text layer's content as runs of one style, whatever the generation, with its overrides applied."""

from dataclasses import dataclass, replace
from typing import Any

from ..sketch.records import Record, style_of
from .keyed_archive import attributed_string
from .markup import Colour, colour_of

RIGHT, CENTRED, JUSTIFIED = 1, 2, 3
AUTO_WIDTH, FIXED_SIZE = 0, 2  # a text's behaviour; between them, 1 wraps and grows downwards


@dataclass(frozen=True, slots=True)
class TextStyle:
    font: str
    size: float
    axes: tuple[tuple[int, float], ...]  # a variable font's settings, by tag
    colour: Colour
    spacing: float
    case: int  # 1 upper, 2 lower
    underline: bool
    strikethrough: bool
    alignment: int
    line_height: float  # 0 leaves it to the font
    line_multiple: float
    paragraph_spacing: float
    indent: float  # of a paragraph's later lines
    tab_stops: tuple[float, ...]


Run = tuple[str, TextStyle]


def runs_of(record: Record) -> list[Run]:
    stored = record.get("attributedString") or {"string": record.get("name") or ""}
    if "archivedAttributedString" in stored:
        stored = attributed_string(stored["archivedAttributedString"])
    units = stored["string"].encode("utf-16-le", "surrogatepass")  # runs are measured in UTF-16 units
    spans = stored.get("attributes") or [{"length": len(units), "attributes": _layer_attributes(style_of(record))}]
    runs, start = [], 0
    for index, span in enumerate(spans, 1):
        end = len(units) if index == len(spans) else start + 2 * span["length"]
        runs.append((units[start:end].decode("utf-16-le", "replace"), _style(span["attributes"])))
        start = end
    for name, value in record.get("textOverrides", {}).items():
        runs = _overridden(runs, name, value)
    return [
        (text.upper() if style.case == 1 else text.lower() if style.case == 2 else text, style) for text, style in runs
    ]


def _layer_attributes(style: Record) -> Record:
    return (style.get("textStyle") or {}).get("encodedAttributes") or {}


def _overridden(runs: list[Run], name: str, value: Any) -> list[Run]:
    if name == "stringValue":
        return [(str(value), runs[0][1])]
    if name == "textStyle":
        return [(text, _style(_layer_attributes(value))) for text, _ in runs]
    changes: dict[str, Any] = {}
    if name == "textColor":
        changes = {"colour": colour_of(value)}
    elif name == "textSize":
        changes = {"size": float(value)}
    elif name == "textHAlign":
        changes = {"alignment": int(value)}
    return [(text, replace(style, **changes)) for text, style in runs]


def _style(attributes: Record) -> TextStyle:
    font = (attributes.get("MSAttributedStringFontAttribute") or {}).get("attributes") or {}
    paragraph = attributes.get("paragraphStyle") or {}
    stops = paragraph.get("tabStops") or ()
    return TextStyle(
        font=str(font.get("name") or "Helvetica"),
        size=abs(float(font.get("size") or 12)),
        axes=tuple((int(tag), float(value)) for tag, value in (font.get("variation") or {}).items()),
        colour=colour_of(attributes.get("MSAttributedStringColorAttribute")),
        spacing=float(attributes.get("kerning") or 0),
        case=int(attributes.get("MSAttributedStringTextTransformAttribute") or 0),
        underline=bool(attributes.get("underlineStyle")),
        strikethrough=bool(attributes.get("strikethroughStyle")),
        alignment=int(paragraph.get("alignment") or 0),
        line_height=float(paragraph.get("maximumLineHeight") or paragraph.get("minimumLineHeight") or 0),
        line_multiple=float(paragraph.get("lineHeightMultiple") or 1),
        paragraph_spacing=float(paragraph.get("paragraphSpacing") or 0),
        indent=float(paragraph.get("headIndent") or 0),
        tab_stops=tuple(float(stop.get("location", 0) if isinstance(stop, dict) else stop) for stop in stops),
    )
