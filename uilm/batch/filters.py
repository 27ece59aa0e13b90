"""Which of a call's --page and --board filters have found a board, since one that finds none is a mistake."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from ..errors import InputError
from ..pipeline.settings import Settings
from ..result import MergeResult

if TYPE_CHECKING:
    from ..drafts.document import Draft

_MOST_LISTED = 12


def filters_met(settings: Settings, result: MergeResult) -> list[str]:
    pages = {board.page for board in result.boards}
    boards = {key for board in result.boards for key in (board.id, board.name)}
    return _spelled(filter(pages.__contains__, settings.pages), filter(boards.__contains__, settings.boards))


def refuse_unmet(settings: Settings, met: Collection[str], draft: "Draft | None" = None) -> None:
    """Raise `InputError` for filters that are not in `met`. With a `draft`, say what it offers."""
    unmet = [name for name in _spelled(settings.pages, settings.boards) if name not in met]
    if not unmet:
        return
    cause = f"no board matches {' '.join(unmet)}"
    if not draft or not draft.boards:
        raise InputError(cause, "Check the spelling; names are matched in full, with their case")
    pages = list(dict.fromkeys(board.page for board in draft.boards))
    if set(settings.pages) <= set(pages) and settings.boards:
        chosen = [board for board in draft.boards if not settings.pages or board.page in settings.pages]
        remedy = f"Choose from the boards {_listed(list(dict.fromkeys(board.name for board in chosen)))}"
    else:
        remedy = f"Choose from the pages {_listed(pages)}"
    raise InputError(cause, remedy, draft.path)


def _spelled(pages: Iterable[str], boards: Iterable[str]) -> list[str]:
    return [*(f'--page "{name}"' for name in pages), *(f'--board "{name}"' for name in boards)]


def _listed(names: list[str]) -> str:
    rest = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(f'"{name}"' for name in names[:_MOST_LISTED]) + rest
