"""From a set of layers to the subtrees that have to move."""

from collections.abc import Collection, Iterator

from ...result import Obstacle
from ...tags import is_settled
from ..document import MALFORMED, Declined, Layer, Selection, clipping_masks


class Members:
    """The layers to merge. Refuses those that may never be merged."""

    def __init__(self, layers: Collection[Layer]) -> None:
        self._layers = set(layers)
        self._holders = {ancestor for layer in layers for ancestor in layer.ancestors()}
        for layer in layers:
            if layer.type == "unknown":
                raise Declined(Obstacle("unreadable", f'"{layer.label}" cannot be read.'))
            if layer.shows_text:
                raise Declined(Obstacle("text", f'"{layer.label}" shows live text.'))
        for layer in sorted(self._layers | self._holders, key=lambda layer: layer.path):
            if layer.type != "page" and is_settled(layer.name):
                raise Declined(Obstacle("protected", f'"{layer.label}" is tagged already.'))

    def select(self) -> Selection:
        host = next(layer for layer in self._holders if layer.parent is None)
        while len(inner := self._involved(host)) == 1 and inner[0] in self._holders:
            host = inner[0]
        pieces: list[Layer] = []
        split: list[Layer] = []

        def divide(parent: Layer) -> None:
            for child in self._involved(parent):
                if self.fill(child):
                    pieces.append(child)
                else:
                    split.append(child)
                    divide(child)

        divide(host)
        if split:
            return Selection(host, pieces, split, inner)
        pieces = self._with_own_masks(host, pieces)
        return Selection(host, pieces, [], pieces)

    def fill(self, layer: Layer) -> bool:
        """Tell whether all that shows of a layer is members, and all the rest may go along with them."""
        if layer in self._layers:
            return True
        if layer not in self._holders:
            return self._is_silent(layer)
        return not layer.holds_boards and all(map(self.fill, layer.children))

    def _involved(self, parent: Layer) -> list[Layer]:
        own = [layer for layer in self._layers | self._holders if layer.parent is parent]
        return sorted(own, key=parent.children.index)

    def _is_silent(self, layer: Layer) -> bool:
        if layer.type == "unknown" or is_settled(layer.name):
            return False
        try:
            shows = layer.is_drawn and any(leaf.has_ink for leaf in _leaves(layer))
        except MALFORMED:
            return False
        names = (inner.name for inner in layer.walk(hidden=True))
        return not (shows or any(map(is_settled, names)) or layer.shows_text)

    def _with_own_masks(self, host: Layer, pieces: list[Layer]) -> list[Layer]:
        """Add each unpainted mask that clips nothing but pieces, so that the exported image is clipped too."""
        start, stop = host.children.index(pieces[0]), host.children.index(pieces[-1]) + 1
        # Such a chain ends at the first layer on either side that has to stay.
        while start > 0 and self.fill(host.children[start - 1]):
            start -= 1
        while stop < len(host.children) and self.fill(host.children[stop]):
            stop += 1
        near = host.children[start : stop + 1]
        chains: dict[int, list[Layer]] = {}
        for child, mask in zip(near, clipping_masks(near), strict=True):
            if mask is not None:
                chains.setdefault(mask, [near[mask]]).append(child)
        taken = set(pieces)
        for chain in chains.values():
            # A slice stays, since it may export just the contents of its group.
            if taken.intersection(chain) and all(self.fill(layer) and layer.type != "slice" for layer in chain):
                taken.update(chain)
        return [child for child in near if child in taken]


def _leaves(layer: Layer) -> Iterator[Layer]:
    return layer.leaves() if layer.is_container else iter([layer])
