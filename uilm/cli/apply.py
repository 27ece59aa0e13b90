"""`uilm apply`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .asset_options import AssetFormatOption, MarkExportsOption, ScalesOption, UnusedMastersOption, asset_options
from .console import exit_on_error, say, tell
from .options import DEFAULT_OUTPUT, OutputOption

if TYPE_CHECKING:
    from ..pipeline.applying import Applied
    from ..result import MergeResult


def apply(
    path: Annotated[Path, typer.Argument(metavar="DRAFT", help="The Sketch or Figma file that `uilm merge` read.")],
    result_path: Annotated[Path, typer.Argument(metavar="RESULT.json", help="Its result, reviewed or edited by hand.")],
    output: OutputOption = DEFAULT_OUTPUT,
    only: Annotated[str, typer.Option(metavar="LIST", help="What to write, of sketch,json,html,assets.")] = "sketch",
    scales: ScalesOption = "2",
    asset_format: AssetFormatOption = "auto",
    unused_masters: UnusedMastersOption = False,
    mark_exports: MarkExportsOption = False,
) -> None:
    """Write a draft with just the components that a corrected result lists."""
    from ..batch.job import Job
    from ..batch.save import save_applied
    from ..drafts import read_draft
    from ..output.contents import OutputOptions, encode_outputs, parse_parts
    from ..output.result_json import read_result
    from ..pipeline.applying import apply_result
    from ..pipeline.inputs import refuse_collisions
    from ..pipeline.settings import Settings

    with exit_on_error():
        assets = asset_options(scales, asset_format, unused_masters, crf=False)
        options = OutputOptions(parse_parts(only), assets, mark_exports)
        job = Job(path, output / path.name, Settings(), options)
        refuse_collisions(map(job.path, options.parts), [path, result_path])
        stored = read_result(result_path)
        applied = apply_result(read_draft(path), stored, result_path)
        result, contents = encode_outputs(applied.outcome, options)
        for notice in save_applied(job, result, contents):
            tell(f"note: {notice}")
    _report(job.path(options.parts[0]), result, applied)


def _report(target: Path, result: "MergeResult", applied: "Applied") -> None:
    from ..batch.job import counted
    from ..result import Status

    for warning in result.warnings:
        tell(f"warning: {warning}")
    for entry in applied.refused:
        where = f'"{entry.name}" on "{result.boards[entry.board_index].name}"'
        tell(f"warning: {where} is not merged. {entry.obstacle and entry.obstacle.message}")
    counts = {
        "rejected": sum(entry.status is Status.REJECTED for entry in result.declined),
        "declined": sum(entry.status is Status.DECLINED for entry in result.declined),
        "untagged": len(applied.untagged),
    }
    figures = [
        f"{counted(result.layers_before, 'layer')} -> {result.layers_after}",
        counted(len(result.components), "component"),
        *(f"{count} {what}" for what, count in counts.items() if count),
    ]
    say(f"{target}: {', '.join(figures)}")
