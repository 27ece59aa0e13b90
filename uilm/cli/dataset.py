"""`uilm dataset`: make a data set for `uilm train`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError, UilmError
from .console import exit_on_error, say, tell


def dataset(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(help="Sketch files, folders of them, or folders with a COCO annotations.json and images/."),
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new or empty folder.")] = Path("uilm-dataset"),
    labels: Annotated[
        list[Path] | None, typer.Option(help="A folder with NAME.json for each labelled NAME.sketch. May be repeated.")
    ] = None,
    weak: Annotated[
        bool, typer.Option("--weak", help="On unlabelled boards, trust the designer's icon groups.")
    ] = False,
    generate: Annotated[int, typer.Option(min=0, help="Generate this many screens, as drafts with labels.")] = 0,
    icons: Annotated[Path | None, typer.Option(help="A folder of Iconify icon sets, for --generate.")] = None,
    art: Annotated[Path | None, typer.Option(help="A folder of SVG illustrations, for --generate.")] = None,
    page: Annotated[str | None, typer.Option(help="Generate only phone, desktop, guide or landing pages.")] = None,
    paste: Annotated[int, typer.Option(min=0, help="Paste real icons and cards into this many real screens.")] = 0,
    material: Annotated[
        list[Path] | None,
        typer.Option("--from", help="A data set that gives --paste its screens and --generate its photos."),
    ] = None,
    val_share: Annotated[float, typer.Option(min=0, max=1, help="The share of sources held out.")] = 0.1,
    zoom: Annotated[float, typer.Option(min=0.25, max=4, help="Store this multiple of the working scale.")] = 1.0,
    seed: Annotated[int, typer.Option(min=0, help="Another seed generates and pastes other screens.")] = 0,
) -> None:
    """Make a training set from tagged drafts, labelled screenshots and generated screens."""
    from ..datasets import DatasetBuilder, open_dataset
    from ..pipeline.inputs import find_inputs

    errors: list[UilmError] = []

    def report(error: UilmError) -> None:
        tell(f"error: {error}")
        errors.append(error)

    with exit_on_error():
        if not (inputs or generate or paste):
            raise InputError(
                "there is nothing to make a data set from", "Name drafts or screenshots, or use --generate"
            )
        if paste and not material:
            raise InputError("--paste has no screens to work on", "Name a data set with --from")
        for folder in labels or ():
            if not folder.is_dir():
                raise InputError("this is not a folder", "Give --labels the folder that holds the label files", folder)
        builder = DatasetBuilder(output, val_share=val_share, zoom=zoom)
        entries = [entry for folder in material or () for entry in open_dataset(folder) if entry.split == "train"]
        captures = [path for path in inputs or () if (path / "annotations.json").is_file()]
        jobs: list[tuple[Path, Callable[[], None]]] = [
            (at, partial(builder.add_screenshots, at, report)) for at in captures
        ]
        for draft in find_inputs([path for path in inputs or () if path not in captures], {".sketch"}, skip=output):
            named = (folder / draft.relative.with_suffix(".json") for folder in labels or ())
            files = [file for file in named if file.is_file()]
            jobs.append((draft.path, partial(builder.add_draft, draft.path, label_files=files, weak=weak)))
        for path, job in jobs:
            tell(f"reading {path}")
            try:
                job()
            except UilmError as error:
                report(error)
        if generate:
            from ..datasets.generator import generate_drafts

            for path, label_file in generate_drafts(
                output / "drafts", generate, icons=icons, art=art, photos=entries, page=page, seed=seed
            ):
                tell(f"generated {path}")
                builder.add_draft(path, label_files=[label_file])
        if paste:
            builder.add_pasted(entries, paste, seed=seed)
        if errors and not builder.counts:
            raise typer.Exit(2)
        builder.finish()
    counts = builder.counts
    say(
        f"{output}: {counts['train']} images for training and {counts['val']} for validation, with "
        f"{counts['graphic']} graphics and {counts['card']} cards; {counts['duplicates']} duplicates removed"
    )
    if errors:
        raise typer.Exit(2)
