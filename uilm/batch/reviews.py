"""Reviews in a call: reading one, and the command that a page offers for applying its own."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..files import StrPath, read_input
from ..output.assets.options import AssetOptions
from ..output.contents import MERGE_PARTS
from ..output.result_json import read_result
from ..pipeline.decisions import Decisions
from ..pipeline.sources import is_sketch
from ..result import MergeResult
from .job import Job
from .origin import Origin, digest


def read_decisions(path: StrPath, *, is_binding: bool = False) -> Decisions:
    result, data = read_result(path), read_input(path)
    return Decisions(result, str(path), digest(data), int(json.loads(data)["format"]) > 1, is_binding)


def with_decisions(jobs: list[Job], path: Path) -> list[Job]:
    """Give a review to the only job, or to the one whose input has the name that it was made on."""
    decisions = read_decisions(path)
    name = decisions.result.source.name
    chosen = jobs if len(jobs) == 1 else [job for job in jobs if job.source.name == name]
    if len(chosen) != 1:
        cause = f"this is a review of {name}, and {len(chosen) or 'none'} of the inputs have that name"
        raise InputError(cause, "Pass just the one input with --decisions", path)
    return [replace(job, decisions=decisions) if job is chosen[0] else job for job in jobs]


def unfit_lines(result: MergeResult) -> Iterator[str]:
    """Say of each decision that was not followed which it is, and why."""
    boards = {board.id: f' on "{board.name}"' for board in result.boards}
    for entry in result.unfit:
        what = "the edit of" if entry.edited else "the decision on"
        name, why = entry.name or entry.element or entry.kind, entry.obstacle and entry.obstacle.message
        yield f'{what} "{name}"{boards.get(entry.board, "")} does not fit. {why}'


def with_apply_arguments(job: Job) -> Job:
    """Note the source and the options with which `uilm apply`, run in the output folder, redoes this job's outputs."""

    def place(path: Path) -> str:
        relative = Origin.of(path.resolve(), job.named_after.parent.resolve(), "").place
        return f"./{relative}" if relative.startswith("-") else relative

    assets, plain = job.options.assets, AssetOptions()
    options = {
        "-o": ".",
        "--only": is_sketch(job.source) and ",".join(MERGE_PARTS),
        "--layers": job.layers and place(job.layers),
        "--weights": job.settings.weights and place(job.settings.weights),
        "--scales": assets.scales != plain.scales and ",".join(f"{scale:g}" for scale in assets.scales),
        "--asset-format": assets.format != plain.format and str(assets.format),
        "--unused-masters": assets.unused_masters,
        "--crf": assets.crf,
        "--mark-exports": job.options.mark_exports,
    }
    words = [word for option, value in options.items() if value for word in (option, value) if isinstance(word, str)]
    return replace(job, apply_arguments=(place(job.source), *words))
