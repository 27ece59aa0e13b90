"""Tagging a group that exists, or making one."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from ....boxes import Box
from ....result import Obstacle
from ....tags import CONTAINER, tagged
from ...affine import compose, mapped_box, placement
from ...ink import paints_of
from ...tree import Draft, Layer
from .. import build
from ..records import MALFORMED, Record, frame_of, is_frame, is_marked
from .layout import group_constraints, layout_of
from .leaving import check_leaving
from .masking import framing_box, place_among_masks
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
    with _declining_unreadable():
        selection = members.select()
        group = _existing_group(selection.host, members)
    if group:
        with suppress(Declined):
            holder = rename(draft, group, tagged(group.name))
            return Merged(holder, is_new=holder is not group)
    return Merged(_new_group(draft, selection, tagged(group.name if group else name)), is_new=True)


def rename(draft: Draft, layer: Layer, name: str) -> Layer:
    """Give a layer this name, and return it.

    Sketch names exported files after their layers, so one with export presets is put into a new group of that name,
    which is returned. Raises `Declined` if that group would change the design.
    """
    if is_marked(layer.record):
        return _new_group(draft, _alone(layer), name)
    layer.record["name"] = name
    draft.mark_changed(layer)
    return layer


def double(draft: Draft, group: Layer, name: str) -> Layer:
    """Return a new group of the same contents: around this one, so that its style counts, or else inside it."""
    try:
        return _new_group(draft, _alone(group), name)
    except Declined:
        return _new_group(draft, Selection(group, list(group.children), [], list(group.children)), name)


def _alone(layer: Layer) -> Selection:
    assert layer.parent is not None, "a board is never regrouped"
    return Selection(layer.parent, [layer], [], [layer])


@contextmanager
def _declining_unreadable() -> Iterator[None]:
    try:
        yield
    except MALFORMED as error:
        raise Declined(Obstacle("unreadable", "A layer in or beside it cannot be read.")) from error


def _new_group(draft: Draft, selection: Selection, name: str) -> Layer:
    with _declining_unreadable():
        for parent in selection.split:
            check_leaving(draft, parent)
        fields = group_constraints(draft, selection)
        slot, fields["shouldBreakMaskChain"] = place_among_masks(draft, selection, safe_slots(draft, selection))
    draft.mark_changed(selection.host)
    return _wrap(selection, slot, name, fields)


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
    group = Layer(record, "group", pieces[0].path, host.matrix, host.box, host, list(pieces))
    group.matrix = compose(host.matrix, placement(record))
    _refit(group)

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
    """Fit a plain group to the layers that it holds."""
    x0, y0, x1, y1 = framing_box(group.record["layers"])
    for child in group.record["layers"]:
        _shift(child, -x0, -y0)
    _shift(group.record, x0, y0)
    group.record["frame"].update(width=x1 - x0, height=y1 - y0)
    group.matrix = compose(group.matrix, (1, 0, 0, 1, x0, y0))
    group.box = mapped_box(group.matrix, (0, 0, *frame_of(group.record)[2:]))
