"""Writing a draft from a stored result, which may have been reviewed or edited by hand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..drafts.document import Board, Draft, Layer
from ..drafts.tabulate import layer_table
from ..errors import InputError
from ..files import StrPath
from ..fusion.proposal import Proposal
from ..result import Component, LayerRef, MergeResult, Status
from ..table import LayerTable
from ..tags import MERGE, tagged, untagged
from .components import component_of
from .merging import apply_component, summary_of, tagged_already
from .outcome import Outcome


class Applied(NamedTuple):
    outcome: Outcome  # its result describes the draft as it now is, and lists no assets
    refused: list[Component]  # the result asked for these, and the safety checks declined them
    untagged: list[Component]  # the draft had tagged these, and the result no longer lists them


class _Entry(NamedTuple):
    place: str  # in the result, for messages
    stored: Component
    layers: list[Layer]
    is_listed: bool  # among the components, rather than the declined


class _BadEntry(Exception):
    """An entry does not fit the draft. The message says how."""


@contextmanager
def _blaming(place: str, result_path: StrPath) -> Iterator[None]:
    try:
        yield
    except _BadEntry as error:
        raise InputError(f"{place}: {error}", "Correct or delete that entry", result_path) from error


@dataclass(slots=True)
class _Plan:
    """What a result asks of one board. Its components are described afresh, since edits leave stale fields."""

    board: Board
    index: int
    table: LayerTable
    layers: dict[tuple[int, ...], Layer]  # by source path, before anything moves
    wanted: list[Component] = field(default_factory=list)
    unwanted: list[Component] = field(default_factory=list)


def apply_result(draft: Draft, result: MergeResult, result_path: StrPath) -> Applied:
    """Leave `draft` with the groups that `result.components` lists, and with no others on the result's boards.

    Raises `InputError`, with the draft untouched, for another file's result or an entry whose layers are not there.
    """
    _check_source(draft, result, result_path)
    summaries, components, declined, refused, released = [], [], [], [], []
    for plan in _plans(draft, result, result_path):
        released += _untag_unlisted(draft, plan)
        merged, failed = _merge_listed(draft, plan)
        summaries.append(summary_of(plan.board, plan.table, merged))
        components += merged
        declined += failed + plan.unwanted
        refused += failed
    applied = MergeResult(
        result.source, result.method, tuple(summaries), tuple(components), tuple(declined), tuple(draft.warnings)
    )
    return Applied(Outcome(applied, draft), refused, released)


def _check_source(draft: Draft, result: MergeResult, result_path: StrPath) -> None:
    source = result.source
    if source.kind != "sketch":
        cause = f"this is the result of the screenshot {source.name}, which has no draft to change"
        raise InputError(cause, "Pass the result of a draft", result_path)
    if source.sha256 != draft.sha256:
        cause = f"this result does not belong to {draft.path}, whose SHA-256 differs"
        remedy = f"Pass the unchanged {source.name} that `uilm merge` read (not the merged one), or merge again"
        raise InputError(cause, remedy, result_path)


def _plans(draft: Draft, result: MergeResult, result_path: StrPath) -> list[_Plan]:
    finder = _LayerFinder(draft)
    entries: dict[Board, list[_Entry]] = defaultdict(list)
    for key, listed in (("components", result.components), ("declined", result.declined)):
        for at, stored in enumerate(listed):
            place = f"{key}.{at}" + (f' ("{stored.name}")' if stored.name else "")
            with _blaming(place, result_path):
                board, layers = finder.find(stored.layers)
            entries[board].append(_Entry(place, stored, layers, key == "components"))
    # A result that was made with --page or --board says nothing about the other boards.
    covered = {board.path for board in result.boards}
    boards = [board for board in draft.boards if board.root.path in covered or board in entries]
    return [_plan(draft, board, index, entries[board], result_path) for index, board in enumerate(boards)]


def _plan(draft: Draft, board: Board, index: int, entries: list[_Entry], result_path: StrPath) -> _Plan:
    table = layer_table(draft, board)
    plan = _Plan(board, index, table, {layer.path: layer for layer in board.root.walk()})
    row_at = {row.path: at for at, row in enumerate(table.rows)}
    owners: dict[int, str] = {}
    for place, stored, layers, is_listed in entries:
        is_wanted = is_listed and stored.status is not Status.REJECTED
        with _blaming(place, result_path):
            rows = sorted({at for layer in layers for at in _rows_of(layer, table, row_at)})
            for at in rows if is_wanted else ():
                if owners.setdefault(at, place) != place:
                    raise _BadEntry(f'the layer "{table.rows[at].name}" is in {owners[at]} too')
        proposal = Proposal(tuple(rows), stored.score, stored.reason or "listed by hand")
        component = replace(component_of(table, proposal, board.id, index), name=stored.name, accepted=stored.accepted)
        if is_wanted:
            plan.wanted.append(component)
        else:
            status = Status.DECLINED if stored.status is Status.DECLINED else Status.REJECTED
            plan.unwanted.append(replace(component, status=status, obstacle=stored.obstacle))
    return plan


def _rows_of(layer: Layer, table: LayerTable, row_at: dict[tuple[int, ...], int]) -> list[int]:
    """Return a layer's row. A group stands for the layers in it that paint something."""
    if layer.path not in row_at:
        raise _BadEntry(f'the layer "{layer.name}" is hidden')
    if not layer.is_container:
        return [row_at[layer.path]]
    rows = [at for leaf in layer.leaves() if table.rows[at := row_at[leaf.path]].inked]
    if not rows:
        raise _BadEntry(f'the group "{layer.name}" shows nothing')
    return rows


