"""Design files: a draft in, the merged draft and its result out."""

from functools import partial
from pathlib import Path

import numpy as np

from ..boxes import Box
from ..drafts.tree import Board, Draft, read_draft
from ..fusion.proposal import Proposal
from ..table import LayerTable
from .merging import merge_boards
from .models import check_models
from .outcome import Outcome
from .proposers import least_score, propose
from .settings import Settings


def open_draft(path: Path) -> Draft:
    if path.suffix.lower() == ".fig":
        from ..drafts.figma import read_figma

        return read_figma(path)
    return read_draft(path)


def merge_draft(path: Path, settings: Settings) -> Outcome:
    check_models(settings)
    draft = open_draft(path)

    def propose_on(board: Board, table: LayerTable) -> list[Proposal]:
        return propose(table, partial(draw_region, draft, board), settings)

    result = merge_boards(draft, _chosen_boards(draft, settings), propose_on, least_score(settings), settings.method)
    return Outcome(result, draft)


def draw_region(draft: Draft, board: Board, region: Box, scale: float) -> np.ndarray:
    from ..drafts.drawing import Renderer

    return Renderer(draft).pixels(board, scale=scale, region=region)


def _chosen_boards(draft: Draft, settings: Settings) -> list[Board]:
    boards = [board for board in draft.boards if not settings.pages or board.page in settings.pages]
    return [board for board in boards if not settings.boards or {board.id, board.name} & set(settings.boards)]
