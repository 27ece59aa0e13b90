"""A screenshot's tree as a draft's would be: in whole points, with text boxes around lines and not around ink."""

from dataclasses import replace
from typing import Any

from ...boxes import Box, grown, union
from ...layout.spacing import ACROSS, DOWN, measure_layout
from ...structure import Font, Node, Style, baseline_of
from .typefaces import ASCENT, DESCENT, measure

_LINE_HEIGHT = 1.15  # ems
_SIZE_DOUBT = 0.12  # the share by which a size from pixels may be off
_WIDEST_SPACING = 0.15  # ems between letters
_NEAR = 3  # points by which a cut-out may differ from its node and still take its place


def in_points(node: Node, density: float, *, is_root: bool = True) -> Node:
    def whole(box: Box) -> Box:
        x0, y0, x1, y1 = (round(edge / density) for edge in box)
        return x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)

    children = tuple(in_points(child, density, is_root=False) for child in node.children)
    box, image = whole(node.box), node.asset_box and whole(node.asset_box)
    style = node.style and _scaled(node.style, 1 / density)
    if image and union([image, grown(box, _NEAR)]) == grown(box, _NEAR):
        box, image = image, None
    if node.text and style and style.font and not style.font.line_height:
        x0, y0, x1, y1 = (edge / density for edge in node.box)
        box, font = _set(node.text, (x0, y0, x1, y1), style.font)
        style = replace(style, font=font)
    flow = [child.box for child in children if not child.pinned]
    if flow and not (is_root or style or node.asset):
        box = union(child.box for child in children)
    layout = node.layout and measure_layout(box, flow, ACROSS if node.layout.direction == "row" else DOWN)
    return replace(node, box=box, asset_box=image, style=style, layout=layout, children=children)


def _scaled(style: Style, factor: float) -> Style:
    def scaled(length: Any) -> Any:
        if isinstance(length, tuple):
            return tuple(map(scaled, length))
        return length if isinstance(length, str) else round(length * factor, 1)

    def lengths_of(thing: Any, *names: str) -> Any:
        return thing and replace(thing, **{name: scaled(getattr(thing, name)) for name in names})

    return replace(
        lengths_of(style, "radius"),
        border=lengths_of(style.border, "width"),
        shadows=tuple(lengths_of(shadow, "x", "y", "blur", "spread") for shadow in style.shadows),
        font=lengths_of(style.font, "size"),
    )


def _set(text: str, ink: Box, font: Font) -> tuple[Box, Font]:
    """Return the line's box, and the size and spacing with which its letters cover the ink."""
    length, (left, top, right, bottom), _ = measure(text, font)
    width = ink[2] - ink[0]
    by_width = width / (right - left) if right > left else font.size
    size = max(round(min(max(by_width, (1 - _SIZE_DOUBT) * font.size), (1 + _SIZE_DOUBT) * font.size)), 1)
    spacing = (width - (right - left) * size) / (len(text) - 1) if len(text) > 1 else 0
    spacing = round(min(max(spacing, -_WIDEST_SPACING * size), _WIDEST_SPACING * size), 1)
    line_height, baseline = round(_LINE_HEIGHT * size), (ink[1] + ink[3] - (top + bottom) * size) / 2
    x, y = round(ink[0] - left * size), round(baseline - baseline_of(size, line_height, ASCENT, DESCENT))
    box = x, y, x + round(length * size + spacing * len(text)), y + line_height
    return box, replace(font, size=size, line_height=line_height, letter_spacing=spacing)
