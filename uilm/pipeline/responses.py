"""A screenshot of a frame, with the response of Figma's REST API as its layers.

The layers are merged as a draft's are, and the screenshot gives the pixels that the response cannot.
"""

import hashlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..boxes import Box
from ..drafts import Board, Draft
from ..drafts.figma import FigmaDraft
from ..drafts.figma.layer import FigmaLayer
from ..errors import InputError
from ..files import read_input
from ..fusion.proposal import Proposal
from ..images import Pixels, read_image
from ..result import Source
from ..table import LayerTable
from .applying import merge_as_decided
from .components import with_pixel_looks
from .decisions import Decisions
from .merging import Merger, merge_as_proposed
from .models import check_models
from .outcome import Outcome
from .proposers import least_score, propose
from .settings import Settings
from .views import screenshot_view

_ROUNDING = 1.5  # points, by which an export may differ from its frame


def merge_response(path: Path, response: Path, settings: Settings, decisions: Decisions | None) -> Outcome:
    check_models(settings)
    open_draft = partial(FigmaDraft, read_input(response), response, is_response=True)
    shown, image = _frame_shown(open_draft(), read_image(path), settings, path)
    density = image.shape[1] / shown.size[0]

    def propose_on(_: Board, table: LayerTable) -> list[Proposal]:
        return propose(table, screenshot_view(image, table), settings)

    def open_merger() -> Merger:
        draft = open_draft()
        return Merger(draft, [draft.board(shown.id)], propose_on, least_score(settings), settings.method)

    if decisions:  # they are about the layers, whatever the screenshot
        stored = decisions.result
        source = replace(stored.source, sha256=stored.source.layers_sha256 or "", layers_sha256=None)
        merged = merge_as_decided(open_merger, replace(decisions, result=replace(stored, source=source)))
    else:
        merged = merge_as_proposed(open_merger())
    found = merged.result
    result = replace(
        found,
        source=Source(path.name, "layers", hashlib.sha256(read_input(path)).hexdigest(), found.source.sha256),
        boards=(replace(found.boards[0], kind="screenshot"),),
        components=with_pixel_looks(found.components, image, density),
    )
    return Outcome(result, image=image, table=merged.tables[0])


def _frame_shown(draft: Draft, image: Pixels, settings: Settings, path: Path) -> tuple[Board, Pixels]:
    """Return the frame that has the screenshot's proportions, and the screenshot cut to it."""
    frames = [board for board in draft.boards if board.kind != "loose" and min(board.size) > 0]
    chosen = [board for board in frames if {board.id, board.name} & set(settings.boards)] if settings.boards else frames
    fitting = [(board, box) for board in chosen if (box := _part_shown(board, image))]
    if len(fitting) != 1:
        listed = [board for board, _ in fitting] or frames
        choices = ", ".join(f"{board.id} ({board.size[0]:g} × {board.size[1]:g})" for board in listed[:8]) or "none"
        cause = f"{len(fitting) or 'no'} frames have the proportions of {path.name}; there are {choices}"
        raise InputError(cause, "Export one whole frame, and name it with --board", draft.path)
    [(board, (x0, y0, x1, _))] = fitting
    density = image.shape[1] / (x1 - x0)
    left, top, width, height = (round(length * density) for length in (-x0, -y0, *board.size))
    return board, image[top : top + max(height, 1), left : left + max(width, 1)].copy()


def _part_shown(board: Board, image: Pixels) -> Box | None:
    """Figma's export also takes in what sticks out of a frame, such as its shadow."""
    assert isinstance(board.root, FigmaLayer), "a response has Figma's layers"
    for x0, y0, x1, y1 in ((0, 0, *board.size), board.root.export_box):
        height = image.shape[0] * (x1 - x0) / image.shape[1]
        is_around = x0 <= 0 and y0 <= 0 and x1 >= board.size[0] and y1 >= board.size[1]
        if is_around and abs(height - (y1 - y0)) <= _ROUNDING * max(image.shape[0] / image.shape[1], 1):
            return x0, y0, x1, y1
    return None
