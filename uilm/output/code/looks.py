"""A style as CSS."""

from dataclasses import replace

from ...structure import Border, Fill, Font, Gradient, Shadow, Sides, Solid, Style
from .typefaces import Typefaces
from .values import Declarations, colour, number, percent, px, shorthand

_SIDES = ("top", "right", "bottom", "left")
_TEXT_ALIGN = {"center": "center", "end": "right", "justify": "justify"}


def border_widths(style: Style | None) -> Sides:
    """A browser draws borders in whole pixels."""
    width = style.border.width if style and style.border else 0
    top, right, bottom, left = (
        side and max(round(side), 1) for side in (width if isinstance(width, tuple) else [width] * 4)
    )
    return top, right, bottom, left


def box_look(style: Style, *, has_content: bool) -> Declarations:
    look = {}
    if style.fills:
        lowest, *upper = style.fills
        layers = [*map(_image, reversed(upper)), _plain(lowest) if isinstance(lowest, Solid) else _image(lowest)]
        look["background"] = ", ".join(layers)
        if style.border and not isinstance(lowest, Solid):
            look["background-origin"] = "border-box"
    if style.border:
        look |= _border(style.border, border_widths(style))
    if isinstance(style.radius, tuple):
        look["border-radius"] = shorthand([px(radius) for radius in style.radius])
    elif style.radius:
        look["border-radius"] = "50%" if isinstance(style.radius, str) else px(style.radius)
    if style.shadows and has_content and not (style.fills or style.border):  # what it holds casts them
        cast = (replace(shadow, blur=shadow.blur / 2, spread=0) for shadow in style.shadows if not shadow.inset)
        look["filter"] = " ".join(f"drop-shadow({_shadow(shadow)})" for shadow in cast) or "none"
    elif style.shadows:
        look["box-shadow"] = ", ".join(map(_shadow, reversed(style.shadows)))
    if style.clips:
        look["overflow"] = "hidden"
    if style.backdrop_blur:
        look["backdrop-filter"] = f"blur({px(style.backdrop_blur)})"
    return look | _effects(style)


def text_look(style: Style, font: Font, typefaces: Typefaces) -> Declarations:
    size = f"{px(font.size)}/{px(font.line_height)}" if font.line_height else px(font.size)
    parts = ["italic"] * font.italic + [str(font.weight)] * (font.weight != 400) + [size, typefaces.stack(font)]
    look = {"font": " ".join(parts), "color": colour(font.colour, font.alpha)}
    if font.letter_spacing:
        look["letter-spacing"] = px(font.letter_spacing)
    if font.align in _TEXT_ALIGN:
        look["text-align"] = _TEXT_ALIGN[font.align]
    if font.decoration:
        look["text-decoration"] = font.decoration
    if style.fills:
        look |= {"background": _image(style.fills[-1]), "background-clip": "text", "color": "transparent"}
    if style.clips:
        look["overflow"] = "hidden"
    if style.border:
        width = px(max(border_widths(style)))
        look["-webkit-text-stroke"] = f"{width} {colour(style.border.colour, style.border.alpha)}"
    if style.shadows:
        look["text-shadow"] = ", ".join(map(_shadow, reversed(style.shadows)))
    return look | _effects(style)


def _effects(style: Style) -> Declarations:
    look = {}
    if style.opacity < 1:
        look["opacity"] = number(style.opacity)
    if style.blur:
        look["filter"] = f"blur({px(style.blur)})"
    if style.blend:
        look["mix-blend-mode"] = style.blend
    return look


def _plain(fill: Solid) -> str:
    return colour(fill.colour, fill.alpha)


def _image(fill: Fill) -> str:
    if isinstance(fill, Solid):
        return f"linear-gradient({_plain(fill)} 0 0)"
    if isinstance(fill, Gradient):
        return f"linear-gradient({round(fill.angle)}deg, {colour(fill.start)}, {colour(fill.end)})"
    centre, angle = " ".join(map(percent, fill.centre)), f"{number(fill.angle, 1)}deg"
    head = {
        "linear": angle,
        "radial": f"{' '.join(map(percent, fill.radii))} at {centre}",
        "conic": f"from {angle} at {centre}",
    }
    stops = ", ".join(f"{colour(stop.colour, stop.alpha)} {percent(stop.at)}" for stop in fill.stops)
    return f"{fill.shape}-gradient({head[fill.shape]}, {stops})"


def _border(border: Border, widths: Sides) -> Declarations:
    rest = f"{border.line} {colour(border.colour, border.alpha)}"
    if len(set(widths)) == 1:
        return {"border": f"{px(widths[0])} {rest}"}
    return {f"border-{side}": f"{px(width)} {rest}" for side, width in zip(_SIDES, widths, strict=True) if width}


def _shadow(shadow: Shadow) -> str:
    lengths = [px(shadow.x), px(shadow.y), px(shadow.blur)] + [px(shadow.spread)] * bool(shadow.spread)
    return " ".join(["inset"] * shadow.inset + lengths + [colour(shadow.colour, shadow.alpha)])
