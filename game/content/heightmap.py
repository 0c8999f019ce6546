"""Reads terrain heights from a greyscale PNG."""

import struct
from pathlib import Path

import pygame

from game.content.level import MAX_SAMPLES
from game.errors import UserError
from game.translation import _

_PNG = struct.Struct(">8s8xII")  # the signature, then the width and height in the first chunk


def is_image(path: Path) -> bool:
    """Whether the file name is that of an image. `read_heights` refuses any image that is not a PNG."""
    return path.suffix.lower() in (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".webp")


def read_heights(path: Path, black: float, white: float) -> tuple[tuple[float, ...], ...]:
    """The top row of the image is the -z edge. A coloured pixel counts as the mean of its channels."""
    label = f"terrain, image: {path.name}"
    try:
        with path.open("rb") as file:
            signature, width, height = _PNG.unpack(file.read(_PNG.size).ljust(_PNG.size))
        if signature != b"\x89PNG\r\n\x1a\n":
            raise UserError(_("{file} is not a PNG").format(file=label))
        if not (2 <= width <= MAX_SAMPLES and 2 <= height <= MAX_SAMPLES):  # checked before decoding
            message = _("{file} is {width} x {height} pixels, and each side must be 2 to {most}")
            raise UserError(message.format(file=label, width=width, height=height, most=MAX_SAMPLES))
        pixels = pygame.surfarray.array3d(pygame.image.load(path))
    except OSError as error:
        raise UserError(f"{label}: {error.strerror}") from None
    except (pygame.error, ValueError):
        raise UserError(_("{file} is damaged or cut short").format(file=label)) from None
    heights = black + pixels.sum(axis=2).T / (3 * 255) * (white - black)
    return tuple(map(tuple, heights.tolist()))
