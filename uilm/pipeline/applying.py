"""Merging a draft as a review asks: its components are made, and its rejections kept apart for good."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from ..drafts.document import Board, Draft, Layer
from ..drafts.regroup import Declined, obstacle_to, rename
from ..drafts.tabulate import layer_table
from ..fusion.proposal import Proposal
from ..result import Component, Status
from ..table import LayerTable
from ..tags import MERGE, NO_MERGE, is_settled, tagged, untagged
from .components import component_of
from .decisions import Decisions, Plan, Planner, flag_new, is_decided, is_edited, paths_of, unfit, withdraw
from .merging import Merger, apply_component, merge_in_rounds, result_of, tagged_already
from .outcome import Outcome


def merge_as_decided(open_merger: Callable[[], Merger], decisions: Decisions) -> Outcome:
    """Follow the decisions, and merge what they leave open.

    `open_merger` reads the draft afresh, which is how an edit that turns out not to be writable is taken back whole.
    """
    merger = open_merger()
    tables = [layer_table(merger.draft, board) for board in merger.boards]
    unmerged = result_of(merger, tables, [[] for _ in tables], [])
    planner = Planner(decisions, unmerged, tables, _hidden_names(merger.draft), _ids_left_out(merger))
    plans, misfits, refused = planner.plans, planner.unfit, list[Component]()
    for board, table, plan in zip(merger.boards, tables, plans, strict=True):
        if plan.is_changed and decisions.is_of_same_method and any(map(is_decided, plan.wanted)):
            proposals = (one for one in merger.propose(board, table) if one.score >= merger.min_score)
            misfits += _follow_growth(plan, table, proposals)
    while True:
        outcomes = [_make_wanted(merger, index, table, plans[index]) for index, table in enumerate(tables)]
        failed = [entry for _, entries in outcomes for entry in entries]
        refused += failed
        for entry in failed:
            plan = plans[entry.board_index]
            misfits += [entry] if is_decided(entry) or decisions.is_binding else []
            misfits += withdraw(plan, entry) if entry.edited else []
            plan.wanted = [other for other in plan.wanted if other.id != entry.id]
        if not any(entry.edited for entry in failed):
            break
        merger = open_merger()
    merged, declined = _settle_the_rest(merger, plans, [made for made, _ in outcomes])
    declined += [replace(entry, accepted=None, edited=None) for entry in refused]
    listed = {entry.id for entry in chain(*merged)}
    result = result_of(merger, tables, merged, list({one.id: one for one in declined if one.id not in listed}.values()))
    if not (decisions.is_binding and decisions.are_of(result.source)):
        result = replace(result, components=flag_new(result.components, decisions))
    misfits = [entry for entry in misfits if entry.id not in listed or not entry.edited]
    return Outcome(replace(result, unfit=tuple(misfits)), merger.draft, tables=tuple(tables))


def reviewed_boards(draft: Draft, decisions: Decisions) -> list[Board]:
    """Return the boards that a review speaks of. One made with --page or --board says nothing about the others."""
    stored = decisions.result
    if stored.source.sha256 != draft.sha256:
        pages, ids = {board.page for board in stored.boards}, {board.id for board in stored.boards}
        pages |= {board.page for board in draft.boards if board.id in ids}
        return [board for board in draft.boards if board.page in pages]
    paths = {board.path for board in stored.boards}
    added = {layer.id for entry in stored.components if is_edited(entry) for layer in entry.layers}
    return [
        board
        for board in draft.boards
        if board.root.path in paths or (added and any(layer.id in added for layer in board.root.walk()))
    ]


def _ids_left_out(merger: Merger) -> set[str]:
    def ids_on(boards: Iterable[Board]) -> set[str]:
        return {layer.id for board in boards for layer in (board.root, *board.root.walk())}

    others = set(merger.draft.boards).difference(merger.boards)
    return ids_on(others) - ids_on(merger.boards) if others else set()


def _hidden_names(draft: Draft) -> Callable[[str], str | None]:
    def name(layer_id: str) -> str | None:
        layers = (layer for board in draft.boards for layer in board.root.walk(hidden=True))
        return next((layer.label for layer in layers if layer.id == layer_id), None)

    return name


def _follow_growth(plan: Plan, table: LayerTable, proposals: Iterable[Proposal]) -> Iterator[Component]:
    """Where a decided graphic has gained layers, take the whole and have it looked at again. Yield what it was."""
    for proposal in proposals:
        paths = {table.rows[row].path for row in proposal.rows}
        touched = [entry for entry in (*plan.wanted, *plan.rejected) if paths_of(entry) & paths]
        if len(touched) != 1 or (was := touched[0]) not in plan.wanted:
            continue
        if is_decided(was) and not was.edited and paths_of(was) < paths:
            whole = component_of(table, proposal, was.board, was.board_index)
            plan.wanted[plan.wanted.index(was)] = replace(whole, name=was.name, named=was.named, new=True)
            gained = next(layer for layer in whole.layers if layer not in was.layers)
            yield unfit(was, f'It has gained the layer "{gained.name or gained.id}".')


def _leaves_by_path(board: Board) -> dict[tuple[int, ...], Layer]:
    return {layer.path: layer for layer in board.root.leaves()}


def _make_wanted(merger: Merger, index: int, table: LayerTable, plan: Plan) -> tuple[list[Component], list[Component]]:
    """Return the components that the board has now, and those that the writer declined."""
    draft, board = merger.draft, merger.boards[index]
    leaves = _leaves_by_path(board)
    wanted, decided = {entry.id for entry in plan.wanted}, paths_of(*plan.wanted, *plan.rejected)
    kept = {}
    for entry in tagged_already(board, index, table):
        paths = paths_of(entry)
        if entry.id in wanted or not (paths & decided or (plan.is_closed and not paths & plan.undecided)):
            kept[entry.id] = entry
            continue
        plan.is_corrected = True
        for group in {group for path in paths for group in _tagged_around([leaves[path]])}:
            draft.rename(group, untagged(group.name) or "Group")
    merged: list[Component] = []
    pending = plan.wanted
    while True:  # one merge can open the way for another, and entries may have been moved about
        tried = [
            (
                entry,
                _merge_entry(draft, [leaves[layer.path] for layer in entry.layers], entry, kept.pop(entry.id, None)),
            )
            for entry in pending
        ]
        done = [component for _, component in tried if component.status is not Status.DECLINED]
        if not done:
            return [*kept.values(), *merged], [component for _, component in tried]
        merged += done
        pending = [entry for entry, component in tried if component.status is Status.DECLINED]


def _merge_entry(draft: Draft, members: list[Layer], entry: Component, kept: Component | None) -> Component:
    if kept:
        component = replace(kept, accepted=entry.accepted, named=entry.named, edited=entry.edited)
    else:
        component = apply_component(draft, members, replace(entry, name=entry.name or entry.kind.value))
    if component.status is Status.DECLINED or not entry.named or entry.name in ("", component.name):
        return component
    with suppress(Declined):  # then the name is the asset's alone
        component = replace(component, group=rename(draft, _tagged_around(members)[-1], tagged(entry.name)).id)
    return replace(component, name=entry.name)


def _tagged_around(members: list[Layer]) -> list[Layer]:
    """Return the tagged groups that hold all these layers, innermost first."""
    holders = set.intersection(*(set(member.ancestors()) for member in members))
    return [group for group in members[0].ancestors() if group in holders and group.parent and MERGE in group.name]


def _settle_the_rest(
    merger: Merger, plans: list[Plan], merged: list[list[Component]]
) -> tuple[list[list[Component]], list[Component]]:
    """Keep the rejected layers apart. What is proposed after that is merged, or on a closed board kept apart too.

    Return each board's components, and all that was rejected or declined.
    """
    draft, boards = merger.draft, merger.boards
    for board, plan, made in zip(boards, plans, merged, strict=True):
        leaves, taken = _leaves_by_path(board) if plan.rejected else {}, paths_of(*made)
        for entry in plan.rejected:
            _keep_apart(draft, [leaves[layer.path] for layer in entry.layers if layer.path not in taken])
    settled = {board for board, plan in zip(boards, plans, strict=True) if plan.is_closed and not plan.is_corrected}

    def propose(board: Board, table: LayerTable) -> list[Proposal]:
        return [] if board in settled else merger.propose(board, table)

    def settle(draft: Draft, layers: list[Layer], entry: Component) -> Component:
        plan = plans[entry.board_index]
        if not plan.is_closed or paths_of(entry) & plan.undecided:
            return apply_component(draft, layers, entry)
        obstacle = obstacle_to(draft, layers)
        is_apart = not obstacle and _keep_apart(draft, layers)
        return replace(entry, status=Status.REJECTED if is_apart else Status.DECLINED, obstacle=obstacle)

    tables = [layer_table(draft, board) for board in boards]
    done, declined = merge_in_rounds(merger._replace(propose=propose), tables, settle)
    apart = [entry for entry in chain(*done) if entry.status is Status.REJECTED]
    stored = [entry for plan in plans for entry in (*(plan.declined if plan.is_closed else ()), *plan.rejected)]
    components = [
        made + [one for one in more if one.status is not Status.REJECTED]
        for made, more in zip(merged, done, strict=True)
    ]
    return components, [*declined, *apart, *stored]


def _keep_apart(draft: Draft, layers: list[Layer]) -> bool:
    """Tag layers `#nomerge#`, or the group that holds just them, and tell whether any tag was set."""
    free = [
        layer
        for layer in layers
        if not layer.shows_text and not any(is_settled(one.name) for one in (layer, *layer.ancestors()))
    ]
    members = set(free)
    for group in free[0].ancestors() if len(free) > 1 else ():
        if group.parent and not group.export.marked and {leaf for leaf in group.leaves() if leaf.has_ink} == members:
            free = [group]
            break
    is_tagged = False
    for layer in free:
        with suppress(Declined):
            rename(draft, layer, tagged(layer.name, NO_MERGE))
            is_tagged = True
    return is_tagged
