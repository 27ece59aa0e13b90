"""How many layers symbols stand for, worked out without expanding any: ten short masters can hold billions."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from typing import Any, NamedTuple

from ...files import StrPath
from ...limits import DEEPEST_NESTING, MOST_EXPANDED_LAYERS
from ..document.bounds import OversizedBoard, endless_symbol, too_many_layers
from .records import Record, descendants_of


class _Extent(NamedTuple):
    layers: int
    depth: int


class ExpansionCheck:
    def __init__(self, masters: Mapping[str, Record], path: StrPath) -> None:
        self._masters, self._path = masters, path
        self._known: dict[str, _Extent] = {}
        self._open: dict[str, bool] = {}  # the symbols being counted, outermost first, and whether a swap led there

    def check(self, name: object, records: Iterable[Record]) -> _Extent:
        """Count these layers and all that their instances show. Raises `InputError` past the limits."""
        layers = depth = 0
        for record in records:
            layers += 1
            if record.get("_class") == "symbolInstance":
                shown = [(str(record.get("symbolID")), False), *((symbol, True) for _, symbol in swaps_of(record))]
                for inner in starmap(self._extent, shown):
                    layers, depth = layers + inner.layers, max(depth, inner.depth + 1)
        if layers > MOST_EXPANDED_LAYERS:
            raise too_many_layers(name, self._path)
        if depth > DEEPEST_NESTING:
            raise endless_symbol(name, self._path)
        return _Extent(layers, depth)

    def _extent(self, symbol: str, by_swap: bool) -> _Extent:
        if symbol not in self._known:
            master = self._masters.get(symbol, {})
            # A swap may be stale or be swapped again, so only drawing tells whether a cycle through one is real.
            if symbol in self._open and (by_swap or self._swapped_below(symbol)):
                return _Extent(0, 0)
            if symbol in self._open or len(self._open) > DEEPEST_NESTING:
                raise endless_symbol(master.get("name"), self._path)
            self._open[symbol] = by_swap
            try:
                self._known[symbol] = self.check(master.get("name"), descendants_of(master))
            except OversizedBoard:  # so that it is not counted again for every board that shows it
                self._known[symbol] = _Extent(MOST_EXPANDED_LAYERS, 0)
                raise
            finally:
                del self._open[symbol]
        return self._known[symbol]

    def _swapped_below(self, symbol: str) -> bool:
        """Tell whether a swap lies on the way from an open symbol down to the one being counted."""
        below = list(self._open).index(symbol) + 1
        return any(list(self._open.values())[below:])


def swaps_of(instance: Record) -> Iterator[tuple[str, str]]:
    """Yield the id of each nested instance that an override swaps, and the symbol put in its place."""
    values = instance.get("overrideValues")
    for override in values if isinstance(values, list) else ():
        if isinstance(override, dict) and override.get("value"):
            target, _, suffix = str(override.get("overrideName")).rpartition("_")
            if suffix == "symbolID":
                yield target.rpartition("/")[2], str(override["value"])
    yield from _nested_swaps(instance.get("overrides"))


def _nested_swaps(overrides: Any) -> Iterator[tuple[str, str]]:
    for layer_id, override in overrides.items() if isinstance(overrides, dict) else ():
        if isinstance(override, dict) and override.get("symbolID"):
            yield layer_id, str(override["symbolID"])
        yield from _nested_swaps(override)
