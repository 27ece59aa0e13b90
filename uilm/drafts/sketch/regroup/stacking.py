"""Where in the paint order a new group can stand."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ....boxes import Box, overlaps
from ....result import Obstacle
from ...affine import IDENTITY, Matrix, compose, placement
from ...ink import EVERYWHERE, reach
from ...tree import Draft
from ..records import UNDRAWN, children_of
from .selection import Declined, Selection


class _Entry(NamedTuple):
    slot: int  # the index, among the host's layers, of the layer itself or of the group that it lies in
    record: Any
    matrix: Matrix  # from its parent's coordinates to the host's


def safe_slots(draft: Draft, selection: Selection) -> range:
    """Return the indices among the host's layers before which all the pieces can gather."""
    pieces = {id(piece.record) for piece in selection.pieces}
    entries = _entries(selection, pieces)
    lowest, highest = entries[0].slot, entries[-1].slot + 1
    if len(entries) == len(pieces):
        return range(lowest, highest + 1)

    # Overrides and resizing move, grow and reveal the layers of a master, so any two of them may overlap.
    in_master = any(layer.type == "symbolMaster" for layer in (selection.host, *selection.host.ancestors()))

    def covered(entry: _Entry) -> list[Box]:
        undrawn = isinstance(entry.record, dict) and str(entry.record.get("_class")) in UNDRAWN
        return [EVERYWHERE] if in_master and not undrawn else reach(entry.record, entry.matrix, draft.masters)

    moving = [(at, box) for at, entry in enumerate(entries) if id(entry.record) in pieces for box in covered(entry)]
    for at, other in enumerate(entries):
        if id(other.record) in pieces:
            continue
        touched = [piece_at for box in covered(other) for piece_at, piece in moving if overlaps(box, piece)]
        if any(piece_at > at for piece_at in touched):
            lowest = max(lowest, other.slot + 1)
        if any(piece_at < at for piece_at in touched):
            highest = min(highest, other.slot)
        if lowest > highest:
            name = other.record.get("name", "") if isinstance(other.record, dict) else ""
            raise Declined(Obstacle("stacking", f'"{name}" lies between its layers and may overlap them.'))
    return range(lowest, highest + 1)


def _entries(selection: Selection, pieces: set[int]) -> list[_Entry]:
    """List, back to front, the pieces and what lies among them, with the split groups opened."""
    split = {id(group.record) for group in selection.split}

    def opened(slot: int, record: Any, matrix: Matrix) -> Iterator[_Entry]:
        if id(record) not in split:
            yield _Entry(slot, record, matrix)
            return
        for child in children_of(record):
            yield from opened(slot, child, compose(matrix, placement(record)))

    siblings = children_of(selection.host.record)
    return [entry for slot in selection.span for entry in opened(slot, siblings[slot], IDENTITY)]
