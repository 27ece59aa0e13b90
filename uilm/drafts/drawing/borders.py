"""Borders: their position, ends, joins, dashes and arrowheads."""

from ...boxes import grown
from ..affine import mapped_box
from ..sketch.records import Record, enabled, style_of
from .marks import Mark, clipped, outline_clip
from .markup import number, numbers
from .outlines import Outline, joined, polygon, rounded_box
from .paints import Surface, context_of, filled, paint

_CENTRED, _INSIDE, _OUTSIDE = 0, 1, 2
_CAPS, _JOINS = ("", "round", "square"), ("", "round", "bevel")
_CIRCLE, _SQUARE = rounded_box((-2, -2, 2, 2), (2, 2, 2, 2)), rounded_box((-2, -2, 2, 2))
_MARKERS = {  # in border widths, at the end of a line that comes from the left
    1: Outline([("M", (-3, -3)), ("L", (0, 0)), ("L", (-3, 3))]).stroked(1),
    2: polygon([(-4, -3), (2, 0), (-4, 3)]),
    3: rounded_box((-0.5, -3, 0.5, 3)),
    4: _CIRCLE.stroked(1),
    5: _CIRCLE.grown(0.5),
    6: _SQUARE.stroked(1),
    7: _SQUARE.grown(0.5),
}


def borders_of(record: Record) -> list[Record]:
    return [border for border in enabled(record, "borders") if border.get("thickness", 1) > 0]


def _marker_types(record: Record) -> list[int]:
    style = style_of(record)
    return [style.get(f"{end}MarkerType") or style.get(f"{end}DecorationType") or 0 for end in ("start", "end")]


def border_reach(record: Record) -> float:
    """Return how far borders can stick out of a shape: a mitre is at most five widths long, and so is an arrowhead."""
    widths = [border.get("thickness", 1) * (2 if border.get("position") else 1) for border in borders_of(record)]
    return 5 * max(widths, default=0)


def outer_width(record: Record, outline: Outline) -> float:
    """Return how much the borders add to a shape on each side."""
    shares = {_INSIDE: 0, _OUTSIDE: 1} if outline.is_closed else {}
    return max((b.get("thickness", 1) * shares.get(b.get("position", 0), 0.5) for b in borders_of(record)), default=0)


def bordered(surface: Surface, outline: Outline, record: Record, border: Record) -> list[Mark]:
    width = float(border.get("thickness", 1))
    position = border.get("position", _CENTRED) if outline.is_closed else _CENTRED
    if position == _CENTRED:
        return _stroke(surface, outline, record, border, width) + _markers(surface, outline, record, border, width)
    if outline.radii is not None and (position == _OUTSIDE or _has_room(outline, width)):
        return _stroke(surface, outline.grown(width / 2 if position == _OUTSIDE else -width / 2), record, border, width)
    side = outline if position == _INSIDE else outline.complement(grown(outline.box, border_reach(record)))
    return clipped(_stroke(surface, outline, record, border, 2 * width), outline_clip(side, surface.matrix))


def _has_room(outline: Outline, width: float) -> bool:
    x0, y0, x1, y1 = outline.box
    return min(x1 - x0, y1 - y0) > 2 * width and all(not radius or radius > width / 2 for radius in outline.radii or ())


def _stroke(surface: Surface, outline: Outline, record: Record, border: Record, width: float) -> list[Mark]:
    options = style_of(record).get("borderOptions") or {}
    cap, join = options.get("lineCapStyle", 0), options.get("lineJoinStyle", 0)
    if (attributes := paint(surface, border, "stroke")) is None:
        return filled(surface, outline.stroked(width, cap, join), border)
    attributes = f' fill="none"{attributes} stroke-width="{number(width)}"'
    attributes += f' stroke-linecap="{_CAPS[cap]}"' if cap else ""
    attributes += f' stroke-linejoin="{_JOINS[join]}"' if join else ' stroke-miterlimit="10"'
    if sum(dashes := [abs(length) for length in options.get("dashPattern") or ()]) > 0.1:
        attributes += f' stroke-dasharray="{numbers(*dashes)}"'
    box = mapped_box(surface.matrix, grown(outline.box, width * (5 if outline.radii is None else 0.5)))
    return [Mark(outline.element(surface.matrix, attributes, rule=""), box, context_of(border)[1])]


def _markers(surface: Surface, outline: Outline, record: Record, border: Record, width: float) -> list[Mark]:
    if not any(kinds := _marker_types(record)) or outline.is_closed:
        return []
    values = [value for _, values in outline.commands for value in values]
    points = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
    heads = []
    for kind, (tip, *rest) in zip(kinds, (points, points[::-1]), strict=True):
        if kind in _MARKERS and (heading := next((tip - point for point in rest if point != tip), 0j)):
            step = heading / abs(heading) * width
            heads.append(_MARKERS[kind].mapped((step.real, step.imag, -step.imag, step.real, tip.real, tip.imag)))
    return filled(surface, joined(heads), border) if heads else []
