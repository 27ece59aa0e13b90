"""Design files: a draft in, the merged draft and its result out."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..drafts import Board, Draft, read_draft
from ..fusion.proposal import Proposal
from ..table import LayerTable
from .applying import merge_as_decided, reviewed_boards
from .decisions import Decisions
from .merging import Merger, merge_as_proposed
from .models import check_models
from .outcome import Outcome
from .proposers import least_score, propose
from .settings import Settings
from .views import DraftViews


def merge_draft(
    path: Path, settings: Settings, decisions: Decisions | None = None, *, read: Callable[[Path], Draft] = read_draft
) -> Outcome:
    check_models(settings)
    if decisions and decisions.result.source.kind == "sketch" and path.suffix.lower() == ".fig":
        from .converted import with_node_ids

        decisions = replace(decisions, result=with_node_ids(decisions.result, read(path)))

    def open_merger() -> Merger:
        draft = read(path)
        views = DraftViews(draft)

        def propose_on(board: Board, table: LayerTable) -> list[Proposal]:
            return propose(table, views.of(board), settings) if settings.merge else []

        boards = (
            reviewed_boards(draft, decisions) if decisions and decisions.is_binding else _chosen_boards(draft, settings)
        )
        return Merger(draft, boards, propose_on, least_score(settings), settings.method)

    outcome = merge_as_decided(open_merger, decisions) if decisions else merge_as_proposed(open_merger())
    return replace(outcome, merged=settings.merge)


def _chosen_boards(draft: Draft, settings: Settings) -> list[Board]:
    draft.check_not_left_out(settings.boards)
    named = [board for board in draft.boards if {board.id, board.name} & set(settings.boards)]
    boards = named if settings.boards else draft.shown_boards
    return [board for board in boards if not settings.pages or board.page in settings.pages]
