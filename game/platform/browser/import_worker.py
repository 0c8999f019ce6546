"""Imports a model in a web worker, which the page then discards to free its memory.

The browser runs the codecs, and decodes WebP, which its build of pygame lacks. web/page/models/import-worker.mjs
provides the module `page`.
"""

from pathlib import Path

import page
import pygame
from pyodide.ffi import JsBuffer, JsException, to_js

from game.errors import UserError
from game.models.codecs import codec
from game.models.formats import images
from game.models.formats.images import EncodedImage, UnreadableImage
from game.models.importer import ModelImporter, OnProgress
from game.models.stored_model import pack


class BrowserInstance:
    def __init__(self, name: str) -> None:
        if not (instance := page.instantiate(name)):
            raise UserError("the importer's part for it could not be downloaded. Check your connection, and try again")
        self._instance = instance

    def call(self, function: str, *arguments: float) -> int:
        try:
            result: int = self._instance.run(function, *arguments)
        except JsException:
            raise codec.CodecFailure from None
        return result

    def reserve(self, size: int) -> None:
        try:
            self._instance.reserve(size)
        except JsException:
            raise codec.OutOfMemory from None

    def read(self, address: int, size: int) -> bytearray:
        self._instance.view(address, size).assign_to(data := bytearray(size))
        return data

    def write(self, address: int, data: memoryview) -> None:
        self._instance.view(address, len(data)).assign(data)


class PageImport:
    """Each step returns an error message if it fails."""

    def read(self, name: str, progress: OnProgress) -> JsBuffer | str:
        """Return the WebP images to decode, each with the longest side that it needs."""
        try:
            self._importer = ModelImporter(Path(name), progress)
        except UserError as error:
            return str(error)
        self._webp = {image: side for image, side in self._importer.textures.images().items() if image.kind == "webp"}
        return to_js([[image.data, side] for image, side in self._webp.items()])

    def finish(self, decoded: list[JsBuffer]) -> JsBuffer | str:
        """`decoded` has an ImageData for each of those images, or nothing. Return the packed model."""
        by_image = dict(zip(self._webp, decoded, strict=True))

        def decode(image: EncodedImage) -> pygame.Surface:
            if image not in by_image:
                return images.decode(image)
            if not (pixels := by_image[image]):
                raise UnreadableImage("is cut short or damaged")
            return pygame.image.frombytes(pixels.data.to_bytes(), (pixels.width, pixels.height), "RGBA")

        try:
            return to_js(pack(self._importer.finish(decode)))
        except UserError as error:
            return str(error)


codec.instantiate = BrowserInstance
