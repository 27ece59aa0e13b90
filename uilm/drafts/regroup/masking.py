"""Keeping every layer under the mask that it had."""

from collections.abc import Collection, Iterable
from itertools import combinations

from ...result import Obstacle
from ..document import Declined, Layer, LayerType, Selection, clipping_masks

_MOST_SWITCHED = 6  # masks and chain breaks that overrides show or hide; every combination is tried


def place_among_masks(selection: Selection, slots: range, *, can_end_mask: bool) -> tuple[int, bool]:
    """Choose the group's slot, and whether it ends the mask below, so that no layer gains or loses a mask."""
    children, span, pieces = selection.host.children, selection.span, selection.pieces
    if not any(map(_affects_chains, (*children[span.start : span.stop], *pieces))):
        return slots[-1], False
    near = _deciding(children, span)
    siblings = children[near]
    if not any(layer.mask for layer in siblings):
        return slots[-1], pieces[0].ends_mask
    tops = [next(top for top in (piece, *piece.ancestors()) if top.parent is selection.host) for piece in pieces]
    readings, group = _readings([*siblings, *pieces]), Layer("", "", LayerType.GROUP, (0, 0))
    for slot in (slots[-1], slots[0]):
        for group.ends_mask in (False, can_end_mask):
            if all(_keeps_masks(siblings, pieces, tops, group, slot - near.start, absent) for absent in readings):
                return slot, group.ends_mask
    raise Declined(Obstacle("masking", "A layer would gain or lose a mask."))


def _affects_chains(layer: Layer) -> bool:
    return bool(layer.mask or layer.ends_mask)


def _readings(layers: list[Layer]) -> list[set[Layer]]:
    """Return each set of layers that may be absent from the chains.

    Whether hidden layers start and end chains is undocumented, so both are tried, and overrides may hide or show some.
    """
    hidden = {layer for layer in layers if not layer.visible and not layer.is_switched}
    switched = {layer for layer in layers if _affects_chains(layer) and layer.is_switched}
    if len(switched) > _MOST_SWITCHED:
        raise Declined(Obstacle("masking", "Overrides switch too many of the masks around it."))
    choices = (chosen for count in range(len(switched) + 1) for chosen in combinations(switched, count))
    return [set(), *(hidden.union(chosen) for chosen in choices)]


def _deciding(children: list[Layer], span: range) -> slice:
    """Widen a span to the layer that sets the mask at its start, and to the first that shows which one follows it."""

    def always_shows(at: int) -> bool:
        return children[at].visible and not children[at].is_switched

    before = (at for at in reversed(range(span.start)) if _affects_chains(children[at]) and always_shows(at))
    return slice(next(before, 0), next(filter(always_shows, range(span.stop, len(children))), len(children)) + 1)


def _keeps_masks(
    siblings: list[Layer], pieces: list[Layer], tops: list[Layer], group: Layer, slot: int, absent: set[Layer]
) -> bool:
    """Compare the masks before and after."""
    moved = set(pieces)
    remaining = [layer for layer in (*siblings[:slot], group, *siblings[slot:]) if layer not in moved]
    before, outside, inside = (_masks(layers, absent) for layers in (siblings, remaining, pieces))
    stayed = all(before[layer] == mask for layer, mask in outside.items() if layer is not group)
    return stayed and all(
        inside[piece] | outside[group] == before[top]
        for piece, top in zip(pieces, tops, strict=True)
        if piece in inside and top in before
    )


def _masks(layers: Iterable[Layer], absent: Collection[Layer]) -> dict[Layer, set[Layer]]:
    counted = [layer for layer in layers if layer not in absent]
    masks = clipping_masks(counted)
    return {layer: set() if at is None else {counted[at]} for layer, at in zip(counted, masks, strict=True)}
