"""Keeping every layer under the mask that it had."""

from collections.abc import Iterable, Sequence
from typing import Any

from ....result import Obstacle
from ...masks import clipping_masks, is_mask
from ..records import Record, children_of, is_visible
from .selection import Declined, Selection


def place_among_masks(selection: Selection, slots: range) -> tuple[int, bool]:
    """Choose the group's slot, and whether it breaks the mask chain, so that no layer gains or loses a mask."""
    stored, span = children_of(selection.host.record), selection.span
    pieces = [piece.record for piece in selection.pieces]
    if not any(map(_affects_chains, (*stored[span.start : span.stop], *pieces))):
        return slots[-1], False
    near = _deciding(stored, span)
    siblings = [record if isinstance(record, dict) else {} for record in stored[near]]
    if not any(map(is_mask, siblings)):
        return slots[-1], bool(pieces[0].get("shouldBreakMaskChain"))
    tops = [_top(selection, index) for index in range(len(pieces))]
    for slot in (slots[-1], slots[0]):
        for breaks in (False, True):
            group = {"shouldBreakMaskChain": breaks}
            if all(_keeps_masks(siblings, pieces, tops, group, slot - near.start, hidden) for hidden in (True, False)):
                return slot, breaks
    raise Declined(Obstacle("masking", "A layer would gain or lose a mask."))


def _affects_chains(record: Any) -> bool:
    return isinstance(record, dict) and bool(is_mask(record) or record.get("shouldBreakMaskChain"))


def _deciding(stored: list[Any], span: range) -> slice:
    """Widen a span to the layer that sets the mask at its start, and to the first that shows which one follows it."""
    before = (at for at in reversed(range(span.start)) if _affects_chains(stored[at]) and is_visible(stored[at]))
    after = (at for at in range(span.stop, len(stored)) if not isinstance(stored[at], dict) or is_visible(stored[at]))
    return slice(next(before, 0), next(after, len(stored)) + 1)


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
