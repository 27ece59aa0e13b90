"""Kiwi, the binary encoding inside a `.fig`. The schema comes with the data, so neither can be trusted."""

import struct
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...limits import DEEPEST_KIWI_NESTING, MOST_KIWI_VALUES

_ENUM, _STRUCT, _MESSAGE = range(3)
_BYTE = -2
_LONGEST_VARINT = 9  # bytes, of which the last has eight bits
_FLOAT, _BITS = struct.Struct("<f"), struct.Struct("<I")

Read = Callable[[], Any]


class KiwiError(ValueError):
    """The data does not follow its schema, or is past a limit."""


class Field(NamedTuple):
    name: str
    type: int  # a primitive if negative, or else the index of a definition
    is_array: bool
    tag: int  # in an enum, the value


class Definition(NamedTuple):
    name: str
    kind: int
    fields: list[Field]


def decode(schema: bytes, data: bytes, root: str, converters: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
    """Return the message of type `root`: records as dicts, enums as their names, and arrays of bytes as `bytes`.

    A record whose type is named in `converters` is replaced by what that function makes of it.
    """
    try:
        definitions = _Cursor(schema).definitions()
        names = [definition.name if definition.kind == _MESSAGE else None for definition in definitions]
        if root not in names:
            raise KiwiError(f"its schema has no {root}")
        return _Decoder(data, definitions, converters).readers[names.index(root)]()
    except (IndexError, struct.error) as error:
        raise KiwiError("its data ends too soon") from error


class _Cursor:
    __slots__ = ("at", "data", "values_left")

    def __init__(self, data: bytes) -> None:
        self.data, self.at, self.values_left = data, 0, MOST_KIWI_VALUES

    def spend(self, values: int) -> None:
        """Count what is built, since one byte can stand for many records."""
        self.values_left -= values
        if self.values_left < 0:
            raise KiwiError(f"it holds more than {MOST_KIWI_VALUES:,} values")

    def byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def flag(self) -> bool:
        self.at += 1
        return self.data[self.at - 1] != 0

    def unsigned(self) -> int:
        data, at = self.data, self.at
        number = data[at]
        if number < 128:
            self.at = at + 1
            return number
        number = shift = 0
        while data[at] > 127 and at - self.at < _LONGEST_VARINT - 1:
            number, shift, at = number | (data[at] & 127) << shift, shift + 7, at + 1
        self.at = at + 1
        return number | data[at] << shift

    def signed(self) -> int:
        number = self.unsigned()
        return ~(number >> 1) if number & 1 else number >> 1

    def real(self) -> float:
        if not self.data[self.at]:
            self.at += 1
            return 0.0
        [bits] = _BITS.unpack_from(self.data, self.at)
        self.at += 4
        return _FLOAT.unpack(_BITS.pack((bits << 23 | bits >> 9) & 0xFFFFFFFF))[0]

    def string(self) -> str:
        start, end = self.at, self.data.find(0, self.at)
        if end < 0:
            raise IndexError
        self.at = end + 1
        return self.data[start:end].decode(errors="replace")

    def length(self) -> int:
        length = self.unsigned()
        if length > len(self.data) - self.at:
            raise IndexError
        return length

    def blob(self) -> bytes:
        length = self.length()
        self.at += length
        return self.data[self.at - length : self.at]

    def definitions(self) -> list[Definition]:
        def field() -> Field:
            return Field(self.string(), self.signed(), bool(self.byte() & 1), self.unsigned())

        return [
            Definition(self.string(), self.byte(), [field() for _ in range(self.length())])
            for _ in range(self.length())
        ]


class _Decoder(_Cursor):
    __slots__ = ("depth", "readers")

    def __init__(self, data: bytes, definitions: list[Definition], converters: Mapping[str, Callable]) -> None:
        super().__init__(data)
        self.depth = 0
        primitives = self.flag, self.byte, self.signed, self.unsigned, self.real, self.string
        self.readers: dict[int, Read] = dict(zip(range(-1, -9, -1), (*primitives, *primitives[2:4]), strict=True))
        # Types refer to each other, so every reader exists before any learns its fields.
        tables: list[dict[int, tuple[str, Read]]] = [{} for _ in definitions]
        for index, (name, kind, fields) in enumerate(definitions):
            if kind not in (_ENUM, _STRUCT, _MESSAGE):
                raise KiwiError(f"its schema gives {name} an unknown kind")
            is_enum, is_tagged = kind == _ENUM, kind == _MESSAGE
            read = self._enum(fields) if is_enum else self._record(tables[index], is_tagged, converters.get(name))
            self.readers[index] = read
        for table, (_, kind, fields) in zip(tables, definitions, strict=True):
            for position, field in enumerate(fields if kind != _ENUM else ()):
                table[field.tag if kind == _MESSAGE else position] = field.name, self._field(field)

    def _enum(self, fields: list[Field]) -> Read:
        names, unsigned = {field.tag: field.name for field in fields}, self.unsigned
        return lambda: names.get(unsigned(), "")

    def _record(self, table: dict[int, tuple[str, Read]], is_tagged: bool, convert: Callable | None) -> Read:
        unsigned = self.unsigned

        def read_record() -> Any:
            self.depth += 1
            if self.depth > DEEPEST_KIWI_NESTING:
                raise KiwiError(f"its records are nested more than {DEEPEST_KIWI_NESTING} deep")
            record = {}
            if is_tagged:
                while tag := unsigned():
                    if tag not in table:
                        raise KiwiError("a record has a field that its schema lacks")
                    name, read = table[tag]
                    record[name] = read()
            else:
                for name, read in table.values():
                    record[name] = read()
            self.depth -= 1
            self.spend(len(record) + 1)
            return convert(record) if convert else record

        return read_record

    def _field(self, field: Field) -> Read:
        if field.type not in self.readers:
            raise KiwiError(f"its schema gives {field.name} an unknown type")
        read = self.readers[field.type]
        if not field.is_array:
            return read
        if field.type == _BYTE:
            return self.blob

        def read_array() -> list[Any]:
            length = self.length()
            self.spend(length)
            return [read() for _ in range(length)]

        return read_array
