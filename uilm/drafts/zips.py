"""The zip around a design file."""

import io
import zipfile
import zlib
from collections.abc import KeysView

from ..errors import InputError
from ..files import StrPath
from ..limits import LARGEST_MEMBER, LARGEST_UNPACKED, in_bytes

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Zip:
    """A zip held in memory. Member names are only ever looked up in it, never on disk."""

    def __init__(self, data: bytes, path: StrPath, remedy: str) -> None:
        self.data, self.path, self._remedy = data, path, remedy
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise InputError("the zip archive is cut short or damaged", remedy, path) from error
        self._check_members()
        self._members = {member.filename: member for member in self._zip.infolist()}

    @property
    def names(self) -> KeysView[str]:
        return self._members.keys()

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
        # Design tools write no other kind, and `zipfile` unpacks the others without heeding their stated size.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise InputError("it is packed in a way that design tools cannot open", self._remedy, self.path)

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise InputError(f"{name} is missing from the archive", self._remedy, self.path)
        try:
            with self._zip.open(self._members[name]) as member:  # asked for all, it would unpack more than is stated
                return member.read(self._members[name].file_size + 1)
        except _DAMAGE as error:
            raise InputError(f"{name} cannot be unpacked ({error})", self._remedy, self.path) from error
