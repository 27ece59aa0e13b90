"""The zip around a Sketch document."""

import copy
import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Mapping

from ..errors import InputError
from ..files import StrPath
from .records import Record

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
LARGEST_UNPACKED = 4 << 30
SAVE_AGAIN = "Save it again from Sketch, or fetch a whole copy"


class Archive:
    """A Sketch file held in memory. Member names are only ever looked up in it, never on disk."""

    def __init__(self, data: bytes, path: StrPath) -> None:
        self.data, self.path = data, path
        if data.startswith(b"SQLite format 3"):
            remedy = "Open and save it in Sketch 43 or later"
            raise InputError("this is the SQLite format that Sketch used before version 43", remedy, path)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            cause = "the zip archive is cut short or damaged" if data.startswith(b"PK") else "this is not a Sketch file"
            raise InputError(cause, SAVE_AGAIN, path) from error
        if sum(member.file_size for member in self._zip.infolist()) > LARGEST_UNPACKED:
            raise InputError(f"it unpacks to over {LARGEST_UNPACKED >> 30} GB", "Split it into smaller files", path)
        self.names = frozenset(self._zip.namelist())
        if "document.json" not in self.names:
            raise InputError("this zip holds no Sketch document", "Pass a .sketch file as Sketch saves it", path)

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise InputError(f"{name} is missing from the archive", SAVE_AGAIN, self.path)
        try:
            return self._zip.read(name)
        except _DAMAGE as error:
            raise InputError(f"{name} cannot be unpacked ({error})", SAVE_AGAIN, self.path) from error

    def record(self, name: str) -> Record:
        try:
            record = json.loads(self.read(name))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} is not valid JSON ({error})", SAVE_AGAIN, self.path) from error
        if not isinstance(record, dict):
            raise InputError(f"{name} is not a Sketch record", SAVE_AGAIN, self.path)
        return record

    def with_records(self, records: Mapping[str, Record]) -> bytes:
        """Return the file with these members replaced. The others keep their bytes, order and dates."""
        if not records:
            return self.data
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as target:
            target.comment = self._zip.comment
            for name in dict.fromkeys(self._zip.namelist()):
                data = _encode(records[name]) if name in records else self.read(name)
                target.writestr(copy.copy(self._zip.getinfo(name)), data)
        return buffer.getvalue()


def _encode(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":"), check_circular=False).encode()
