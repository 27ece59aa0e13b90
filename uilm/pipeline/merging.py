"""Applying proposals to a draft, board by board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..drafts.document import Board, Draft, Layer
from ..drafts.regroup import Declined, merge_layers
from ..drafts.tabulate import layer_table
from ..fusion.layers.looks import decide_alike
from ..fusion.proposal import Proposal
from ..result import BoardResult, Component, MergeResult, Source, Status
from ..table import Kind, LayerTable
from ..tags import MERGE, untagged
from .components import component_of, layer_counts

Propose = Callable[[Board, LayerTable], list[Proposal]]


def merge_boards(draft: Draft, boards: Sequence[Board], propose: Propose, min_score: float, method: str) -> MergeResult:
    """Merge what is proposed on these boards, in place. Each board's entries are listed as they were merged."""
    first = [layer_table(draft, board) for board in boards]
    merged = [list(tagged_already(board, index, first[index])) for index, board in enumerate(boards)]
    tables, proposals = list(first), [propose(board, table) for board, table in zip(boards, first, strict=True)]
    # One merge can open the way for another, and a rerun must find none: so go on until a round changes nothing.
    changed = True
    while changed:
        changed, declined = False, []
        for index, chosen in enumerate(decide_alike(tables, proposals, min_score)):
            board, table = boards[index], tables[index]
            layers = list(board.root.walk()) if chosen else []  # one for each row of the table
            tried = [
                apply_component(draft, [layers[row] for row in one.rows], component_of(table, one, board.id, index))
                for one in chosen
            ]
            declined += [entry for entry in tried if entry.status is Status.DECLINED]
            if done := [entry for entry in tried if entry.status is not Status.DECLINED]:
                merged[index] += done
                tables[index], changed = layer_table(draft, board), True
                proposals[index] = propose(board, tables[index])
    source = Source(Path(draft.path).name, draft.kind, draft.sha256)
    summaries = tuple(map(summary_of, boards, first, merged))
    return MergeResult(source, method, summaries, tuple(chain(*merged)), tuple(declined), tuple(draft.warnings))


def summary_of(board: Board, table: LayerTable, components: list[Component]) -> BoardResult:
    counts = layer_counts(table, components)
    return BoardResult(board.id, board.root.path, board.name, board.page, board.kind, board.size, *counts)


def apply_component(draft: Draft, layers: list[Layer], component: Component) -> Component:
    try:
        group, is_new = merge_layers(draft, layers, component.name)
    except Declined as declined:
        return replace(component, status=Status.DECLINED, obstacle=declined.obstacle)
    status = Status.GROUPED if is_new else Status.RENAMED
    return replace(component, status=status, group=group.id, name=untagged(group.name))


def tagged_already(board: Board, index: int, table: LayerTable) -> Iterator[Component]:
    owners: dict[int, int] = {}  # row -> the outermost tagged group around it
    members: dict[int, list[int]] = {}
    for at, row in enumerate(table.rows):
        if row.parent in owners or (row.kind is Kind.GROUP and MERGE in row.name):
            owners[at] = owners.get(row.parent, at)
            if row.inked and row.kind is not Kind.GROUP:
                members.setdefault(owners[at], []).append(at)
    for owner, rows in members.items():
        component = component_of(table, Proposal(tuple(rows), 1.0, "the draft tags this group"), board.id, index)
        yield replace(component, status=Status.KEPT, group=table.rows[owner].id, name=untagged(table.rows[owner].name))
