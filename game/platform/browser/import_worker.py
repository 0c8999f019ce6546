"""Imports a model in a web worker, which the page then discards to free its memory.

The browser runs the codecs, and decodes WebP, which its build of pygame lacks, and large images.
web/page/models/import-worker.mjs provides the module `page`.
"""

import weakref
from gettext import GNUTranslations
from io import BytesIO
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
from game.translation import _, use_catalogue


class BrowserInstance:
    def __init__(self, name: str) -> None:
        if not (instance := page.instantiate(name)):
            raise UserError(
                _("the importer's part for it could not be downloaded. Check your connection, and try again")
            )
        self._instance = instance
        weakref.finalize(self, instance.release)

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

    def __init__(self, catalogue: JsBuffer | None) -> None:
        if catalogue:
            use_catalogue(GNUTranslations(BytesIO(catalogue.to_bytes())))

    def read(self, name: str, progress: OnProgress) -> bool | str:
        """Return whether any of the `images` is large."""
        try:
            self._importer = ModelImporter(Path(name), progress)
        except UserError as error:
            return str(error)
        sizes = self._importer.images()
        self._for_browser = {image: size for image, size in sizes.items() if image.kind == "webp" or image.is_large()}
        return any(image.is_large() for image in self._for_browser)

    def images(self) -> JsBuffer:
        """The images for the browser to decode, each with its kind, and the width and height that it is needed at."""
        return to_js([[image.data, image.kind, *size] for image, size in self._for_browser.items()])

    def finish(self, decoded: list[JsBuffer]) -> JsBuffer | str:
        """`decoded` has the pixels of each of those images, or nothing. Return the packed model."""
        by_image = dict(zip(self._for_browser, decoded, strict=True))

        def decode(image: EncodedImage) -> pygame.Surface:
            if image not in by_image:
                return images.decode(image)
            if not (pixels := by_image[image]):
                raise UnreadableImage
            return pygame.image.frombytes(pixels.data.to_bytes(), (pixels.width, pixels.height), "RGBA")

        try:
            return to_js(pack(self._importer.finish(decode)))
        except UserError as error:
            return str(error)


codec.instantiate = BrowserInstance
