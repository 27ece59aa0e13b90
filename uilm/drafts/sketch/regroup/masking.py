"""Keeping every layer under the mask that it had, and framing a group that holds one."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import Any

from ....boxes import Box, union
from ....result import Obstacle
from ...affine import box_in_parent
from ...masks import clipping_masks, is_mask
from ...tree import Draft
from ..records import Record, children_of, is_visible
from .overrides import aimed_at
from .selection import Declined, Selection

_MOST_SWITCHED = 6  # masks and chain breaks that overrides show or hide; every combination is tried


def framing_box(children: Sequence[Record]) -> Box:
    """Return the frame that Sketch gives a group: around its layers, less those that a visible mask clips."""
    pairs = zip(children, clipping_masks(children), strict=True)
    return union(box_in_parent(child) for child, mask in pairs if mask is None or not is_visible(children[mask]))


def place_among_masks(draft: Draft, selection: Selection, slots: range) -> tuple[int, bool]:
    """Choose the group's slot, and whether it breaks the mask chain, so that no layer gains or loses a mask."""
    stored, span = children_of(selection.host.record), selection.span
    pieces = [piece.record for piece in selection.pieces]
    if not any(map(_affects_chains, (*stored[span.start : span.stop], *pieces))):
        return slots[-1], False
    near = _deciding(draft, stored, span)
    siblings = [record if isinstance(record, dict) else {} for record in stored[near]]
    if not any(map(is_mask, siblings)):
        return slots[-1], bool(pieces[0].get("shouldBreakMaskChain"))
    tops = [_top(selection, index) for index in range(len(pieces))]
    readings = _readings(draft, [*siblings, *pieces])
    for slot in (slots[-1], slots[0]):
        for breaks in (False, True):
            group = {"shouldBreakMaskChain": breaks}
            if all(_keeps_masks(siblings, pieces, tops, group, slot - near.start, absent) for absent in readings):
                return slot, breaks
    raise Declined(Obstacle("masking", "A layer would gain or lose a mask."))


def _affects_chains(record: Any) -> bool:
    return isinstance(record, dict) and bool(is_mask(record) or record.get("shouldBreakMaskChain"))


def _is_switched(draft: Draft, record: Record) -> bool:
    return any(name in ("isVisible", "symbolID") for name, _ in aimed_at(draft, record))


def _readings(draft: Draft, records: list[Record]) -> list[set[int]]:
    """Return each set of layers that may be absent from the chains.

    Whether hidden layers start and end chains is undocumented, so both are tried, and overrides may hide or show some.
    """
    hidden = {id(record) for record in records if not is_visible(record) and not _is_switched(draft, record)}
    switched = {id(record) for record in records if _affects_chains(record) and _is_switched(draft, record)}
    if len(switched) > _MOST_SWITCHED:
        raise Declined(Obstacle("masking", "Overrides switch too many of the masks around it."))
    choices = (chosen for count in range(len(switched) + 1) for chosen in combinations(switched, count))
    return [set(), *(hidden.union(chosen) for chosen in choices)]


def _deciding(draft: Draft, stored: list[Any], span: range) -> slice:
    """Widen a span to the layer that sets the mask at its start, and to the first that shows which one follows it."""

    def always_shows(at: int) -> bool:
        return not isinstance(stored[at], dict) or (is_visible(stored[at]) and not _is_switched(draft, stored[at]))

    before = (at for at in reversed(range(span.start)) if _affects_chains(stored[at]) and always_shows(at))
    return slice(next(before, 0), next(filter(always_shows, range(span.stop, len(stored))), len(stored)) + 1)


def _top(selection: Selection, index: int) -> Record:
    """Return the host's child that is, or holds, a piece."""
    piece = selection.pieces[index]
    return next(layer for layer in (piece, *piece.ancestors()) if layer.parent is selection.host).record


def _keeps_masks(
    siblings: list[Record], pieces: list[Record], tops: list[Record], group: Record, slot: int, absent: set[int]
) -> bool:
    """Compare the masks before and after."""
    moved = {id(piece) for piece in pieces}
    remaining = [record for record in (*siblings[:slot], group, *siblings[slot:]) if id(record) not in moved]
    before, outside, inside = (_masks(records, absent) for records in (siblings, remaining, pieces))
    stayed = all(before[key] == mask for key, mask in outside.items() if key != id(group))
    return stayed and all(
        inside[id(piece)] | outside[id(group)] == before[id(top)]
        for piece, top in zip(pieces, tops, strict=True)
        if id(piece) in inside and id(top) in before
    )


def _masks(records: Iterable[Record], absent: Collection[int]) -> dict[int, set[int]]:
    counted = [record for record in records if id(record) not in absent]
    masks = clipping_masks(counted)
    return {id(record): set() if at is None else {id(counted[at])} for record, at in zip(counted, masks, strict=True)}
