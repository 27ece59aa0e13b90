"""A board's layers as a `LayerTable`."""

import math
import zlib

from ..boxes import Box
from ..table import Kind, LayerTable, Row, with_thickness
from ..tags import is_settled
from .affine import Matrix
from .ink import has_ink, paints_of
from .live_text import LiveText
from .masks import clipping_masks, is_mask
from .sketch.records import MALFORMED, SHAPES, Record, children_of, descendants_of, point_of, points_of
from .tree import Board, Draft, Layer

_IMAGE_FILL = 4


def layer_table(draft: Draft, board: Board) -> LayerTable:
    """Return the visible layers of a board. Each box is cut to the masks that clip its layer."""
    rows: list[Row] = []

    def add_children(parent: Layer, parent_row: int, outer_clip: Box | None, locked: bool) -> None:
        masks = clipping_masks([child.record for child in parent.children])
        mask_rows: dict[int | None, int] = {}
        for index, (layer, mask) in enumerate(zip(parent.children, masks, strict=True)):
            if not layer.is_drawn:
                continue
            clipped_by = mask_rows.get(mask, -1)
            clip = rows[clipped_by].box if clipped_by >= 0 else outer_clip
            kind, inked, paint = _describe(layer, draft.live_text)
            outline, points = ("", 0) if kind in (Kind.GROUP, Kind.TEXT, Kind.UNKNOWN) else _outline(layer)
            mask_rows[index] = len(rows)
            row = Row(
                id=layer.id,
                path=layer.path,
                name=layer.name,
                kind=kind,
                box=_visible_box(layer.box, clip),
                parent=parent_row,
                inked=inked,
                mask=is_mask(layer.record),
                clipped_by=clipped_by,
                tilted=_is_tilted(layer.matrix),
                paint=paint,
                outline=outline,
                points=points,
                locked=locked or is_settled(layer.name),
            )
            rows.append(row)
            add_children(layer, len(rows) - 1, clip, row.locked)

    add_children(board.root, -1, None, is_settled(board.name) and board.kind != "loose")
    return LayerTable(rows, board.size)


def _visible_box(box: Box, clip: Box | None) -> Box:
    x0, y0, x1, y1 = box
    if clip:
        x0, x1 = (min(max(x, clip[0]), clip[2]) for x in (x0, x1))
        y0, y1 = (min(max(y, clip[1]), clip[3]) for y in (y0, y1))
    # Rounded, so that the last bits, which regrouping changes, cannot tip a later decision.
    return with_thickness((round(x0, 5), round(y0, 5), round(x1, 5), round(y1, 5)))


def _is_tilted(matrix: Matrix) -> bool:
    return min(abs(matrix[0]), abs(matrix[1])) > math.sin(math.radians(1))


def _describe(layer: Layer, live_text: LiveText) -> tuple[Kind, bool, str]:
    """Return a layer's kind, whether it paints anything, and with what."""
    try:
        if layer.is_container:
            return Kind.GROUP, True, ""
        if layer.type == "unknown":
            return Kind.UNKNOWN, True, ""
        inked = has_ink(layer.record)
        if live_text.within(layer.record):
            return Kind.TEXT, inked, ""
        if layer.type not in SHAPES:
            return (Kind.IMAGE if layer.type == "bitmap" else Kind.INSTANCE), inked, ""
        paints = paints_of(layer.record)
        pictured = any(paint.get("fillType") == _IMAGE_FILL for _, paint in paints)
        kind = Kind.IMAGE if pictured else _shape_kind(layer.record)
        return kind, inked, " ".join(_paint_name(*entry) for entry in paints)
    except MALFORMED:
        return Kind.UNKNOWN, True, ""


def _paint_name(key: str, paint: Record) -> str:
    colour = paint.get("color") or {}
    code = "".join(f"{round(colour.get(channel, 0) * 255):02x}" for channel in ("red", "green", "blue"))
    return f"{key[:-1]}:{'gradient' if paint.get('fillType') else code}"


def _outline(layer: Layer) -> tuple[str, int]:
    """Return a key for what a layer shows, and the number of its points."""
    record = layer.record
    facing = [round(entry, 2) + 0.0 for entry in layer.matrix[:4]]
    shown = record.get("symbolID"), record.get("overrideValues"), record.get("image")
    try:
        points = [point["point"] for part in (record, *descendants_of(record)) for point in points_of(part)]
    except MALFORMED:
        points = []
    return f"{zlib.crc32(ascii((facing, shown, points)).encode()):08x}", len(points)


def _shape_kind(record: Record) -> Kind:
    """Judge by the outline, since imported drawings call every box a path and edited boxes keep their class."""
    while record["_class"] == "shapeGroup" and len(children_of(record)) == 1:
        record = record["layers"][0]
    points = points_of(record)
    if not 2 <= len(points) <= 13:
        return Kind.PATH
    places = [point_of(point["point"]) for point in points]
    curved = [_is_curved(point) for point in points]
    if len(points) == 2:
        return Kind.PATH if any(curved) else Kind.LINE
    edges = [(min(abs(x), abs(1 - x)) < 0.02, min(abs(y), abs(1 - y)) < 0.02) for x, y in places]
    corners = {(round(x), round(y)) for (x, y), on in zip(places, edges, strict=True) if all(on)}
    if not any(curved):
        closed = (record.get("path") or record).get("isClosed", True)
        return Kind.RECTANGLE if closed and len(corners) == 4 and all(map(all, edges)) else Kind.PATH
    if not all(map(any, edges)):
        return Kind.PATH
    if len(points) <= 5 and all(min(abs(x - 0.5), abs(y - 0.5)) < 0.02 for x, y in places):
        return Kind.OVAL if len(points) >= 4 and all(curved) else Kind.PATH
    return Kind.RECTANGLE if len(points) >= 6 and _has_straight_sides(places) else Kind.PATH


def _is_curved(point: Record) -> bool:
    handles = (
        point[key] for key, flag in (("curveFrom", "hasCurveFrom"), ("curveTo", "hasCurveTo")) if point.get(flag)
    )
    return any(handle != point["point"] for handle in handles)


def _has_straight_sides(places: list[tuple[float, float]]) -> bool:
    """Tell an outlined rounded box: on two opposite sides of the frame it runs along the edge."""

    def runs_along(axis: int, edge: int) -> bool:
        along = [place[1 - axis] for place in places if abs(place[axis] - edge) < 0.02]
        return len(along) > 1 and max(along) - min(along) > 0.3

    return any(runs_along(axis, 0) and runs_along(axis, 1) for axis in (0, 1))
