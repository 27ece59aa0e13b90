"""Finding a result's components among the parts of a board, also where an instance shows a master's."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from ...drafts.document import Board, Layer
from ...result import Component, MergeResult
from .parts import Part

_STILL_ONE_IMAGE = ("layout", "resizing", "parent", "masking", "instance")  # these stop a group, and not a picture


class Components:
    """`boards` are the draft's boards in the order of the result's."""

    def __init__(self, result: MergeResult, boards: Sequence[Board]) -> None:
        self._examined = {None, *(board.root.symbol for board in boards)}
        self._owners: dict[Hashable, str] = {}
        self._declined: set[str] = set()
        by_board: dict[int, list[Component]] = defaultdict(list)
        for component in result.declined:
            if component.obstacle and component.obstacle.code in _STILL_ONE_IMAGE:
                self._declined.add(component.id)
                by_board[component.board_index].append(component)
        for component in result.components:
            by_board[component.board_index].append(component)
        for index, components in by_board.items():
            leaves, symbol = {layer.path: layer for layer in boards[index].root.leaves()}, boards[index].root.symbol
            for component in components:
                for layer in (leaves[ref.path] for ref in component.layers if ref.path in leaves):
                    self._owners[layer] = self._owners[symbol, layer.id] = component.id

    def has_examined(self, symbol: str | None) -> bool:
        """Tell whether the merge has looked at a symbol's master. It never sees those of libraries."""
        return symbol in self._examined

    def pictured_by(self, parts: Iterable[Part]) -> str | None:
        """Return the id of the outermost component among some parts, unless there are several."""
        found: set[str] = set()
        pending = list(parts)
        while pending and not found:
            found = {owner for part in pending if (owner := self._owner(part))}
            pending = [child for part in pending for child in part.children]
        return found.pop() if len(found) == 1 else None

    def declined_among(self, root: Part) -> list[list[Part]]:
        """Return the members of each copy of a component that could not be grouped, but can be drawn as one."""
        copies: dict[tuple[str, Layer | None, tuple[str, ...]], list[Part]] = defaultdict(list)
        pending = root.children[::-1] if self._declined else []
        while pending:
            part = pending.pop()
            if (owner := self._owner(part)) and owner in self._declined:
                copies[owner, part.layer if part.inside else None, part.inside[:-1]].append(part)
            elif not part.is_merged:
                pending.extend(reversed(part.children))
        return list(copies.values())

    def _owner(self, part: Part) -> str | None:
        if part.is_instance or part.is_leaf:
            return self._owners.get((part.symbol, part.inside[-1]) if part.inside else part.layer)
        return None
