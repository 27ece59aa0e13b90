"""Merging as one call."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from .batch.job import Job, make
from .batch.plan import plan_jobs
from .batch.reviews import read_decisions
from .batch.save import save
from .errors import InputError
from .files import StrPath
from .methods import Method
from .output.assets.options import AssetFormat, AssetOptions, parse_scales
from .output.contents import OutputOptions, Part, parse_parts
from .pipeline.inputs import is_folder
from .pipeline.settings import settings_for
from .result import MergeResult


def merge(
    source: StrPath,
    output: StrPath | None = None,
    *,
    method: Method | str | None = None,
    weights: StrPath | None = None,
    device: str = "cpu",
    min_score: float | None = None,
    density: float | None = None,
    ocr: bool = False,
    pages: Iterable[str] | str = (),
    boards: Iterable[str] | str = (),
    layers: StrPath | None = None,
    decisions: StrPath | None = None,
    only: Iterable[Part | str] | str = tuple(Part),
    scales: Iterable[float] | float | str = (2,),
    asset_format: AssetFormat | str = AssetFormat.AUTO,
    unused_masters: bool = False,
    crf: bool = False,
    mark_exports: bool = False,
) -> MergeResult:
    """Find the components of a draft or a screenshot, and write what `uilm merge` would into the folder `output`.

    Without `output` nothing is written, and the result lists no assets. The keywords are the command's options:
    `pages` and `boards` choose among a draft's boards, and `layers` names a JSON list of a screenshot's layers.
    `decisions` names a reviewed result to carry over; those that no longer fit are the result's `unfit`.
    Raises `UilmError` for a bad input, or an output that cannot be written.
    """
    if not isinstance(source, str | PathLike):
        cause = f"merging takes the path of a file, not a {type(source).__name__}"
        raise InputError(cause, "Save it first, or pass pixels to `uilm.detect`")
    source, layer_list = Path(source), Path(layers) if layers else None
    if is_folder(source):
        raise InputError(
            "this is a folder", "Pass each of its files, or the folder to the `uilm merge` command", source
        )
    settings = settings_for(method, weights, device, min_score, pages, boards, density=density, ocr=ocr)
    assets = AssetOptions(parse_scales(scales), asset_format, unused_masters, crf)
    options = OutputOptions(parse_parts(only), assets, mark_exports)
    review = Path(decisions) if decisions else None
    if output is None:
        job = Job(source, source, settings, OutputOptions(parts=()), layer_list, alone=True)
        return make(replace(job, decisions=read_decisions(review) if review else None)).result
    [job] = plan_jobs([source], Path(output), settings, options, layer_list, decisions=review)
    result, contents = make(job)
    _, notices = save(job, result, contents or {})
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return result
