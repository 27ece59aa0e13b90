"""Reading and writing whole files, with errors that name the remedy."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from .errors import InputError, OutputError

StrPath = str | os.PathLike[str]


def read_input(path: StrPath) -> bytes:
    """Return the bytes of an input file, refusing the stand-ins that are met in place of any kind of file."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", "Check the path and its permissions", path) from error
    if not data:
        raise InputError("the file is empty", "Save or download it again", path)
    if data.startswith(b"version https://git-lfs"):
        raise InputError("this is a Git LFS pointer, not the file itself", "Run `git lfs pull`", path)
    return data


def write_outputs(contents: dict[Path, bytes]) -> None:
    """Write files atomically. None takes its name until all of them are on disk."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            staged[path] = path.with_name(f".uilm-{uuid.uuid4().hex}.tmp")
            with staged[path].open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        remedy = "Free some space or choose another folder with -o"
        raise OutputError(f"cannot be written ({error.strerror})", remedy, path) from error
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()
