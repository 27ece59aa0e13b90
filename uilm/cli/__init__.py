"""The `uilm` command. Each command imports what it needs when it runs, which keeps `--help` quick."""

import importlib
import importlib.util

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def _about() -> None:
    """Find the fragmented layers in design drafts and screenshots, and merge them into components."""


for _name in ("merge", "detect", "render", "apply", "dataset", "train", "bench"):
    if importlib.util.find_spec(f"{__name__}.{_name}"):
        app.command(_name)(getattr(importlib.import_module(f"{__name__}.{_name}"), _name))


def main() -> None:
    app()
