"""Raw Sketch records: the JSON objects as stored, and the questions that all generations answer differently."""

from collections.abc import Iterator
from typing import Any

from ...limits import FARTHEST_EDGE

Record = dict[str, Any]
Frame = tuple[float, float, float, float]  # x, y, width, height

PRIMITIVES = frozenset({"rectangle", "oval", "shapePath", "triangle", "star", "polygon"})
SHAPES = PRIMITIVES | {"shapeGroup"}
CONTAINERS = frozenset({"group", "artboard", "symbolMaster"})
UNDRAWN = frozenset({"slice", "MSImmutableHotspotLayer"})
KNOWN = SHAPES | CONTAINERS | UNDRAWN | {"text", "bitmap", "symbolInstance"}

# What a record with a missing or mistyped field raises when it is read.
MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def frame_of(record: Record) -> Frame:
    frame = record["frame"]
    x, y, width, height = frame["x"], frame["y"], frame["width"], frame["height"]
    if not abs(x) + abs(y) + abs(width) + abs(height) < FARTHEST_EDGE:
        raise ValueError("its frame is out of range")
    return x, y, width, height


def point_of(text: str) -> tuple[float, float]:
    """Read Sketch's `{x, y}`."""
    x, y = text.strip("{}").split(",")
    return float(x), float(y)


def children_of(record: Record) -> list[Any]:
    layers = record.get("layers")
    return layers if isinstance(layers, list) else []


def descendants_of(record: Record) -> Iterator[Record]:
    pending = children_of(record)[::-1]
    while pending:
        if isinstance(child := pending.pop(), dict):
            yield child
            pending.extend(reversed(children_of(child)))


def style_of(record: Record) -> Record:
    return record.get("style") or {}


def enabled(record: Record, key: str) -> list[Record]:
    """Return the switched-on entries of a style list, such as `fills` or `shadows`."""
    return [entry for entry in style_of(record).get(key) or () if entry.get("isEnabled")]


def blurs_of(record: Record) -> list[Record]:
    blur = style_of(record).get("blur")
    return [blur] if blur and blur.get("isEnabled") else enabled(record, "blurs")


def opacity_of(record: Record) -> float:
    return float((style_of(record).get("contextSettings") or {}).get("opacity", 1))


def blend_mode_of(record: Record) -> int:
    return int((style_of(record).get("contextSettings") or {}).get("blendMode", 0))


def points_of(record: Record) -> list[Record]:
    return (record.get("path") or record).get("points") or []


def is_visible(record: Record) -> bool:
    return bool(record.get("isVisible", True))


def is_frame(record: Record) -> bool:
    """Tell a container with a size of its own from a group that only bounds its children."""
    return record.get("_class") in ("artboard", "symbolMaster") or bool(record.get("groupBehavior"))


def is_marked(record: Record) -> bool:
    """Tell whether a layer has export presets."""
    options = record.get("exportOptions")
    return isinstance(options, dict) and bool(options.get("exportFormats"))
