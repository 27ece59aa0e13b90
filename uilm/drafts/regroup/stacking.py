"""Where in the paint order a new group can stand."""

from collections.abc import Iterator
from typing import NamedTuple

from ...boxes import Box, grown, overlaps
from ...result import Obstacle
from ..document import IDENTITY, Declined, Layer, LayerType, Matrix, Selection, compose
from ..document.ink import EVERYWHERE, reach

_ANTIALIASING = 0.5  # two layers this far from a pixel's centre can both tint it


class _Entry(NamedTuple):
    slot: int  # the index, among the host's children, of the layer itself or of the group that it lies in
    layer: Layer
    matrix: Matrix  # from its parent's coordinates to the host's


def safe_slots(selection: Selection) -> range:
    """Return the indices among the host's children before which all the pieces can gather."""
    pieces, entries = set(selection.pieces), _entries(selection)
    lowest, highest = entries[0].slot, entries[-1].slot + 1
    if len(entries) == len(pieces):
        return range(lowest, highest + 1)

    # Overrides and resizing move, grow and reveal the layers of a master, so any two of them may overlap.
    in_master = any(layer.symbol for layer in (selection.host, *selection.host.ancestors()))

    def covered(entry: _Entry) -> list[Box]:
        if in_master and entry.layer.type not in (LayerType.SLICE, LayerType.HOTSPOT):
            return [EVERYWHERE]
        return [grown(box, _ANTIALIASING) for box in reach(entry.layer, entry.matrix)]

    moving = [(at, box) for at, entry in enumerate(entries) if entry.layer in pieces for box in covered(entry)]
    for at, other in enumerate(entries):
        if other.layer in pieces:
            continue
        touched = [piece_at for box in covered(other) for piece_at, piece in moving if overlaps(box, piece)]
        if any(piece_at > at for piece_at in touched):
            lowest = max(lowest, other.slot + 1)
        if any(piece_at < at for piece_at in touched):
            highest = min(highest, other.slot)
        if lowest > highest:
            raise Declined(Obstacle("stacking", f'"{other.layer.label}" lies between its layers and may overlap them.'))
    return range(lowest, highest + 1)


def _entries(selection: Selection) -> list[_Entry]:
    """List, back to front, the pieces and what lies among them, with the split groups opened."""
    split = set(selection.split)

    def opened(slot: int, layer: Layer, matrix: Matrix) -> Iterator[_Entry]:
        if layer not in split:
            yield _Entry(slot, layer, matrix)
            return
        for child in layer.children:
            yield from opened(slot, child, compose(matrix, layer.transform))

    return [entry for slot in selection.span for entry in opened(slot, selection.host.children[slot], IDENTITY)]