class _LayerFinder:
    def __init__(self, draft: Draft) -> None:
        self._by_id: dict[str, list[tuple[Board, Layer]]] = defaultdict(list)
        for board in draft.boards:
            for layer in board.root.walk(hidden=True):
                self._by_id[layer.id].append((board, layer))

    def find(self, references: Iterable[LayerRef]) -> tuple[Board, list[Layer]]:
        found = [self._find_one(reference) for reference in references]
        boards = {board for board, _ in found}
        if len(boards) != 1:
            raise _BadEntry("its layers lie on different boards" if boards else "it lists no layers")
        return boards.pop(), [layer for _, layer in found]

    def _find_one(self, reference: LayerRef) -> tuple[Board, Layer]:
        namesakes = self._by_id.get(reference.id)
        if not namesakes:
            raise _BadEntry(f"no layer on a board has the id {reference.id}")
        paths = " or ".join(str(list(layer.path)) for _, layer in namesakes[:3])
        if not reference.path:
            if len(namesakes) > 1:
                raise _BadEntry(f"{len(namesakes)} layers have the id {reference.id}, so it needs a path: {paths}")
            return namesakes[0]
        for board, layer in namesakes:
            if layer.path == reference.path:
                return board, layer
        raise _BadEntry(f"the layer {reference.id} is at the path {paths}, not at {list(reference.path)}")


def _untag_unlisted(draft: Draft, plan: _Plan) -> list[Component]:
    """Take the tag off each group that the draft had tagged and that no entry matches. The group itself stays."""
    wanted = {component.layers for component in plan.wanted}
    unlisted = [kept for kept in tagged_already(plan.board, plan.index, plan.table) if kept.layers not in wanted]
    for component in unlisted:
        members = [plan.layers[layer.path] for layer in component.layers]
        for group in _tagged_around(members):
            draft.rename(group, untagged(group.name) or "Group")
    if unlisted:
        plan.table = layer_table(draft, plan.board)
    return unlisted


def _merge_listed(draft: Draft, plan: _Plan) -> tuple[list[Component], list[Component]]:
    """Return the components that the board has now, and those that were declined."""
    kept = {component.layers: component for component in tagged_already(plan.board, plan.index, plan.table)}
    merged: list[Component] = []
    pending = plan.wanted
    while True:  # one merge can open the way for another, and entries may have been moved about
        tried = [(entry, _merge_entry(draft, plan, entry, kept.pop(entry.layers, None))) for entry in pending]
        done = [component for _, component in tried if component.status is not Status.DECLINED]
        if not done:
            return [*kept.values(), *merged], [component for _, component in tried]
        merged += done
        pending = [entry for entry, component in tried if component.status is Status.DECLINED]


def _merge_entry(draft: Draft, plan: _Plan, entry: Component, kept: Component | None) -> Component:
    members = [plan.layers[layer.path] for layer in entry.layers]
    name = untagged(entry.name)
    if kept:
        component = replace(kept, accepted=entry.accepted)
    else:
        component = apply_component(draft, members, replace(entry, name=name or entry.kind.value))
    if component.status is Status.DECLINED or name in ("", component.name):
        return component
    draft.rename(_tagged_around(members)[-1], tagged(name))
    return replace(component, name=name)


def _tagged_around(members: list[Layer]) -> list[Layer]:
    """Return the tagged groups that hold all these layers, innermost first."""
    holders = set.intersection(*(set(member.ancestors()) for member in members))
    return [group for group in members[0].ancestors() if group in holders and group.parent and MERGE in group.name]
