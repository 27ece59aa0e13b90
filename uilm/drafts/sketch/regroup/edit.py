"""Tagging a group that exists, or making one."""

from collections.abc import Collection
from typing import Any, NamedTuple

from ....boxes import Box, union
from ....result import Obstacle
from ....tags import CONTAINER, tagged
from ...affine import box_in_parent, compose, placement
from ...ink import paints_of
from ...masks import is_mask
from ...tree import Draft, Layer
from .. import build
from ..records import MALFORMED, Record, blend_mode_of, blurs_of, children_of, enabled, is_frame, opacity_of
from .layout import group_constraints, layout_of
from .masking import place_among_masks
from .selection import Declined, Members, Selection
from .stacking import safe_slots

_LOOSEST_WRAPPER = 4  # times the area of the group inside it


class Merged(NamedTuple):
    group: Layer
    is_new: bool


def merge_layers(draft: Draft, layers: Collection[Layer], name: str) -> Merged:
    """Bring layers of one board into one `#merge#` group, in the records and in the tree.

    A new group is called `name`. Raises `Declined`, with the draft untouched, where the design would change.
    """
    members = Members(draft, layers)
    try:
        selection = members.select()
        if group := _existing_group(selection.host, members):
            group.record["name"] = tagged(group.name)
            draft.mark_changed(group)
            return Merged(group, is_new=False)
        for parent in selection.split:
            _check_leaving(parent)
        fields = group_constraints(selection)
        slot, fields["shouldBreakMaskChain"] = place_among_masks(selection, safe_slots(draft, selection))
    except MALFORMED as error:
        raise Declined(Obstacle("unreadable", "A layer in or beside it cannot be read.")) from error
    draft.mark_changed(selection.host)
    return Merged(_wrap(selection, slot, tagged(name), fields), is_new=True)


def _existing_group(host: Layer, members: Members) -> Layer | None:
    """Return the outermost snug group that holds just the members, so that its wrappers vanish into the image."""
    found = None
    for group in (host, *host.ancestors()):
        if group.parent is None or CONTAINER in group.name or not members.fill(group):
            break
        is_plate = is_frame(group.record) and paints_of(group.record) and not layout_of(group)
        if is_plate or (found and _area(group.box) > _LOOSEST_WRAPPER * _area(host.box)):
            break
        found = group
    return found


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _check_leaving(group: Layer) -> None:
    """Refuse to take layers out of a group that does more than hold them."""
    record = group.record
    if is_mask(record) or any(is_mask(child.record) for child in group.children):
        raise Declined(Obstacle("masking", f'Some of its layers would leave the masked group "{group.name}".'))
    effects = {
        "rotation or flip": placement(record)[:4] != (1, 0, 0, 1),
        "opacity or blending": opacity_of(record) != 1 or blend_mode_of(record),
        "style": blurs_of(record)
        or any(enabled(record, key) for key in ("fills", "borders", "shadows", "innerShadows")),
        "frame": is_frame(record) or len(group.children) != len(children_of(record)),
        "export or link": record.get("flow") or (record.get("exportOptions") or {}).get("exportFormats"),
    }
    for effect, present in effects.items():
        if present:
            raise Declined(Obstacle("parent", f'Some of its layers would lose the {effect} of "{group.name}".'))
    if any(child.type == "unknown" for child in group.children):
        raise Declined(Obstacle("unreadable", f'A layer in "{group.name}" cannot be read.'))


def _wrap(selection: Selection, slot: int, name: str, fields: Record) -> Layer:
    host, pieces = selection.host, selection.pieces
    for piece in pieces:
        for parent in piece.ancestors():
            if parent is host:
                break
            _shift(piece.record, parent.record["frame"]["x"], parent.record["frame"]["y"])
    new_id = build.derived_id(" ".join(f"{piece.id}{piece.path}" for piece in pieces))
    record = build.group(name, [piece.record for piece in pieces], do_objectID=new_id, **fields)
    record["style"] = build.style(do_objectID=build.derived_id(new_id))
    box = union(piece.box for piece in pieces)
    group = Layer(record, "group", pieces[0].path, compose(host.matrix, placement(record)), box, host, list(pieces))

    span, moved = selection.span, {id(piece.record) for piece in pieces}
    places = slice(host.children.index(selection.tops[0]), host.children.index(selection.tops[-1]) + 1)
    for parent in reversed(selection.split):
        parent.record["layers"], parent.children = _staying(parent.record["layers"], parent.children, moved)
        _refit(parent)
    stored = host.record["layers"]
    stored[span.start : span.stop], host.children[places] = _staying(
        [*stored[span.start : slot], record, *stored[slot : span.stop]], [*host.children[places], group], moved
    )
    for piece in pieces:
        piece.parent = group
    return group


def _staying(records: list[Any], layers: list[Layer], moved: set[int]) -> tuple[list[Any], list[Layer]]:
    """Return the records that have not moved, and their layers in the same order."""
    staying, by_record = [one for one in records if id(one) not in moved], {id(one.record): one for one in layers}
    return staying, [by_record[id(one)] for one in staying if id(one) in by_record]


def _shift(record: Record, x: float, y: float) -> None:
    record["frame"]["x"] += x
    record["frame"]["y"] += y


def _refit(group: Layer) -> None:
    """Shrink a plain group to the layers that it still holds."""
    x0, y0, x1, y1 = union(map(box_in_parent, group.record["layers"]))
    for child in group.record["layers"]:
        _shift(child, -x0, -y0)
    _shift(group.record, x0, y0)
    group.record["frame"].update(width=x1 - x0, height=y1 - y0)
    group.matrix = compose(group.matrix, (1, 0, 0, 1, x0, y0))
    group.box = union(child.box for child in group.children)
