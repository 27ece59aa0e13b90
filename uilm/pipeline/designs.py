"""Design files: a draft in, the merged draft and its result out."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..boxes import Box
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

if TYPE_CHECKING:
    from ..drafts.drawing import Renderer


def merge_draft(path: Path, settings: Settings, decisions: Decisions | None = None) -> Outcome:
    check_models(settings)
    if decisions and decisions.result.source.kind == "sketch" and path.suffix.lower() == ".fig":
        from .converted import with_node_ids

        decisions = replace(decisions, result=with_node_ids(decisions.result, read_draft(path)))

    def open_merger() -> Merger:
        draft = read_draft(path)
        regions = Regions(draft)

        def propose_on(board: Board, table: LayerTable) -> list[Proposal]:
            return propose(table, partial(regions.draw, board), settings)

        boards = (
            reviewed_boards(draft, decisions) if decisions and decisions.is_binding else _chosen_boards(draft, settings)
        )
        return Merger(draft, boards, propose_on, least_score(settings), settings.method)

    return merge_as_decided(open_merger, decisions) if decisions else merge_as_proposed(open_merger())


class Regions:
    """Draws parts of boards that are being merged. Most drafts need none, so the renderer is loaded on first use."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @cached_property
    def _renderer(self) -> "Renderer":
        from ..drafts.drawing import Renderer

        return Renderer(self.draft)

    def draw(self, board: Board, region: Box, scale: float) -> np.ndarray:
        self._renderer.regrouped()
        return self._renderer.pixels(board, scale=scale, region=region)


def _chosen_boards(draft: Draft, settings: Settings) -> list[Board]:
    draft.check_not_left_out(settings.boards)
    boards = [board for board in draft.boards if not settings.pages or board.page in settings.pages]
    return [board for board in boards if not settings.boards or {board.id, board.name} & set(settings.boards)]
