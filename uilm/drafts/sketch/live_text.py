"""Which layers show live text, through combined shapes, nested symbols and swaps."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from .expansion import swaps_of
from .records import Record, descendants_of


class LiveText:
    """Errs towards text: hidden text counts, since an override can show it, and so does a missing master."""

    def __init__(self, masters: Mapping[str, Record], instances: Sequence[Record]) -> None:
        self._masters, self._instances = masters, instances

    def within(self, record: Record) -> bool:
        for part in (record, *descendants_of(record)):
            if part.get("_class") == "text":
                return True
            if part.get("_class") == "symbolInstance" and not self._textless.issuperset(self._shown_by(part)):
                return True
        return False

    def _shown_by(self, instance: Record) -> set[str]:
        """Return every symbol that an instance may show, here or where its own master is used."""
        outside = self._swapped_in.get(str(instance.get("do_objectID")), ())
        return {str(instance.get("symbolID")), *outside, *(symbol for _, symbol in swaps_of(instance))}

    @cached_property
    def _swapped_in(self) -> dict[str, set[str]]:
        swapped = defaultdict(set)
        for instance in self._instances:
            for layer_id, symbol in swaps_of(instance):
                swapped[layer_id].add(symbol)
        return swapped

    @cached_property
    def _textless(self) -> set[str]:
        needs: dict[str, set[str]] = {}
        for symbol, master in self._masters.items():
            parts = list(descendants_of(master))
            if all(part.get("_class") != "text" for part in parts):
                nested = [part for part in parts if part.get("_class") == "symbolInstance"]
                needs[symbol] = {str(part.get("symbolID")) for part in nested}
                needs[symbol].update(swapped for part in nested for _, swapped in swaps_of(part))
        textless: set[str] = set()
        while cleared := {symbol for symbol, nested in needs.items() if nested <= textless} - textless:
            textless |= cleared
        return textless
