"""What `uilm merge` prints: a line for each input, a progress bar on a terminal, and a tally."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import TYPE_CHECKING, Self

from ..batch.job import counted
from ..batch.reviews import unfit_lines
from ..batch.run import Report
from ..result import Component, MergeResult, Status
from .console import say, tell

if TYPE_CHECKING:
    from rich.progress import Progress

_MOST_WARNINGS = 5
_TALLY = {
    "done": "merged",
    "current": "up to date",
    "clean": "clean",
    "fragmented": "with fragments",
    "unmatched": "with no matching board",
    "failed": "failed",
}


class Reporter:
    def __init__(self, total: int) -> None:
        self._total = total
        self._tally: Counter[str] = Counter()
        self._last_error = ""
        self._bar = _progress_bar(total) if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        if self._bar:
            self._bar.stop()
        if kind is KeyboardInterrupt:
            tell(f"Stopped after {self._tally.total()} of {counted(self._total, 'input')}; no file is half written.")
        elif self._total > 1 and not kind:
            states = (f"{self._tally[state]} {words}" for state, words in _TALLY.items() if self._tally[state])
            tell(f"{self._total} inputs: {', '.join(states)}")

    @property
    def exit_status(self) -> int:
        return 2 if self._tally["failed"] else 1 if self._tally["fragmented"] else 0

    def report(self, report: Report) -> None:
        with self._above_bar():
            self._tally[self._print(report)] += 1

    @contextmanager
    def _above_bar(self) -> Iterator[None]:
        """Take the bar away while lines are printed, since they go to two streams and must not be wrapped."""
        if self._bar:
            self._bar.stop()
        yield
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=self._tally.total())
            self._bar.start()

    def _print(self, report: Report) -> str:
        """Print an input's lines, and return what it counts as."""
        source = report.job.source
        warnings = report.result.warnings if report.result else ()
        for warning in warnings[:_MOST_WARNINGS]:
            tell(f"warning: {source}: {warning}")
        if len(warnings) > _MOST_WARNINGS:
            tell(f"warning: {source}: and {len(warnings) - _MOST_WARNINGS} more, which its result lists.")
        for line in unfit_lines(report.result) if report.result else ():
            tell(f"warning: {source}: {line}")
        for notice in report.notices:
            tell(f"warning: {notice}")
        if report.state == "failed":
            if report.line != self._last_error:  # bad weights or a missing device fail every input alike
                tell(f"error: {report.line}")
            self._last_error = report.line
        elif report.state == "current":
            say(f"{source}: {report.line} (up to date)")
        elif report.result and report.job.check:
            loose = [entry for entry in report.result.components if entry.status is not Status.KEPT]
            for entry in loose:
                say(f"{source}: {_located(entry, report.result)}")
            say(f"{source}: {counted(len(loose), 'graphic')} in fragments" if loose else f"{source}: no fragments")
            return "fragmented" if loose else "clean"
        elif report.result:
            say(f"{source}: {report.line}")
        return report.state


def _located(component: Component, result: MergeResult) -> str:
    board = result.boards[component.board_index]
    where = " / ".join(filter(None, (board.page, board.name)))
    layers = counted(len(component.layers), "layer")
    return f'{where}: "{component.name}" is {layers} at {component.box[0]:.0f}, {component.box[1]:.0f}'


def _progress_bar(total: int) -> "Progress":
    from rich import progress
    from rich.console import Console

    if total == 1:
        columns = [progress.SpinnerColumn(), progress.TimeElapsedColumn()]
    else:
        columns = [
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
        ]
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
    )
    bar.add_task("", total=total)
    return bar
