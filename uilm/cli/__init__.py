"""The `uilm` command. Each command imports what it needs when it runs, which keeps `--help` quick."""

import typer

from .apply import apply
from .bench import bench
from .dataset import dataset
from .detect import detect
from .merge import merge
from .render import render
from .train import train

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def _about() -> None:
    """Find the fragmented layers in design drafts and screenshots, and merge them into components."""


for _command in (merge, detect, render, apply, dataset, train, bench):
    app.command()(_command)


def main() -> None:
    app()
