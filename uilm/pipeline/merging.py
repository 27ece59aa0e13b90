"""Applying proposals to a draft, board by board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..drafts.regroup import Declined, merge_layers
from ..drafts.tabulate import layer_table
from ..drafts.tree import Board, Draft, Layer
from ..fusion.proposal import Proposal
from ..result import BoardResult, Component, MergeResult, Source, Status
from ..table import Kind, LayerTable
from ..tags import MERGE, untagged
from .components import component_of, layer_counts

Proposer = Callable[[LayerTable], list[Proposal]]


def merge_boards(
    draft: Draft, boards: Sequence[Board], proposer_for: Callable[[Board], Proposer], method: str
) -> MergeResult:
    """Merge what is proposed on these boards, in place."""
    entries: list[Component] = []
    summaries = []
    for index, board in enumerate(boards):
        table = layer_table(draft, board)
        found = [*_tagged_already(board, index, table), *_merge_board(draft, board, index, table, proposer_for(board))]
        counts = layer_counts(table, (entry for entry in found if entry.status is not Status.DECLINED))
        summaries.append(
            BoardResult(board.id, board.root.path, board.name, board.page, board.kind, board.size, *counts)
        )
        entries += sorted(found, key=lambda entry: entry.layers[0].path)
    return MergeResult(
        Source(Path(draft.archive.path).name, "sketch", draft.sha256),
        method,
        tuple(summaries),
        tuple(entry for entry in entries if entry.status is not Status.DECLINED),
        tuple(entry for entry in entries if entry.status is Status.DECLINED),
        tuple(draft.warnings),
    )


def _merge_board(draft: Draft, board: Board, index: int, table: LayerTable, propose: Proposer) -> list[Component]:
    """Merge until nothing more can be, since one merge can open the way for another and a rerun must find none."""
    merged: list[Component] = []
    while True:
        proposals = propose(table)
        layers = list(board.root.walk()) if proposals else []  # one for each row of the table
        tried = [
            _apply(draft, [layers[row] for row in proposal.rows], component_of(table, proposal, board.id, index))
            for proposal in proposals
        ]
        done = [entry for entry in tried if entry.status is not Status.DECLINED]
        if not done:
            return merged + tried
        merged += done
        table = layer_table(draft, board)


def _apply(draft: Draft, layers: list[Layer], component: Component) -> Component:
    try:
        group, is_new = merge_layers(draft, layers, component.name)
    except Declined as declined:
        return replace(component, status=Status.DECLINED, obstacle=declined.obstacle)
    status = Status.GROUPED if is_new else Status.RENAMED
    return replace(component, status=status, group=group.id, name=untagged(group.name))


def _tagged_already(board: Board, index: int, table: LayerTable) -> Iterator[Component]:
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
