"""`uilm bench`: compare the methods on labelled data."""

import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError, UilmError
from ..methods import Method
from .console import exit_on_error, say, tell, warn
from .options import DEFAULT_OUTPUT, DeviceOption, OutputOption, WeightsOption

if TYPE_CHECKING:
    from ..evaluation.contenders import Contenders
    from ..evaluation.report import Section
    from ..evaluation.sets import LabelledSet

_OUTPUTS = ("bench.json", "bench.md", "bench.png", "bench.misses.png")
_DATA_HELP = "COCO folders, drafts with #merge# groups, or folders with files/ and labels/. [default: generated drafts]"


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
        Path | None, typer.Option(metavar="DIR", help="A folder with NAME.json for each labelled NAME.sketch.")
    ] = None,
    category: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=card|graphic", help="What a COCO category is. May be repeated."),
    ] = None,
    whole: Annotated[bool, typer.Option("--whole", help="Merge a draft's unlabelled boards too.")] = False,
    generate: Annotated[int, typer.Option(min=1, help="How many boards to generate when there is no DATA.")] = 15,
    misses: Annotated[int, typer.Option(min=0, help="How many screens of each task the sheet of misses shows.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print the JSON in place of the tables.")] = False,
    weights: WeightsOption = None,
    device: DeviceOption = "cpu",
) -> None:
    """Compare the methods, and other detectors, on labelled drafts or screenshots."""
    from ..batch.owned import OwnedFiles
    from ..evaluation.report import encode_report
    from ..evaluation.sets import SetFinder
    from ..evaluation.tables import as_markdown, as_text, tables_of
    from ..pipeline.inputs import refuse_collisions

    with exit_on_error(), tempfile.TemporaryDirectory() as scratch:
        if labels and not labels.is_dir():
            raise InputError("this is not a folder", "Give --labels the folder that holds the label files", labels)
        categories = _categories(category or ())
        contenders = _contenders(method or list(Method), predictions or (), categories, weights, device)
        finder = SetFinder(prefix, labels, categories, whole, skip=output)
        sets = finder.named(data) if data else [finder.generated(Path(scratch), generate)]
        json_name, markdown_name, plot_name, sheet_name = _OUTPUTS
        read = [path for one in sets for path in one.files] + [one.path for one in contenders.predictions.values()]
        refuse_collisions([output / name for name in _OUTPUTS], read)
        OwnedFiles(output, "bench").check([json_name, markdown_name])
        with_map, with_plot = _is_installed("faster_coco_eval", "mAP"), _is_installed("matplotlib", "the plot")

        sections, failed = _measure(sets, contenders, with_map)
        tables, report = tables_of(sections), encode_report(sections, failed)
        for line in report.decode().splitlines() if as_json else as_text(tables):
            say(line)
        contents = {json_name: report, markdown_name: as_markdown(tables).encode(errors="replace")}
        if with_plot:
            from ..evaluation.plot import plot_png

            contents[plot_name] = plot_png(sections)
        if misses:
            from ..evaluation.misses import misses_png

            contents[sheet_name] = misses_png(sections, misses)
        warn(OwnedFiles(output, "bench").save(contents))
        tell(f"wrote {', '.join(str(output / name) for name in contents)}")
    if failed:
        raise typer.Exit(2)


def _measure(
    sets: Sequence["LabelledSet"], contenders: "Contenders", with_map: bool
) -> tuple[list["Section"], list[str]]:
    """Return the figures, and the error of each input that had to be left out."""
    from ..evaluation.report import sections_of

    sections = []
    errors: list[UilmError] = []
    for labelled in sets:
        cases, earlier = [], len(errors)
        for number, entry in enumerate(labelled.inputs, 1):
            tell(f"{labelled.name} [{number}/{len(labelled.inputs)}] {entry.name}")
            try:
                cases += entry.cases(contenders)
            except UilmError as error:
                errors.append(error)
                tell(f"error: {error}")
        if not cases and len(errors) == earlier:
            remedy = "Tag its groups with #merge#, or name the label files with --labels"
            errors.append(InputError("no board is labelled", remedy, labelled.path))
            tell(f"error: {errors[-1]}")
        sections += sections_of(labelled.name, cases, with_map=with_map)
    if not sections:
        raise typer.Exit(2)
    for unused in (one for one in contenders.predictions.values() if not one.used):
        errors.append(
            InputError("it names none of the labelled screens", "Check its file names or image ids", unused.path)
        )
        tell(f"error: {errors[-1]}")
    return sections, [str(error) for error in errors]


def _contenders(
    methods: Sequence[Method], others: Sequence[str], categories: dict[str, str], weights: Path | None, device: str
) -> "Contenders":
    from ..evaluation.contenders import BASELINE, Contenders
    from ..evaluation.predictions import Predictions
    from ..pipeline.models import check_models
    from ..pipeline.settings import Settings

    predictions: dict[str, Predictions] = {}
    for name, _, file in (entry.partition("=") for entry in others):
        if not (name and file):
            raise InputError(f"--predictions {name} has no name or no file", "Write it as NAME=FILE")
        if name in (BASELINE, *Method, *predictions):
            raise InputError(f"the name {name} is taken", "Give these predictions another", file)
        predictions[name] = Predictions(Path(file), categories)
    check_models(settings := Settings(weights=weights, device=device))
    return Contenders([one for one in Method if one in methods], predictions, settings)


def _categories(entries: Sequence[str]) -> dict[str, str]:
    from ..evaluation.predictions import CATEGORIES

    categories = dict(CATEGORIES)
    for entry in entries:
        name, _, label = entry.rpartition("=")
        if not name or label not in CATEGORIES.values():
            raise InputError(f"--category {entry} is not understood", "Write it as NAME=card or NAME=graphic")
        categories[name.lower()] = label
    return categories


def _is_installed(module: str, purpose: str) -> bool:
    if not (found := find_spec(module) is not None):
        tell(f'warning: {purpose} needs the bench extra, and is left out. Run `pip install ".[bench]"` in a checkout.')
    return found
