"""The zip around a Sketch document."""

import copy
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping

from ...errors import InputError
from ...files import StrPath
from ...limits import LARGEST_MEMBER, LARGEST_UNPACKED, MOST_LAYERS, in_bytes
from ..document.bounds import crowded_board, nested_too_deep
from .records import Record, is_frame

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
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
        self._check_members()
        self.names = frozenset(self._zip.namelist())
        if "document.json" not in self.names:
            raise InputError("this zip holds no Sketch document", "Pass a .sketch file as Sketch saves it", path)

    def _check_members(self) -> None:
        members = self._zip.infolist()
        sizes = [member.file_size for member in members]
        records = sum(member.file_size for member in members if member.filename.endswith(".json"))
        for what, size, limit in (
            ("its JSON", records, LARGEST_MEMBER),
            ("one of its members", max(sizes, default=0), LARGEST_MEMBER),
            ("it", sum(sizes), LARGEST_UNPACKED),
        ):
            if size > limit:
                raise InputError(f"{what} unpacks to over {in_bytes(limit)}", "Split it into smaller files", self.path)
        # Sketch writes no other kind, and `zipfile` unpacks the others without heeding their stated size.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise InputError("it is packed in a way that Sketch cannot open", SAVE_AGAIN, self.path)

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise InputError(f"{name} is missing from the archive", SAVE_AGAIN, self.path)
        try:
            with self._zip.open(name) as member:  # asked for all, it would unpack more than the stated size
                return member.read(self._zip.getinfo(name).file_size + 1)
        except _DAMAGE as error:
            raise InputError(f"{name} cannot be unpacked ({error})", SAVE_AGAIN, self.path) from error

    def record(self, name: str) -> Record:
        data = self.read(name)
        watch = _board_watch(self.path) if data.count(b'"frame"') > MOST_LAYERS else None
        try:
            record = json.loads(data, object_hook=watch)
        except RecursionError as error:
            raise nested_too_deep(self.path) from error
        except ValueError as error:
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


def _board_watch(path: StrPath) -> Callable[[Record], Record]:
    """Return a hook that stops the parser on a board of too many layers, without waiting for the rest of them."""
    layers = 0

    def watch(record: Record) -> Record:
        nonlocal layers
        if "frame" in record:
            layers = 0 if is_frame(record) else layers + 1  # a board ends after its layers
            if layers > MOST_LAYERS:
                raise crowded_board(path)
        return record

    return watch


def _encode(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":"), check_circular=False).encode()
