"""Raw Sketch records: the JSON objects as stored, and the questions that all generations answer differently."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

from ...boxes import Box
from ...limits import FARTHEST_EDGE
from ..document import Layer, Matrix, compose, mapped_box

if TYPE_CHECKING:
    from .layer import SketchLayer

Record = dict[str, Any]
Frame = tuple[float, float, float, float]  # x, y, width, height

UNDRAWN = frozenset({"slice", "MSImmutableHotspotLayer"})


def record_of(layer: Layer) -> Record:
    return cast("SketchLayer", layer).record


def frame_of(record: Record) -> Frame:
    frame = record["frame"]
    x, y, width, height = frame["x"], frame["y"], frame["width"], frame["height"]
    if not abs(x) + abs(y) + abs(width) + abs(height) < FARTHEST_EDGE:
        raise ValueError("its frame is out of range")
    return x, y, width, height


def placement(record: Record) -> Matrix:
    """Return the map from a layer's own coordinates to its parent's: rotate about the centre, then flip."""
    x, y, width, height = frame_of(record)
    angle = math.radians(record.get("rotation") or 0)
    flip_x = -1 if record.get("isFlippedHorizontal") else 1
    flip_y = -1 if record.get("isFlippedVertical") else 1
    if not angle and flip_x == flip_y == 1:
        return 1, 0, 0, 1, x, y
    if math.isnan(angle):
        raise ValueError("its rotation is not a number")
    cos, sin = math.cos(angle), math.sin(angle)
    turn = (flip_x * cos, -flip_y * sin, flip_x * sin, flip_y * cos, x + width / 2, y + height / 2)
    return compose(turn, (1, 0, 0, 1, -width / 2, -height / 2))


def box_in_parent(record: Record) -> Box:
    _, _, width, height = frame_of(record)
    return mapped_box(placement(record), (0, 0, width, height))


def rect_of(text: str) -> Frame:
    """Read Sketch's `{{x, y}, {width, height}}`."""
    x, y, width, height = (float(part.strip("{} ")) for part in text.split(","))
    return x, y, width, height


@lru_cache(maxsize=4096)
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
