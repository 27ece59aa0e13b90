"""`uilm train`"""

import math
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import InputError
from .console import exit_on_error, say, tell


def train(
    datasets: Annotated[list[str], Argument(help="Folders from `uilm dataset`; FOLDER=2 doubles one's share.")],
    out: Annotated[Path, Option("--output", "-o", help="Folder for the weights and the checkpoint.")] = Path(
        "uilm-model"
    ),
    preset: Annotated[
        str | None,
        Option(
            help="lite (the default), paper, faster-rcnn, ga-faster-rcnn, cascade-rcnn, retinanet, a YAML file, "
            "or scorer."
        ),
    ] = None,
    start_from: Annotated[
        str | None, Option("--from", help="Fine-tune: `shipped`, or the model.safetensors of an earlier run.")
    ] = None,
    steps: Annotated[int | None, Option(min=0, help="End after this many steps.")] = None,
    minutes: Annotated[float | None, Option(min=0, help="End after this long, with the rate annealed.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint in the output folder.")] = False,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting, as in MODEL.FUSION=feature.")
    ] = None,
    validation: Annotated[
        list[Path] | None,
        Option("--val", help="Validate on this data set alone. For the scorer: a data set that the detector saw."),
    ] = None,
    labels: Annotated[list[Path] | None, Option(help="Label files for --preset scorer.")] = None,
    checkpoint_minutes: Annotated[float, Option(min=0, help="Time between checkpoints.")] = 3,
    validation_minutes: Annotated[float, Option(min=0, help="Time between validations, each with an export.")] = 15,
    device: Annotated[str, Option(help="auto, cpu or cuda.")] = "auto",
    processes: Annotated[int, Option(min=1, help="GPUs, or CPU processes, on this machine.")] = 1,
    machines: Annotated[int, Option(min=1, help="Machines that take part.")] = 1,
    machine_rank: Annotated[int, Option(min=0, help="This machine's number, from 0.")] = 0,
    url: Annotated[str | None, Option(help="Where the machines meet: tcp://HOST:PORT of machine 0.")] = None,
    seed: Annotated[int, Option(min=0, help="Seed of the initial weights and of the crops.")] = 0,
) -> None:
    """Train or fine-tune the detector, and export it for --weights. Or train the scorer of layer runs."""
    from ..learned.settings import SHIPPED_WEIGHTS
    from ..training.run import ONNX, Run

    shipped = SHIPPED_WEIGHTS.with_suffix(".safetensors")
    with exit_on_error():
        sources = dict(_source(text) for text in datasets)
        if preset == "scorer":
            from ..training.scorer.run import train_scorer

            folders = {"label_folders": labels or (), "detector_datasets": validation or ()}
            say(str(train_scorer(sources, out, **folders, resume=resume, seed=seed, tell=tell)))
            return
        if labels:
            raise InputError("--labels is for --preset scorer", "Give the detector's label files to `uilm dataset`")
        run = Run(
            sources=sources,
            out=out,
            preset=preset,
            start_from=shipped if start_from == "shipped" else Path(start_from) if start_from else None,
            overrides=dict(_setting(text) for text in settings or ()),
            steps=steps,
            minutes=minutes,
            resume=resume,
            validation=tuple(validation or ()),
            checkpoint_minutes=checkpoint_minutes,
            validation_minutes=validation_minutes,
            device=device,
            processes=processes,
            machines=machines,
            machine_rank=machine_rank,
            url=url,
            seed=seed,
        )
        run.check()
        from ..training import launch

        launch.train(run, tell)
    say(str(out / ONNX))


def _source(text: str) -> tuple[Path, float]:
    folder, _, share = text.rpartition("=")
    if not folder or Path(text).exists():
        return Path(text), 1.0
    try:
        weight = float(share)
    except ValueError:
        weight = math.nan
    if not 0 < weight < math.inf:
        raise InputError("the share is not a number above 0", "Write FOLDER or FOLDER=2", text)
    return Path(folder), weight


def _setting(text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign:
        raise InputError(f"--set {text} has no value", "Write it as KEY=VALUE")
    return key, value
