"""Design files: a draft in, the merged draft and its result out."""

from pathlib import Path

from ..drafts.tree import Board, Draft, read_draft
from .merging import merge_boards
from .outcome import Outcome
from .proposers import proposer
from .settings import Settings


def open_draft(path: Path) -> Draft:
    if path.suffix.lower() == ".fig":
        from ..drafts.figma import read_figma

        return read_figma(path)
    return read_draft(path)


def merge_draft(path: Path, settings: Settings) -> Outcome:
    draft = open_draft(path)
    result = merge_boards(draft, _chosen_boards(draft, settings), lambda board: proposer(settings), settings.method)
    return Outcome(result, draft)


def _chosen_boards(draft: Draft, settings: Settings) -> list[Board]:
    boards = [board for board in draft.boards if not settings.pages or board.page in settings.pages]
    return [board for board in boards if not settings.boards or {board.id, board.name} & set(settings.boards)]
