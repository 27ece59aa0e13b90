"""Terminal output, and the rule that one bad input does not stop a batch."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import typer

from ..errors import UilmError

Job = TypeVar("Job")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Escape what a terminal would act on, since names come from users' files."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def escape_unencodable() -> None:
    """Escape what a pipe's encoding lacks, such as Chinese in Windows' cp1252, as Python does on stderr."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(line: str) -> None:
    typer.echo(printable(line))


def tell(line: str) -> None:
    """Print progress, a warning or an error, which belong on stderr."""
    typer.echo(printable(line), err=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"warning: {warning}")


@contextmanager
def exit_on_error() -> Iterator[None]:
    try:
        yield
    except UilmError as error:
        tell(f"error: {error}")
        raise typer.Exit(2) from error


def run_each(jobs: Iterable[Job], work: Callable[[Job], None]) -> None:
    """Finish every job that can be finished, then exit with 2 if any could not."""
    failed = False
    for job in jobs:
        try:
            work(job)
        except UilmError as error:
            tell(f"error: {error}")
            failed = True
    if failed:
        raise typer.Exit(2)
