"""Reads a zip of any size from a player's file, with only one of its members in memory at a time."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.errors import UserError
from game.store.storage import PlayerFile
from game.translation import _

MAX_MEMBERS = 20_000
_MAX_DIRECTORY = 6 << 20  # bytes at the zip's end that list its members
_MAX_LOCAL_HEADER = 30 + 2 * 65_535
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED  # Other methods cannot be unpacked a little at a time.


class _LoadedPart(io.RawIOBase):
    """Stands for the whole file, for `zipfile`, which cannot wait for a read. Only one part of it has data."""

    def __init__(self, size: int) -> None:
        self._size, self._position = size, 0
        self.start, self.data = 0, b""

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(offset + (0, self._position, self._size)[whence], 0)
        return self._position

    def read(self, size: int | None = -1) -> bytes:
        if (first := self._position - self.start) < 0:
            return b""
        chunk = self.data[first:] if size is None or size < 0 else self.data[first : first + size]
        self._position += len(chunk)
        return chunk


class ZipReader:
    def __init__(self, file: PlayerFile, part: _LoadedPart) -> None:
        self._file, self._part = file, part
        with _zip_errors():
            self._archive = zipfile.ZipFile(part)
        self.members = {member.filename.replace("\\", "/"): member for member in self._archive.infolist()}

    @classmethod
    async def open(cls, file: PlayerFile) -> "ZipReader":
        part = _LoadedPart(file.size)
        part.start = max(file.size - _MAX_DIRECTORY, 0)
        part.data = await file.read(part.start, _MAX_DIRECTORY)
        if part.data.count(b"PK\x01\x02") > MAX_MEMBERS:
            raise UserError(_("the zip holds over {count:,} files").format(count=MAX_MEMBERS))
        return cls(file, part)

    async def read(self, name: str, max_bytes: int) -> bytes:
        member = self.members[name]
        if member.file_size > max_bytes or member.compress_size > 2 * max_bytes:
            raise UserError(_("it is over {size:,} kB").format(size=max_bytes >> 10))
        if member.flag_bits & 1 or member.compress_type not in _METHODS:
            raise UserError(_("it has a password, or is not packed with Deflate, the usual way"))
        self._part.start = max(member.header_offset, 0)
        self._part.data = await self._file.read(self._part.start, member.compress_size + _MAX_LOCAL_HEADER)
        with _zip_errors(), self._archive.open(member) as unpacked:
            return unpacked.read(member.file_size)  # no more than it declares, even if that is false


class LooseFiles:
    """A zip that has been unpacked, as Safari does to each download."""

    def __init__(self, files: Sequence[PlayerFile]) -> None:
        self._files = {file.name.replace("\\", "/"): file for file in files}
        self.members = {name: zipfile.ZipInfo(name) for name in self._files}
        for name, member in self.members.items():
            member.file_size = self._files[name].size

    async def read(self, name: str, max_bytes: int) -> bytes:
        if (file := self._files[name]).size > max_bytes:
            raise UserError(_("it is over {size:,} kB").format(size=max_bytes >> 10))
        return await file.read(0, file.size)


Archive = ZipReader | LooseFiles


@contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        raise UserError(_("the zip is cut short or damaged: download or pack it again")) from None
