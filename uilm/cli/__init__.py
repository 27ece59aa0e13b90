"""The `uilm` command. Each command imports what it needs when it runs, which keeps `--help` quick."""

import typer

from . import apply, bench, dataset, detect, merge, render, train

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def _about() -> None:
    """Find the fragmented layers in design drafts and screenshots, and merge them into components."""


for _command in (merge.merge, detect.detect, render.render, apply.apply, dataset.dataset, train.train, bench.bench):
    app.command()(_command)


def main() -> None:
    app()
