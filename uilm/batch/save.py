"""Writing a job's outputs over those of an earlier run, without losing anything that the user made or changed."""

import itertools
from pathlib import Path

from ..errors import OutputError
from ..files import write_outputs, writing
from ..output.contents import Contents, Part
from ..result import MergeResult
from .job import Job, summarise
from .receipt import Receipt, digest, is_whole, part_of, read_receipt, receipt_path, recipe_of


def save(job: Job, result: MergeResult, contents: Contents, *, force: bool = False) -> list[str]:
    """Write the files and their receipt together, and return a notice for each file that the user had changed.

    Such a file stays if the merge gives what it gave before, unless by `force`. Otherwise it moves to `NAME.kept/`.
    """
    receipt = read_receipt(job)
    written = receipt.files if receipt else {}
    digests = {key: digest(data) for key, data in contents.items()}
    copies: dict[Path, bytes] = {}
    fresh: dict[Path, bytes] = {}
    notices = []
    for key, data in contents.items():
        path = job.path(key)
        present = read_output(path)
        if present == data:
            continue
        if present and digest(present) != written.get(key):
            if not _wrote_before(job, part_of(key), receipt):
                remedy = "Move it away, or choose another folder with -o"
                raise OutputError("a file that `uilm merge` did not write is in the way", remedy, path)
            if written.get(key) == digests[key] and not force and is_whole(path):
                notices.append(f"{path} was changed since it was written, and stays as it is.")
                continue
            copy = place_to_keep(job, path, present)
            copies[copy] = present
            notices.append(f"{path} was changed since it was written, so that version is now {copy}.")
        fresh[path] = data

    left = {key: written[key] for key in written.keys() - contents.keys()}
    stale = {key: left.pop(key) for key in list(left) if part_of(key) is Part.ASSETS and Part.ASSETS in job.parts}
    recipe = recipe_of(job, result.source.sha256, result.source.layers_sha256)
    new_receipt = Receipt(recipe, left | digests, summarise(job, result))
    obsolete = [job.path(key) for key, sha256 in stale.items() if _is_as_written(job.path(key), sha256)]
    write_outputs(copies | fresh | {receipt_path(job): new_receipt.encode()}, obsolete=obsolete)
    if Part.ASSETS in job.parts:
        with writing(job.path(Part.ASSETS)):
            job.path(Part.ASSETS).mkdir(exist_ok=True)
    return notices


def read_output(path: Path) -> bytes | None:
    """Return what lies in an output's place, if anything does."""
    with writing(path):
        return path.read_bytes() if path.exists() else None


def _wrote_before(job: Job, part: Part, receipt: Receipt | None) -> bool:
    if receipt:
        return part in map(part_of, receipt.files)
    return is_whole(job.path(Part.JSON))  # outputs that were copied without the hidden folder


def place_to_keep(job: Job, path: Path, data: bytes) -> Path:
    """Return a name in `NAME.kept/` that is free, or holds this data already."""
    names = itertools.chain([path.name], (f"{path.stem}-{number}{path.suffix}" for number in itertools.count(2)))
    return next(place for name in names if read_output(place := job.path("kept") / name) in (None, data))


def _is_as_written(path: Path, sha256: str) -> bool:
    return path.is_file() and digest(read_output(path) or b"") == sha256
