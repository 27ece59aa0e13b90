"""`uilm bench`: compare the methods on labelled data."""

import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from ..methods import Method
from .console import exit_on_error, say, tell, warn
from .options import DEFAULT_OUTPUT, DeviceOption, OcrOption, OutputOption, WeightsOption

if TYPE_CHECKING:
    from ..evaluation.contenders import Contenders
    from ..pipeline.settings import Settings

_OUTPUTS = ("bench.json", "bench.md", "bench.png", "bench.misses.png")
_DATA_HELP = "Labelled drafts, COCO folders or captured pages. [default: generated drafts]"


def bench(
    data: Annotated[list[Path] | None, typer.Argument(metavar="[DATA]...", help=_DATA_HELP)] = None,
    output: OutputOption = DEFAULT_OUTPUT,
    method: Annotated[list[Method] | None, typer.Option(help="Run only this method. May be repeated.")] = None,
    predictions: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="Add a detector from COCO results or JSON lines. May be repeated."),
    ] = None,
    prefix: Annotated[str, typer.Option(help="Take only the files whose names begin so.")] = "",
    labels: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder with NAME.json for each labelled draft NAME.")
    ] = None,
    category: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=CLASS", help="Which class a category, or a category id, is. May be repeated."),
    ] = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="Merge a draft's unlabelled boards too, which can change a few groups.")
    ] = False,
    generate: Annotated[int, typer.Option(min=1, help="How many boards to generate when there is no DATA.")] = 15,
    misses: Annotated[int, typer.Option(min=0, help="How many screens of each task the sheet of misses shows.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print the JSON in place of the tables.")] = False,
    ocr: OcrOption = False,
    weights: WeightsOption = None,
    device: DeviceOption = "cpu",
) -> None:
    """Compare the methods, and other detectors, on labelled drafts, screenshots or captured pages.

    The tables go to bench.md, a chart to bench.png, the figures to bench.json, and the worst screens of each task,
    with all answers side by side, to bench.misses.png.
    """
    from ..batch.owned import OwnedFiles
    from ..evaluation.report import encode_report
    from ..evaluation.run import hashes_of, measure
    from ..evaluation.sets import SetFinder
    from ..evaluation.tables import as_markdown, as_text, tables_of
    from ..pipeline.inputs import refuse_collisions
    from ..pipeline.settings import settings_for

    with exit_on_error(), tempfile.TemporaryDirectory() as scratch:
        if labels and not labels.is_dir():
            raise InputError("this is not a folder", "Give --labels the folder that holds the label files", labels)
        categories = _categories(category or ())
        settings = settings_for(None, weights, device, None, ocr=ocr)
        contenders = _contenders(method or list(Method), predictions or (), categories, settings)
        finder = SetFinder(prefix, labels, categories, whole, skip=output)
        sets = finder.named(data) if data else [finder.generated(Path(scratch), generate)]
        json_name, markdown_name, plot_name, sheet_name = _OUTPUTS
        read = [path for one in sets for path in one.files] + [one.path for one in contenders.predictions.values()]
        refuse_collisions([output / name for name in _OUTPUTS], read)
        OwnedFiles(output, "bench").check([json_name, markdown_name])
        with_map, with_plot = _is_installed("faster_coco_eval", "mAP"), _is_installed("matplotlib", "the plot")

        sections, errors, warnings = measure(sets, contenders, tell, with_map=with_map)
        if not sections:
            raise typer.Exit(2)
        tables = tables_of(sections)
        report = encode_report(sections, hashes_of(sets, contenders), [str(error) for error in errors])
        for line in report.decode().splitlines() if as_json else as_text(tables):
            say(line)
        contents = {json_name: report, markdown_name: as_markdown(tables).encode(errors="replace")}
        if with_plot:
            from ..evaluation.plot import plot_png

            contents[plot_name] = plot_png(sections)
        if misses:
            from ..evaluation.misses import misses_png

            contents[sheet_name] = misses_png(sections, misses)
        warn([*warnings, *OwnedFiles(output, "bench").save(contents)])
        tell(f"wrote {', '.join(str(output / name) for name in contents)}")
    if errors:
        raise typer.Exit(2)


def _contenders(
    methods: Sequence[Method], others: Sequence[str], categories: dict[str, str], settings: "Settings"
) -> "Contenders":
    from ..evaluation.contenders import BASELINE, Contenders
    from ..evaluation.predictions import Predictions
    from ..pipeline.models import check_models

    predictions: dict[str, Predictions] = {}
    for name, _, file in (entry.partition("=") for entry in others):
        if not (name and file):
            raise InputError(f"--predictions {name} has no name or no file", "Write it as NAME=FILE")
        if name in (BASELINE, *Method, *predictions):
            raise InputError(f"the name {name} is taken", "Give these predictions another", file)
        predictions[name] = Predictions(Path(file), categories)
    check_models(settings)
    return Contenders([one for one in Method if one in methods], predictions, settings)


def _categories(entries: Sequence[str]) -> dict[str, str]:
    from ..evaluation.predictions import CATEGORIES, SCORED, category_key

    categories = dict(CATEGORIES)
    for entry in entries:
        name, _, label = entry.rpartition("=")
        if not name or label not in SCORED:
            raise InputError(f"--category {entry} is not understood", "Write it as NAME=card, graphic, picture or text")
        categories[category_key(name)] = label
    return categories


def _is_installed(module: str, purpose: str) -> bool:
    if not (found := find_spec(module) is not None):
        tell(f'warning: {purpose} needs the bench extra, and is left out. Run `pip install ".[bench]"` in a checkout.')
    return found
