"""Reads and writes the parts of WebAssembly's binary format that interpreter_code.py changes."""

from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple

TYPES, IMPORTS, FUNCTIONS, EXPORTS, CODE = 1, 2, 3, 7, 10  # sections
FUNCTION, _TABLE, _MEMORY = range(3)  # kinds of import and export
_HEADER_BYTES = 8


class Import(NamedTuple):
    name: str
    kind: int


class Reader(BytesIO):
    def number(self) -> int:
        """Read an unsigned LEB128 number."""
        value = shift = 0
        while True:
            value |= ((byte := self.read(1)[0]) & 127) << shift
            shift += 7
            if byte < 128:
                return value

    def sized(self) -> bytes:
        return self.read(self.number())

    def skip_numbers(self, count: int) -> None:
        for _ in range(count):
            self.number()


def sections(module: bytes) -> list[tuple[int, bytes]]:
    reader, found = Reader(module[_HEADER_BYTES:]), []
    while kind := reader.read(1):
        found.append((kind[0], reader.sized()))
    return found


def with_sections(module: bytes, changed: Mapping[int, bytes]) -> bytes:
    parts = [bytes([kind]) + sized(changed.get(kind, data)) for kind, data in sections(module)]
    return module[:_HEADER_BYTES] + b"".join(parts)


def imports(module: bytes) -> list[Import]:
    reader, found = Reader(dict(sections(module)).get(IMPORTS, b"\0")), []
    for _ in range(reader.number()):
        _source, name, kind = reader.sized(), reader.sized(), reader.number()
        if kind in (_TABLE, _MEMORY):
            reader.skip_numbers(kind == _TABLE)  # its elements' type
            reader.skip_numbers(1 + reader.number() % 2)  # its least size, and perhaps its greatest
        else:
            reader.skip_numbers(1 if kind == FUNCTION else 2)
        found.append(Import(name.decode(), kind))
    return found


def number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def sized(data: bytes) -> bytes:
    return number(len(data)) + data


def vector(items: list[bytes]) -> bytes:
    return number(len(items)) + b"".join(items)
