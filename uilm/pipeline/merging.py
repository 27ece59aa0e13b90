"""Applying proposals to a draft, board by board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..drafts.document import Board, Draft, Layer
from ..drafts.regroup import Declined, merge_layers
from ..drafts.tabulate import layer_table
from ..fusion.layers.looks import decide_alike
from ..fusion.proposal import Proposal
from ..result import BoardResult, Component, MergeResult, Source, Status
from ..table import Kind, LayerTable
from ..tags import MERGE, untagged
from .components import component_of, layer_counts
from .outcome import Outcome

Propose = Callable[[Board, LayerTable], list[Proposal]]


class Merger(NamedTuple):
    """A draft, the boards to merge, and how."""

    draft: Draft
    boards: Sequence[Board]
    propose: Propose
    min_score: float
    method: str


def merge_boards(draft: Draft, boards: Sequence[Board], propose: Propose, min_score: float, method: str) -> MergeResult:
    return merge_as_proposed(Merger(draft, boards, propose, min_score, method)).result


def merge_as_proposed(merger: Merger) -> Outcome:
    """Merge what is proposed on the boards, in place. Each board's entries are listed as they were merged."""
    tables = [layer_table(merger.draft, board) for board in merger.boards]
    merged, declined = merge_in_rounds(merger, tables, apply_component)
    for index, board in enumerate(merger.boards):
        merged[index][:0] = tagged_already(board, index, tables[index])
    return Outcome(result_of(merger, tables, merged, declined), merger.draft, tables=tuple(tables))


def merge_in_rounds(
    merger: Merger, first: Sequence[LayerTable], settle: Callable[[Draft, list[Layer], Component], Component]
) -> tuple[list[list[Component]], list[Component]]:
    """Have `settle` carry out each proposal. Return what was done on each board, and what was declined in the end."""
    draft, boards, propose, min_score, _ = merger
    settled: list[list[Component]] = [[] for _ in boards]
    tables, proposals = list(first), [propose(board, table) for board, table in zip(boards, first, strict=True)]
    # One merge can open the way for another, and a rerun must find none: so go on until a round changes nothing.
    changed = True
    while changed:
        changed, declined = False, []
        for index, chosen in enumerate(decide_alike(tables, proposals, min_score)):
            board, table = boards[index], tables[index]
            layers = list(board.root.walk()) if chosen else []  # one for each row of the table
            tried = [
                settle(draft, [layers[row] for row in one.rows], component_of(table, one, board.id, index))
                for one in chosen
            ]
            declined += [entry for entry in tried if entry.status is Status.DECLINED]
            if done := [entry for entry in tried if entry.status is not Status.DECLINED]:
                settled[index] += done
                tables[index], changed = layer_table(draft, board), True
                proposals[index] = propose(board, tables[index])
    return settled, declined


def result_of(
    merger: Merger, tables: Sequence[LayerTable], merged: Sequence[list[Component]], declined: Sequence[Component]
) -> MergeResult:
    draft = merger.draft
    source = Source(Path(draft.path).name, draft.kind, draft.sha256)
    summaries = tuple(
        BoardResult(
            board.id, board.root.path, board.name, board.page, board.kind, board.size, *layer_counts(table, own)
        )
        for board, table, own in zip(merger.boards, tables, merged, strict=True)
    )
    return MergeResult(source, merger.method, summaries, tuple(chain(*merged)), tuple(declined), tuple(draft.warnings))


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
