"""`uilm detect`: the cards and graphics of screenshots."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from .console import exit_on_error, run_each, say, tell, warn
from .options import DEFAULT_OUTPUT, DensityOption, DeviceOption, MethodOption, WeightsOption

if TYPE_CHECKING:
    from ..detections import Detections
    from ..pipeline.inputs import Input


def detect(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")],
    method: MethodOption = None,
    labels: Annotated[
        str,
        typer.Option(metavar="LIST", help="Also picture, button, input, text, a model's own, or all."),
    ] = "card,graphic",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each image.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="Draw the boxes into DIR/NAME.overlay.png.")
    ] = None,
    steps: Annotated[
        bool, typer.Option("--steps", help="Also draw each classical stage into DIR/NAME.steps/.")
    ] = False,
    coco: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the boxes as a COCO file.")] = None,
    coco_ids: Annotated[
        Path | None, typer.Option(metavar="LABELS", help="Make --coco a list of results, with this COCO file's ids.")
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(metavar="0..1", help="List nothing that scores less. [default: the method's own]")
    ] = None,
    density: DensityOption = None,
    weights: WeightsOption = None,
    device: DeviceOption = "cpu",
) -> None:
    """Find the cards and graphics in screenshots."""
    from .. import pipeline
    from ..batch.earlier import without_earlier_outputs
    from ..batch.owned import OwnedFiles
    from ..images import IMAGE_SUFFIXES, encode_png, read_image
    from ..output.coco_results import CocoWriter
    from ..output.overlay import draw_detections, stage_pictures
    from ..pipeline.inputs import find_inputs, refuse_collisions
    from ..pipeline.screens import chosen_labels
    from ..pipeline.settings import settings_for

    folder = output or (DEFAULT_OUTPUT if steps else None)
    suffixes = [] if folder is None else [".overlay.png", ".steps"] if steps else [".overlay.png"]

    def targets(entry: "Input") -> list[Path]:
        return [(folder or Path()) / entry.relative.parent / (entry.relative.stem + suffix) for suffix in suffixes]

    def work(entry: "Input") -> None:
        image = read_image(entry.path)
        found = pipeline.detect(
            image, method=method, weights=weights, device=device, min_score=min_score, density=density, labels=wanted
        )
        if coco:
            writer.add(entry.path, entry.relative.as_posix(), (image.shape[1], image.shape[0]), found)
        if as_json:
            typer.echo(_json_line(entry.path, found))
        else:
            _print_table(entry.path, found, wanted)
        if paths := targets(entry):
            overlay = OwnedFiles(paths[0].parent, paths[0].name, entry.path)
            warn(overlay.save({overlay.name: encode_png(draw_detections(image, found))}))
            if steps:
                stages = OwnedFiles(paths[1].parent, paths[1].name, entry.path)
                numbered = enumerate(stage_pictures(image, scale=density), 1)
                files = {f"{stages.name}/{at:02}-{name}.png": encode_png(one) for at, (name, one) in numbered}
                warn(stages.save(files))
            tell(f"wrote {' and '.join(map(str, paths))}")

    def write_coco() -> None:
        if coco and writer.images:
            with exit_on_error():
                warn(OwnedFiles(coco.parent, coco.name).save({coco.name: writer.to_bytes()}))
            tell(f"wrote {coco}")

    with exit_on_error():
        # A bad choice is refused once, not for each image.
        wanted = chosen_labels(labels, settings_for(method, weights, device, min_score, density=density))
        if coco_ids and not coco:
            raise InputError("--coco-ids has no file to go into", "Name one with --coco")
        inputs = without_earlier_outputs(find_inputs(images, IMAGE_SUFFIXES, skip=folder), named=images)
        writer = CocoWriter(coco_ids, wanted)
        written = [coco, *(path for entry in inputs for path in targets(entry))]
        refuse_collisions(filter(None, written), filter(None, [coco_ids, *(entry.path for entry in inputs)]))
        if coco:
            OwnedFiles(coco.parent, coco.name).check([coco.name])
    try:
        run_each(inputs, work)
    except typer.Exit:  # some image was bad; the others' boxes are still wanted
        write_coco()
        raise
    write_coco()


def _json_line(path: Path, found: "Detections") -> str:
    rows = [
        {"label": label, "box": [round(side) for side in box], "score": round(score, 3)} for label, box, score in found
    ]
    return json.dumps({"file": str(path), "detections": rows})


def _print_table(path: Path, found: "Detections", labels: tuple[str, ...]) -> None:
    counts = [(len(found.labelled(label)), label) for label in labels]
    say(f"{path}: " + ", ".join(f"{count} {label}{'' if count == 1 else 's'}" for count, label in counts))
    if len(found):
        say(f"  {'label':<8}{'x0':>7}{'y0':>7}{'x1':>7}{'y1':>7}{'score':>7}")
    for label, box, score in sorted(found, key=lambda row: (row.label, row.box[1], row.box[0])):
        say(f"  {label:<8}{''.join(f'{round(side):>7}' for side in box)}{score:>7.2f}")
