"""`uilm merge`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from .console import exit_on_error, run_each, say, tell
from .options import DEFAULT_OUTPUT, MethodOption, OutputOption

if TYPE_CHECKING:
    from ..result import MergeResult


def merge(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Drafts, screenshots, or folders of them.")],
    output: OutputOption = DEFAULT_OUTPUT,
    method: MethodOption = None,
    layers: Annotated[Path | None, typer.Option(metavar="FILE", help="A JSON list of one screenshot's layers.")] = None,
    only: Annotated[str | None, typer.Option(metavar="LIST", help="Write just these: sketch, json.")] = None,
) -> None:
    """Merge the fragments of each icon, illustration and decorated background into one component."""
    from ..output.save import Part, output_paths, save
    from ..pipeline.inputs import find_inputs, refuse_collisions
    from ..pipeline.settings import Settings
    from ..pipeline.sources import SOURCE_SUFFIXES, is_draft, merge_source

    with exit_on_error():
        parts = [Part(name.strip()) for name in only.split(",")] if only else list(Part)
        found = find_inputs(inputs, SOURCE_SUFFIXES, skip=output)
        if layers and len(found) > 1:
            raise InputError("a layer list belongs to one screenshot", "Pass one input with --layers", layers)
        plans = {path: output_paths(output / relative, parts, is_draft=is_draft(path)) for path, relative in found}
        refuse_collisions((path for plan in plans.values() for path in plan.values()), filter(None, [*plans, layers]))
    settings = Settings(method) if method else Settings()
    run_each(plans, lambda path: _report(path, save(merge_source(path, settings, layers), plans[path])))


def _report(path: Path, result: "MergeResult") -> None:
    for warning in result.warnings:
        tell(f"warning: {path}: {warning}")
    causes = Counter(entry.obstacle.code for entry in result.declined if entry.obstacle)
    why = f" ({', '.join(f'{count} {code}' for code, count in causes.most_common())})" if causes else ""
    layers = f"{result.layers_before} layers -> {result.layers_after}"
    say(f"{path}: {layers}, {len(result.components)} components, {len(result.declined)} declined{why}")
