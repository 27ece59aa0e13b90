"""Shadows, blurs and colour adjustments. A shadow falls the same way on the board however its layer is turned."""

import math
from typing import NamedTuple

from ...boxes import Box, grown
from ..affine import Matrix, compose, mapped_box
from ..sketch.records import Record, blurs_of, enabled, style_of
from .marks import Mark, Sheet, clipped, outline_clip
from .markup import FARTHEST, Colour, colour_of, coloured, magnification, number, numbers, recolouring
from .outlines import Outline
from .paints import Surface, context_of

GAUSSIAN_BLUR, MOTION_BLUR, ZOOM_BLUR, BACKGROUND_BLUR = range(4)
_WIDEST_BLUR = 1000
_WIDEST_SPREAD = 12  # pixels; the time that resvg takes grows with its square


class Shadow(NamedTuple):
    """A shadow's lengths are in the board's units."""

    colour: Colour
    x: float
    y: float
    deviation: float
    spread: float
    blend: int

    @property
    def reach(self) -> float:
        return max(abs(self.x), abs(self.y)) + abs(self.spread) + 3 * self.deviation

    def moved(self, matrix: Matrix) -> Matrix:
        return compose((1, 0, 0, 1, self.x, self.y), matrix)


def shadows_of(record: Record, scale: float, *, inner: bool) -> list[Shadow]:
    entries = [entry for entry in enabled(record, "shadows") if bool(entry.get("isInnerShadow")) == inner]
    shadows = []
    for entry in entries + (enabled(record, "innerShadows") if inner else []):
        x, y, blur, spread = (entry.get(key, 0) * scale for key in ("offsetX", "offsetY", "blurRadius", "spread"))
        shadows.append(Shadow(colour_of(entry.get("color")), x, y, abs(blur) / 2, spread, context_of(entry)[1]))
    if not all(shadow.reach < FARTHEST / 10 for shadow in shadows):
        raise ValueError("a shadow is out of range")
    return shadows


def blur_reach(blur: Record) -> float:
    return 3 * min(abs(blur.get("radius", 0)), _WIDEST_BLUR)


def effect_reach(record: Record) -> float:
    """Return how far shadows and blurs carry a layer's paint."""
    shadows = max((shadow.reach for shadow in shadows_of(record, 1, inner=False)), default=0)
    return shadows + sum(blur_reach(blur) for blur in blurs_of(record) if blur.get("type") != BACKGROUND_BLUR)


def _blur(*deviations: float) -> str:
    return f'<feGaussianBlur stdDeviation="{numbers(*deviations)}"/>' if any(deviations) else ""


def _soft(surface: Surface, outline: Outline, shadow: Shadow) -> Mark:
    matrix, reach = shadow.moved(surface.matrix), 3 * shadow.deviation
    box = grown(mapped_box(matrix, outline.box), reach)
    if not reach:
        return Mark(outline.element(matrix, coloured("fill", shadow.colour)), box, shadow.blend)
    # Blurring at full strength and fading afterwards keeps faint shadows free of bands.
    markup = outline.element(matrix, coloured("fill", (*shadow.colour[:3], 1)))
    markup = surface.sheet.filtered(markup, _blur(shadow.deviation), box, reach)
    return Mark(markup.replace("<g ", f'<g opacity="{number(shadow.colour[3])}" ', 1), box, shadow.blend)


def shape_shadow(surface: Surface, outline: Outline, shadow: Shadow, *, border: float, opaque: bool) -> list[Mark]:
    """Return the shadow of a shape whose `border` sticks out so far. It does not show through the shape."""
    mark = _soft(surface, outline.grown(border + shadow.spread / magnification(surface.matrix)), shadow)
    if opaque:
        return [mark]
    outside = outline.complement(grown(outline.box, border + 2 * shadow.reach / magnification(surface.matrix) + 1))
    return clipped([mark], outline_clip(outside, surface.matrix))


def inner_shadow(surface: Surface, outline: Outline, shadow: Shadow) -> list[Mark]:
    scale = magnification(surface.matrix)
    around = outline.grown(-shadow.spread / scale).complement(grown(outline.box, 1.5 * shadow.reach / scale + 1))
    return clipped([_soft(surface, around, shadow)], outline_clip(outline, surface.matrix))


def with_shadows(sheet: Sheet, content: Mark, shadows: list[Shadow]) -> Mark:
    """Put shadows under whatever a mark paints, for layers that have no single outline."""
    primitives = merged = ""
    for index, shadow in enumerate(shadows):
        primitives += f'<feOffset in="SourceAlpha" dx="{number(shadow.x)}" dy="{number(shadow.y)}"/>'
        if shadow.spread:
            radius = min(abs(shadow.spread), _WIDEST_SPREAD / sheet.density)
            primitives += (
                f'<feMorphology operator="{"dilate" if shadow.spread > 0 else "erode"}" radius="{number(radius)}"/>'
            )
        primitives += _blur(shadow.deviation) + recolouring(shadow.colour).replace("/>", f' result="s{index}"/>')
        merged += f'<feMergeNode in="s{index}"/>'
    primitives += f'<feMerge>{merged}<feMergeNode in="SourceGraphic"/></feMerge>'
    reach = max(shadow.reach for shadow in shadows)
    box = grown(content.box, reach)
    return Mark(sheet.filtered(content.markup, primitives, box, reach), box)


def blurred(sheet: Sheet, content: Mark, blur: Record, scale: float) -> Mark:
    reach = blur_reach(blur) * scale
    across = down = reach / 3
    if blur.get("type") == MOTION_BLUR:
        angle = math.radians(blur.get("motionAngle", 0))
        across, down = abs(across * math.cos(angle)), abs(down * math.sin(angle))
    box = grown(content.box, reach)
    return Mark(sheet.filtered(content.markup, _blur(across, down), box, reach), box) if reach else content


def frost(surface: Surface, outline: Outline, blur: Record) -> Mark:
    clip = outline_clip(outline, surface.matrix)
    reach = blur_reach(blur) * magnification(surface.matrix)
    primitives = _blur(reach / 3)
    if (saturation := blur.get("saturation", 1)) != 1:
        primitives += f'<feColorMatrix type="saturate" values="{number(saturation)}"/>'
    if surface.sheet.has_ground:  # at its edge the blur mixes in emptiness, through which the sharp backdrop would show
        primitives += '<feComponentTransfer><feFuncA type="linear" slope="4"/></feComponentTransfer>'
    return Mark("", clip.box, 0, (clip,), (primitives, reach))


def adjusted(sheet: Sheet, markup: str, box: Box, record: Record) -> str:
    """Apply a picture's hue, saturation, brightness and contrast."""
    controls = style_of(record).get("colorControls") or {}
    hue, saturation = controls.get("hue", 0), controls.get("saturation", 1)
    brightness, contrast = controls.get("brightness", 0), controls.get("contrast", 1)
    if not controls.get("isEnabled") or (hue, saturation, brightness, contrast) == (0, 1, 0, 1):
        return markup
    line = f'type="linear" slope="{number(contrast)}" intercept="{number(brightness + (1 - contrast) / 2)}"'
    primitives = (
        f'<feColorMatrix type="hueRotate" values="{number(math.degrees(hue))}"/>'
        f'<feColorMatrix type="saturate" values="{number(saturation)}"/>'
        f"<feComponentTransfer><feFuncR {line}/><feFuncG {line}/><feFuncB {line}/></feComponentTransfer>"
    )
    return sheet.filtered(markup, primitives, box)
