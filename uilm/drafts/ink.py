"""Whether a layer paints, and how far its paint can reach. The reach errs on the large side."""

import math
import re
from collections.abc import Iterator, Mapping

from ..boxes import Box, grown, union
from .affine import IDENTITY, Matrix, compose, mapped_box, placement
from .sketch.records import (
    CONTAINERS,
    KNOWN,
    MALFORMED,
    SHAPES,
    UNDRAWN,
    Record,
    blurs_of,
    children_of,
    enabled,
    frame_of,
    is_frame,
    is_visible,
    opacity_of,
    point_of,
    points_of,
    style_of,
)

EVERYWHERE: Box = (-1e12, -1e12, 1e12, 1e12)
_ANTIALIASING = 0.5  # two layers this far from a pixel's centre can both tint it
_NUMBER = re.compile(r"[-+]?[\d.]+(?:e[-+]?\d+)?")


def paints_of(record: Record) -> list[tuple[str, Record]]:
    """Return the fills, borders and inner shadows that leave a mark, each with the name of its list."""
    return [
        (key, paint)
        for key in ("fills", "borders", "innerShadows")
        for paint in enabled(record, key)
        if paint.get("fillType") or (paint.get("color") or {}).get("alpha", 1) > 0
    ]


def has_ink(record: Record) -> bool:
    """Tell whether a layer other than a group paints anything. An icon's bounding square does not."""
    return opacity_of(record) > 0 and (record.get("_class") not in SHAPES or bool(paints_of(record)))


def reach(record: Record, outer: Matrix, masters: Mapping[str, Record]) -> list[Box]:
    """Return boxes that cover every pixel that a layer paints or reads, mapped by its parent's matrix `outer`."""
    try:
        return [grown(box, _ANTIALIASING) for box in _reach(record, outer, masters, ())]
    except (*MALFORMED, RecursionError):
        return [EVERYWHERE]


def _reach(record: Record, outer: Matrix, masters: Mapping[str, Record], within: tuple[str, ...]) -> Iterator[Box]:
    kind = record["_class"]
    if kind in UNDRAWN or not is_visible(record):
        return
    if kind not in KNOWN:
        raise ValueError("an unknown layer can paint anywhere")
    if kind in SHAPES and not (has_ink(record) or enabled(record, "shadows") or blurs_of(record)):
        return
    matrix, margin = compose(outer, placement(record)), _margin(record)
    if kind not in CONTAINERS or is_frame(record) or blurs_of(record):
        yield grown(mapped_box(matrix, _own_box(record, masters, within)), margin)
    if kind in CONTAINERS:
        for child in children_of(record):
            yield from (grown(box, margin) for box in _reach(child, matrix, masters, within))


def _own_box(record: Record, masters: Mapping[str, Record], within: tuple[str, ...]) -> Box:
    _, _, width, height = frame_of(record)
    frame = (0.0, 0.0, width, height)
    if record["_class"] == "text":
        x, y, across, down = map(float, _NUMBER.findall(record.get("glyphBounds") or "0 0 0 0"))
        return grown(union([frame, (x, y, x + across, y + down)]), 0.3 * min(height, 40))
    if record["_class"] == "symbolInstance":
        return grown(frame, _overhang(record, masters, within))
    # A stale frame can be smaller than its outline. Handles bound a curve, though loosely.
    keys = (("point", None), ("curveFrom", "hasCurveFrom"), ("curveTo", "hasCurveTo"))
    places = [point_of(point[key]) for point in points_of(record) for key, on in keys if not on or point.get(on)]
    boxes = [(x * width, y * height, x * width, y * height) for x, y in places]
    boxes += [mapped_box(placement(part), _own_box(part, masters, within)) for part in children_of(record)]
    return union([frame, *boxes])


def _overhang(instance: Record, masters: Mapping[str, Record], within: tuple[str, ...]) -> float:
    """Return how far a master's layers can stick out of an instance's frame."""
    symbol = instance["symbolID"]
    if symbol not in masters or symbol in within or len(within) > 3:
        raise ValueError("its content is unknown")
    master = masters[symbol]
    _, _, width, height = frame_of(master)
    parts = [box for child in children_of(master) for box in _reach(child, IDENTITY, masters, (*within, symbol))]
    x0, y0, x1, y1 = union([(0, 0, width, height), *parts])
    _, _, across, down = frame_of(instance)
    squeezed = max(width - across, height - down, 0)  # layers of fixed size do not shrink with it
    stretch = max(across / width, down / height, instance.get("scale", 1), 1)
    overridden = 8 if instance.get("overrideValues") or instance.get("overrides") else 0
    return stretch * max(-x0, -y0, x1 - width, y1 - height) + squeezed + overridden


def _margin(record: Record) -> float:
    style = style_of(record)
    strokes = [border["thickness"] for border in enabled(record, "borders") if _strays(border, record)]
    marked = style.get("startMarkerType") or style.get("endMarkerType") or style.get("endDecorationType")
    pointed = 5 if marked or style.get("startDecorationType") else 1 if record["_class"] in ("rectangle", "oval") else 3
    shadows = [
        math.hypot(shadow["offsetX"], shadow["offsetY"]) + 1.5 * shadow["blurRadius"] + abs(shadow.get("spread", 0))
        for shadow in enabled(record, "shadows")
        if not shadow.get("isInnerShadow")
    ]
    blurs = sum(3 * blur.get("radius", 0) for blur in blurs_of(record))
    return pointed * max(strokes, default=0) + max(shadows, default=0) + blurs


def _strays(border: Record, record: Record) -> bool:
    """Tell whether a border can leave its shape. On an open path, even an inside border is centred."""
    return border.get("position") != 1 or record["_class"] not in ("rectangle", "oval") or not record.get("isClosed")
