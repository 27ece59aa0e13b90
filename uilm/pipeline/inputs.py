"""Which files a call names, and whether their outputs can be written side by side."""

import os
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, OutputError
from ..files import refuse_file_as_folder
from ..unzipped import is_unzipped_draft

_OUTPUT_FOLDERS = (".assets", ".kept")
_REMEDY = "Choose another folder with -o, or rename an input"


class Input(NamedTuple):
    path: Path
    relative: Path  # to the folder that was named; outputs mirror it


def find_inputs(paths: Iterable[Path], suffixes: Collection[str], *, skip: Path | None = None) -> list[Input]:
    """List named files as they are, and the files with these lower-case suffixes below named folders.

    Hidden files, exported assets and the output folder `skip` are passed over, so that a rerun does not take results
    as inputs. A folder that cannot be listed counts as an input, and so gets its error in its turn.
    """
    found: dict[str, Input] = {}
    for path in paths:
        inputs = (
            _below(path, suffixes, skip) if is_folder(path) else [Input(path, Path(path.name or path.resolve().name))]
        )
        if not inputs:
            remedy = f"Put {', '.join(sorted(suffixes))} files in it"
            raise InputError("this folder holds nothing to read", remedy, path)
        for entry in inputs:
            found.setdefault(os.path.normpath(entry.path.absolute()), entry)
    return list(found.values())


def is_folder(path: Path) -> bool:
    """Tell a folder of inputs. Says no for a path that may not be looked at, since reading it names the cause."""
    try:
        return path.is_dir() and not is_unzipped_draft(path)
    except OSError:
        return False


def _below(folder: Path, suffixes: Collection[str], skip: Path | None) -> list[Input]:
    files: list[Path] = []
    skipped = skip and os.path.realpath(skip)
    for parent, folders, names in os.walk(folder, onerror=lambda error: files.append(Path(error.filename))):
        outputs = {Path(name).stem + suffix for name in names for suffix in _OUTPUT_FOLDERS}
        folders[:] = [
            name
            for name in folders
            if _is_shown(name) and name not in outputs and os.path.realpath(Path(parent, name)) != skipped
        ]
        unzipped = [name for name in folders if is_unzipped_draft(Path(parent, name))]
        folders[:] = [name for name in folders if name not in unzipped]  # their previews and bitmaps are no screenshots
        files.extend(Path(parent, name) for name in unzipped if ".sketch" in suffixes)
        files.extend(Path(parent, name) for name in filter(_is_shown, names) if Path(name).suffix.lower() in suffixes)
    if files == [folder]:
        raise InputError("this folder cannot be read", "Check its permissions", folder)
    return [Input(file, file.relative_to(folder)) for file in sorted(files)]


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "__MACOSX"))


def refuse_collisions(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raise `OutputError` if an output is or holds an input or another output, on any OS."""
    taken: dict[Path, Path] = {}
    for output in outputs:
        refuse_file_as_folder(output)
        place = place_of(output)
        if place in taken:
            raise OutputError("this output would be written for two inputs", _REMEDY, output)
        taken[place] = output
    for place in map(place_of, inputs):
        for holder in taken.keys() & {place, *place.parents}:
            raise OutputError("this output would overwrite an input", _REMEDY, taken[holder])
    for place in taken:
        for holder in taken.keys() & place.parents:
            raise OutputError("this output would also be the folder of another", _REMEDY, taken[holder])


def place_of(path: Path) -> Path:
    """Return a key that two paths share if they name one file on any OS."""
    return Path(unicodedata.normalize("NFC", os.path.realpath(path)).casefold())
