"""Migrating a format-1 result of a `.fig`, which describes the Sketch document that a converter made of it.

Its ids are hashes, so only the design itself leads back to the nodes.
"""

from collections import Counter
from dataclasses import replace

from ..drafts import Draft, Layer, layer_table
from ..drafts.figma.converted_ids import converted_ids
from ..result import BoardResult, Component, LayerRef, MergeResult, Status
from ..tags import untagged
from .components import component_id, layers_spared
from .decisions import is_edited


def with_node_ids(result: MergeResult, draft: Draft) -> MergeResult:
    """Return the result as if it had been made by reading `draft` directly, with the same decisions."""
    migration = _Migration(result, draft)
    components = tuple(filter(None, (migration.entry(entry, is_listed=True) for entry in result.components)))
    declined = tuple(filter(None, (migration.entry(entry, is_listed=False) for entry in result.declined)))
    boards = tuple(migration.board(index, board, components) for index, board in enumerate(result.boards))
    source = replace(result.source, kind=draft.kind)
    return replace(result, source=source, boards=boards, components=components, declined=declined)


class _Migration:
    def __init__(self, result: MergeResult, draft: Draft) -> None:
        self._draft, self._is_same = draft, result.source.sha256 == draft.sha256
        self._boards = {old: board for board in draft.boards for old, _ in converted_ids(board.root)}
        layers = (layer for board in draft.boards for layer in board.root.walk(hidden=True))
        self._layers: dict[str | None, Layer] = {}
        self._names: dict[str | None, str] = {}
        for layer in layers:
            for old, name in converted_ids(layer):
                self._layers[old], self._names[old] = layer, untagged(name)
        boards = (board for board in draft.boards if not board.root.is_sealed)
        self._shown = {layer for board in boards for layer in board.root.walk() if layer.is_container or layer.has_ink}
        self._spared = Counter[int]()
        for entry in result.components:
            self._spared[entry.board_index] += layers_spared(entry)
        self._taken: set[LayerRef] = set()

    def board(self, index: int, stored: BoardResult, components: tuple[Component, ...]) -> BoardResult:
        if not (board := self._boards.get(stored.id)):
            return replace(stored, path=())
        deleted = stored.layers_before - stored.layers_after - self._spared[index]  # by hand, which this still shows
        before = len(layer_table(self._draft, board).leaves) if self._is_same else stored.layers_before
        after = before - deleted - sum(layers_spared(entry) for entry in components if entry.board_index == index)
        return replace(stored, id=board.id, path=board.root.path, layers_before=before, layers_after=after)

    def entry(self, stored: Component, *, is_listed: bool) -> Component | None:
        """Return None for an entry that was all one node, such as a vector of several regions, unless it was named."""
        layers = tuple(dict.fromkeys(filter(None, map(self._reference, stored.layers))))
        group = self._layers.get(stored.group)
        is_wanted = is_listed and stored.status is not Status.REJECTED
        if len(layers) < min(len(stored.layers), 2):
            given = stored.kind if stored.status is Status.GROUPED else self._names.get(stored.group, stored.name)
            is_named = stored.name != given
            if not (layers and is_wanted and is_named and self._taken.isdisjoint(layers)):
                return None
        if is_wanted:
            self._taken.update(layers)
        board = self._boards.get(stored.board)
        entry_id = "" if is_listed and is_edited(stored) else component_id(layers)
        return replace(
            stored, id=entry_id, board=board.id if board else "", layers=layers, group=group.id if group else None
        )

    def _reference(self, stored: LayerRef) -> LayerRef | None:
        layer = self._layers.get(stored.id)
        if layer in self._shown or (layer and not self._is_same):
            return LayerRef(layer.id, layer.path, layer.name)
        # What the converter added, such as a frame's background, has no node. Anything else is mistyped or gone.
        is_added = bool(stored.path) and (self._is_same or stored.name == "Frame Background")
        return None if is_added else stored
