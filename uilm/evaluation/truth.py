"""A screen's labelled groups, checked against its layers and brought to the form that the scores need."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..boxes import Boxes, as_boxes
from ..datasets.draft_labels import BoardLabels, Group, boxes_around, leaves_of, read_labels, tagged_labels
from ..drafts import Board, Draft, layer_table
from ..drafts.sketch import SketchDraft
from ..drafts.sketch.stripping import separate_ids
from ..errors import InputError
from ..fusion.proposal import kind_of
from ..table import LayerTable

_OTHER_LABELS = "Use the draft that was labelled, or label this one again"


@dataclass(frozen=True, slots=True)
class Truth:
    """`labels` has only the layers that paint something, and `kinds` an entry for each of its groups."""

    table: LayerTable
    labels: BoardLabels
    kinds: list[str]
    texts: frozenset[str]  # the ids of its live text

    def boxes(self, sets: Collection[frozenset[str]]) -> Boxes:
        """Return the box of each set that has a painted layer."""
        return as_boxes(boxes_around(self.table, sets))


def truth_of(table: LayerTable, labels: BoardLabels, texts: Iterable[str]) -> Truth:
    painted = {table.rows[row].id for row in table.leaves}
    groups, kinds = [], []
    for group in labels.groups:
        shown = Group(group.layers & painted, group.optional)
        if shown.layers and len(shown.layers | (shown.optional & painted)) > 1:
            groups.append(shown)
            kinds.append(group.kind or kind_of(table, tuple(leaves_of(table, shown.layers))).value)
    return Truth(table, replace(labels, groups=groups), kinds, frozenset(texts))


def truths_of(draft: Draft, label_file: Path | None) -> dict[Board, Truth]:
    """Return the boards that the label file lists, or without one, the boards that have `#merge#` groups."""
    if label_file:
        return {board: _board_truth(draft, board, labels) for board, labels in _listed(draft, label_file)}
    if isinstance(draft, SketchDraft):
        separate_ids(draft)
    tagged = {board: _board_truth(draft, board, labels) for board in draft.boards if (labels := tagged_labels(board))}
    return {board: truth for board, truth in tagged.items() if truth.labels.groups}


def _listed(draft: Draft, label_file: Path) -> Iterator[tuple[Board, BoardLabels]]:
    boards = {board.id: board for board in draft.boards}
    for board_id, labels in read_labels(label_file).items():
        if board_id not in boards:
            raise InputError(f"the draft has no board {board_id}", _OTHER_LABELS, label_file)
        ids = {layer.id for layer in boards[board_id].root.walk(hidden=True)}
        if unknown := {layer for group in labels.groups for layer in group.layers} - ids:
            raise InputError(f"the board {board_id} has no layer {min(map(str, unknown))}", _OTHER_LABELS, label_file)
        yield boards[board_id], labels


def _board_truth(draft: Draft, board: Board, labels: BoardLabels) -> Truth:
    return truth_of(layer_table(draft, board), labels, (leaf.id for leaf in board.root.leaves() if leaf.type == "text"))
