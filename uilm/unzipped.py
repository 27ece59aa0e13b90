"""A Sketch file that was unpacked to a folder, as some teams keep them under version control."""

import io
import os
import zipfile
from pathlib import Path

from .errors import InputError
from .limits import LARGEST_FILE, in_bytes

_MEMBERS = (
    "document.json",
    "meta.json",
    "user.json",
    "pages",
    "images",
    "fonts",
    "previews",
    "text-previews",
    "workspace",
)


def is_unzipped_draft(path: Path) -> bool:
    return all(os.path.lexists(path / name) for name in ("document.json", "pages"))


def zipped_again(folder: Path) -> bytes:
    """Return the file, with the same bytes for the same contents. Links, and whatever else lies there, stay out."""
    roots = [folder / name for name in _MEMBERS if not (folder / name).is_symlink()]
    found = roots + [Path(parent, name) for root in roots for parent, _, names in os.walk(root) for name in names]
    files = [file for file in found if file.is_file() and not file.is_symlink() and not file.name.startswith(".")]
    if sum(file.stat().st_size for file in files) > LARGEST_FILE:
        raise InputError(f"the folder holds more than {in_bytes(LARGEST_FILE)}", "Split it into smaller files", folder)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(file.relative_to(folder).as_posix() for file in files):
            packing = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), (folder / name).read_bytes(), packing)
    return buffer.getvalue()
