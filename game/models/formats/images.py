"""Identifies an image from its header, before any memory is spent on it, and decodes it."""

import struct
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pygame

from game.errors import UserError
from game.models.formats.raw_model import Image
from game.translation import N_, _

MAX_SIDE = 8192  # and half of that for an image that is not simple
_MAX_SEGMENTS = 10_000  # JPEG segments to scan for the frame header


class UnreadableImage(Exception):
    """The import goes on without it, and gives this warning."""

    warning = N_("the texture {name} is cut short or damaged")


class _Missing(UnreadableImage):
    warning = N_("the texture {name} is missing: give it together with the model")


class _Ktx2(UnreadableImage):
    warning = N_("the texture {name} is KTX2, which cannot be read: export the model with PNG, JPEG or WebP textures")


class _UnknownFormat(UnreadableImage):
    warning = N_(
        "the texture {name} is in a format that cannot be read: export the model with PNG, JPEG or WebP textures"
    )


class EncodedImage(NamedTuple):
    kind: str  # its usual suffix
    width: int
    height: int
    is_simple: bool  # Its decoder goes row by row, and keeps no second copy of the whole.
    data: bytes

    def max_side(self) -> int:
        return MAX_SIDE if self.is_simple else MAX_SIDE // 2

    def is_large(self) -> bool:
        """Whether pygame would need more memory to decode it than a page can spare."""
        return self.width * self.height > (self.max_side() // 2) ** 2


def identify(image: Image) -> EncodedImage:
    if (data := image.read()) is None:
        raise _Missing
    try:
        encoded = EncodedImage(*_read_header(data), data)
    except struct.error:
        raise UnreadableImage from None
    if max(encoded.width, encoded.height) > encoded.max_side():
        message = _("the texture {name:.120} is {width} x {height}: export it at {limit} pixels or fewer")
        raise UserError(
            message.format(name=image.name, width=encoded.width, height=encoded.height, limit=encoded.max_side())
        )
    return encoded


def decode(image: EncodedImage) -> pygame.Surface:
    with TemporaryDirectory() as folder:  # In the browser, pygame can only load from a path.
        (path := Path(folder, f"picture.{image.kind}")).write_bytes(image.data)
        try:
            return pygame.image.load(path)
        except pygame.error:
            raise UnreadableImage from None


def _read_header(data: bytes) -> tuple[str, int, int, bool]:
    if data.startswith(b"\x89PNG"):
        width, height, bits, is_interlaced = struct.unpack_from(">IIB3x?", data, 16)
        return "png", width, height, bits <= 8 and not is_interlaced
    if data.startswith(b"BM"):
        width, height = struct.unpack_from("<ii", data, 18)
        return "bmp", abs(width), abs(height), False
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "webp", *_webp_size(data), data[12:16] == b"VP8 "  # lossy, with no alpha
    if data.startswith(b"\xff\xd8"):
        offset = 2
        for _segment in range(_MAX_SEGMENTS):
            marker, size = struct.unpack_from(">xBH", data, offset)
            if marker in (0xC0, 0xC1, 0xC2):  # the start of the frame
                height, width = struct.unpack_from(">HH", data, offset + 5)
                return "jpg", width, height, marker != 0xC2  # which is progressive
            offset += 1 if marker == 0xFF else 2 + size
    raise _Ktx2 if data.startswith(b"\xabKTX") else _UnknownFormat


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[12:16] == b"VP8X":  # extended
        width, height = struct.unpack_from("3s3s", data, 24)
        return int.from_bytes(width, "little") + 1, int.from_bytes(height, "little") + 1
    if data[12:16] == b"VP8L":  # lossless
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF
