"""Merging as one call."""

from collections.abc import Iterable
from pathlib import Path

from .files import StrPath
from .methods import DEFAULT_METHOD, Method
from .output.save import Part, output_paths, save
from .pipeline.inputs import refuse_collisions
from .pipeline.settings import Settings
from .pipeline.sources import is_draft, merge_source
from .result import MergeResult


def merge(
    source: StrPath,
    output: StrPath | None = None,
    *,
    method: Method | str = DEFAULT_METHOD,
    layers: StrPath | None = None,
    only: Iterable[Part | str] = tuple(Part),
) -> MergeResult:
    """Find the components of a draft or a screenshot, and write what `uilm merge` would into the folder `output`.

    Without `output` nothing is written. `layers` names a JSON list of a screenshot's layers.
    Raises `UilmError` for a bad input, or an output that cannot be written.
    """
    source, layer_list = Path(source), Path(layers) if layers else None
    paths = {}
    if output is not None:
        paths = output_paths(Path(output, source.name), [Part(part) for part in only], is_draft=is_draft(source))
        refuse_collisions(paths.values(), filter(None, (source, layer_list)))
    return save(merge_source(source, Settings(Method(method)), layer_list), paths)
