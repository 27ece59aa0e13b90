"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..methods import Method

DEFAULT_OUTPUT = Path("uilm-out")

OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")]
PagesOption = Annotated[
    list[str] | None, typer.Option("--page", metavar="NAME", help="Take only this page. May be repeated.")
]
BoardsOption = Annotated[
    list[str] | None, typer.Option("--board", metavar="NAME|ID", help="Take only this board. May be repeated.")
]
MethodOption = Annotated[Method | None, typer.Option(help="Rules alone, the detector alone, or both. [default: fused]")]
WeightsOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A detector or a scorer from `uilm train`.")]
DeviceOption = Annotated[str, typer.Option(metavar="cpu|cuda", help="Where the detector runs.")]
DensityOption = Annotated[
    float | None,
    typer.Option(metavar="D", help="Pixels, or a draft's units, to a point: 2 for Retina. [default: estimated]"),
]
OcrOption = Annotated[bool, typer.Option("--ocr", help="Read a screenshot's text. Needs the `ocr` extra.")]
