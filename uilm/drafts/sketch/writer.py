"""Writing a new group into the records."""

from ...boxes import grown, overlaps, union
from ...result import Obstacle
from ..document import Declined, Grouping, Layer, Selection
from . import build
from .records import Record, box_in_parent, children_of, is_frame, record_of

_BOARD_MARGIN = 8  # points; more than a loose layer's border or a board's shadow is likely to cross


def check_boards_between(selection: Selection) -> None:
    """A page's boards stand in one paint order with its loose layers."""
    if not selection.host.holds_boards:
        return
    around = grown(union(box_in_parent(record_of(top)) for top in selection.tops), _BOARD_MARGIN)
    own = {id(record_of(selection.host.children[at])) for at in selection.span}
    for record in children_of(record_of(selection.host))[_stored_span(selection)]:
        if id(record) not in own and is_frame(record) and overlaps(box_in_parent(record), around):
            raise Declined(
                Obstacle("stacking", f'"{record.get("name")}" lies between its layers and may overlap them.')
            )


def write_group(grouping: Grouping, constraints: Record) -> Record:
    """Move the pieces into a new group, which has no place or size yet."""
    selection = grouping.selection
    pieces = [record_of(piece) for piece in selection.pieces]
    new_id = build.derived_id(" ".join(f"{piece.id}{piece.path}" for piece in selection.pieces))
    group = build.layer("group", grouping.name, (0, 0, 0, 0), hasClickThrough=False, layers=pieces) | constraints
    group |= {"do_objectID": new_id, "shouldBreakMaskChain": grouping.ends_mask}
    group["style"] = build.style(do_objectID=build.derived_id(new_id))
    moved, span = set(map(id, pieces)), _stored_span(selection)
    slot = _slot(selection.host, grouping.slot) if grouping.slot < selection.span.stop else span.stop
    for parent in map(record_of, selection.split):
        parent["layers"] = [record for record in parent["layers"] if id(record) not in moved]
    stored = record_of(selection.host)["layers"]
    near = [*stored[span.start : slot], group, *stored[slot : span.stop]]
    stored[span] = [record for record in near if id(record) not in moved]
    return group


def _stored_span(selection: Selection) -> slice:
    return slice(_slot(selection.host, selection.span[0]), _slot(selection.host, selection.span[-1]) + 1)


def _slot(host: Layer, index: int) -> int:
    """Return where a child is stored. Boards among the stored layers are no children, and so shift it."""
    stored, record = children_of(record_of(host)), record_of(host.children[index])
    return next((at for at in range(index, len(stored)) if stored[at] is record), index) if host.holds_boards else index
