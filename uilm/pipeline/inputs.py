"""Which files a call names, and whether their outputs can be written side by side."""

import os
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, OutputError


class Input(NamedTuple):
    path: Path
    relative: Path  # to the folder that was named; outputs mirror it


def find_inputs(paths: Iterable[Path], suffixes: Collection[str], *, skip: Path | None = None) -> list[Input]:
    """List named files as they are, and the files with these lower-case suffixes below named folders.

    Hidden files and the output folder `skip` are passed over, so that a rerun does not take results as inputs.
    """
    found: dict[str, Input] = {}
    for path in paths:
        inputs = _below(path, suffixes, skip) if path.is_dir() else [Input(path, Path(path.name))]
        if not inputs:
            raise InputError(
                "this folder holds nothing to read", f"Put {', '.join(sorted(suffixes))} files in it", path
            )
        for entry in inputs:
            found.setdefault(os.path.normpath(entry.path.absolute()), entry)
    return list(found.values())


def _below(folder: Path, suffixes: Collection[str], skip: Path | None) -> list[Input]:
    inputs, skipped = [], skip and skip.resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if _is_users(name) and Path(parent, name).resolve() != skipped]
        files = (Path(parent, name) for name in names if _is_users(name))
        inputs += [Input(file, file.relative_to(folder)) for file in files if file.suffix.lower() in suffixes]
    return sorted(inputs)


def _is_users(name: str) -> bool:
    return not name.startswith((".", "__MACOSX")) and not name.endswith(".assets")


def refuse_collisions(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raise `OutputError` if an output is an input, or shares its name with another on any OS."""
    taken = dict.fromkeys(map(_place, inputs), "would overwrite an input")
    for output in outputs:
        place = _place(output)
        if place in taken:
            raise OutputError(
                f"this output {taken[place]}", "Choose another folder with -o, or rename an input", output
            )
        taken[place] = "would be written for two inputs"


def _place(path: Path) -> str:
    return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()
