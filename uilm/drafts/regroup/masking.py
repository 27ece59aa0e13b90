"""Keeping every layer under the mask that it had."""

from collections.abc import Iterable, Sequence

from ...result import Obstacle
from ..masks import clipping_masks, is_mask
from ..records import Record, children_of, is_visible
from .selection import Declined, Selection


def place_among_masks(selection: Selection, slots: range) -> tuple[int, bool]:
    """Choose the group's slot, and whether it breaks the mask chain, so that no layer gains or loses a mask."""
    siblings = children_of(selection.host.record)
    pieces = [piece.record for piece in selection.pieces]
    if not any(isinstance(record, dict) and is_mask(record) for record in siblings):
        return slots[-1], bool(pieces[0].get("shouldBreakMaskChain"))
    siblings = [record if isinstance(record, dict) else {} for record in siblings]
    tops = [_top(selection, index) for index in range(len(pieces))]
    for slot in (slots[-1], slots[0]):
        for breaks in (False, True):
            group = {"shouldBreakMaskChain": breaks}
            if all(_keeps_masks(siblings, pieces, tops, group, slot, hidden) for hidden in (True, False)):
                return slot, breaks
    raise Declined(Obstacle("masking", "A layer would gain or lose a mask."))


def _top(selection: Selection, index: int) -> Record:
    """Return the host's child that is, or holds, a piece."""
    piece = selection.pieces[index]
    return next(layer for layer in (piece, *piece.ancestors()) if layer.parent is selection.host).record


def _keeps_masks(
    siblings: list[Record], pieces: list[Record], tops: list[Record], group: Record, slot: int, hidden: bool
) -> bool:
    """Compare the masks before and after. Whether hidden layers start and end chains is undocumented: try both."""
    moved = {id(piece) for piece in pieces}
    remaining = [record for record in (*siblings[:slot], group, *siblings[slot:]) if id(record) not in moved]
    before, outside, inside = (_masks(records, hidden) for records in (siblings, remaining, pieces))
    stayed = all(before[key] == mask for key, mask in outside.items() if key != id(group))
    return stayed and all(
        inside[id(piece)] | outside[id(group)] == before[id(top)]
        for piece, top in zip(pieces, tops, strict=True)
        if id(piece) in inside
    )


def _masks(records: Iterable[Record], hidden: bool) -> dict[int, set[int]]:
    counted: Sequence[Record] = [record for record in records if hidden or is_visible(record)]
    masks = clipping_masks(counted)
    return {id(record): set() if at is None else {id(counted[at])} for record, at in zip(counted, masks, strict=True)}
