"""How far a layer's paint can reach, without drawing it. It errs on the large side."""

import math
from collections.abc import Iterator

from ...boxes import Box, grown
from ...table import Kind
from .affine import Matrix, compose, mapped_box
from .layer import MALFORMED, Layer, LayerType

EVERYWHERE: Box = (-1e12, -1e12, 1e12, 1e12)
_MITRE, _MARKER = 3, 5  # how far these stick out, in widths of their stroke


def reach(layer: Layer, outer: Matrix) -> list[Box]:
    """Return boxes that cover all that a layer paints or reads, mapped by its parent's matrix `outer`."""
    try:
        return list(_reach(layer, outer))
    except (*MALFORMED, RecursionError):
        return [EVERYWHERE]


def _reach(layer: Layer, outer: Matrix) -> Iterator[Box]:
    if not layer.is_drawn:
        return
    if layer.type is LayerType.UNKNOWN:
        raise ValueError("an unknown layer can paint anywhere")
    style = layer.style
    if layer.type is LayerType.SHAPE and not (layer.has_ink or style.shadows or style.blurs):
        return
    matrix, margin = compose(outer, layer.transform), _margin(layer)
    extent = layer.extent if layer.type is not LayerType.GROUP or style.blurs else None
    if extent:
        yield grown(mapped_box(matrix, extent), margin)
    for child in [layer.expand()] if layer.type is LayerType.INSTANCE and not extent else layer.children:
        yield from (grown(box, margin) for box in _reach(child, matrix))


def _margin(layer: Layer) -> float:
    style = layer.style
    is_blunt = bool(style.strokes) and (layer.is_container or layer.form.kind in (Kind.RECTANGLE, Kind.OVAL))
    strokes = [  # on an open path, even an inside stroke is centred
        max(stroke.sides or (stroke.width,)) * (_MARKER if any(stroke.markers) else 1 if is_blunt else _MITRE)
        for stroke in style.strokes
        if stroke.position != "inside" or not is_blunt
    ]
    shadows = [math.hypot(shadow.x, shadow.y) + 3 * shadow.deviation + abs(shadow.spread) for shadow in style.shadows]
    return max(strokes, default=0) + max(shadows, default=0) + sum(3 * blur.deviation for blur in style.blurs)
