"""The application's Platform in the page."""

from __future__ import annotations

import sys
from binascii import a2b_base64
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

import msgspec
import numpy as np
import page
from numpy.typing import NDArray
from pyodide.ffi import JsException, create_proxy, to_js

from game.app.platform import Environment, RoomLink, RoomListener
from game.errors import UserError
from game.platform.browser.audio import BrowserAudio
from game.platform.browser.files import BrowserFile, Download, written_out
from game.platform.browser.promises import Rejection, settled
from game.platform.browser.storage import BrowserStorage
from game.store.storage import PlayerFile
from game.translation import _
from game.ui.activity_messages import Sound

if TYPE_CHECKING:
    from game.coding.bot_program import Sandbox


class BrowserPlatform:
    def __init__(self) -> None:
        self.environment = msgspec.json.decode(page.environmentJson, type=Environment)
        self.storage, self.audio = BrowserStorage(), BrowserAudio()

    async def ask_to_persist(self) -> bool:
        with suppress(Rejection):
            return bool(await settled(page.storage.askToPersist))
        return False

    def tab_value(self, key: str) -> str:
        with suppress(JsException):  # The storage is blocked.
            return str(page.storage.tabValue(key))
        return ""

    def set_tab_value(self, key: str, value: str) -> None:
        with suppress(JsException):
            page.storage.setTabValue(key, value)

    def capture_input(self) -> None:
        page.captureInput()

    def release_input(self) -> None:
        page.releaseInput()

    def play_sound(self, sound: Sound) -> None:
        self.audio.play(sound)

    def vibrate(self, milliseconds: int) -> None:
        page.vibrate(milliseconds)

    def toggle_full_screen(self) -> None:
        page.toggleFullScreen()

    def install(self) -> None:
        page.install()

    def reload(self) -> None:
        page.reload()

    async def load_language(self, code: str) -> tuple[bytes, bytes, bytes]:
        try:
            catalogue, facts, font = await settled(page.loadLanguage, code)
        except Rejection as error:
            raise UserError(str(error)) from None
        return catalogue.to_bytes(), facts.to_bytes(), font.to_bytes()

    def encode_picture(self, pixels: NDArray[np.uint8]) -> bytes:
        return str(page.encodePicture(to_js(pixels.tobytes()), pixels.shape[1], pixels.shape[0])).encode()

    def picture_url(self, encoded: bytes) -> str:
        with suppress(ValueError):  # What was cached is damaged.
            return str(page.pictureUrl(to_js(a2b_base64(encoded.partition(b",")[2]))))
        return ""

    def start_filming(self) -> None:
        try:
            page.startFilming()
        except JsException as error:
            raise UserError(_("This browser cannot record a video: {cause}").format(cause=error)) from None

    def stop_filming(self) -> None:
        page.stopFilming()

    def copy_text(self, text: str) -> bool:
        return bool(page.copyText(text))

    def share(self, text: str, url: str) -> None:
        page.share(text, url)

    def pick_files(self) -> None:
        page.pickFiles()

    def take_files(self) -> Sequence[PlayerFile]:
        return [BrowserFile(handle) for handle in page.takeFiles()]

    async def folder_of(self, files: Sequence[PlayerFile], max_bytes: int) -> AbstractContextManager[Sequence[Path]]:
        return written_out([(file.name, await file.read(0, max_bytes)) for file in files])

    def new_file(self, name: str, replaces: PlayerFile | None = None) -> Download:
        return Download(name)

    async def import_model(self, files: Sequence[PlayerFile], on_progress: Callable[[float, str], None]) -> bytes:
        handles, callback = [cast(BrowserFile, file).handle for file in files], create_proxy(on_progress)
        try:
            packed: bytes = (await settled(page.importModel, page.archive, to_js(handles), callback)).to_bytes()
        except Rejection as error:
            raise UserError(str(error)) from None
        finally:
            callback.destroy()
        return packed

    def cancel_import(self) -> None:
        page.cancelImport()

    async def load_lab(self) -> Callable[[], Sandbox]:
        try:
            lab = await settled(page.loadLab)
        except Rejection as error:
            raise UserError(str(error)) from None
        sys.path_importer_cache.clear()  # `importlib.invalidate_caches` needs a module that the site leaves out.
        from game.platform.browser.sandbox import PageSandbox  # It has only just come.

        return partial(PageSandbox, lab)

    async def list_rooms(self) -> bytes:
        try:
            return str(await settled(page.listRooms)).encode()
        except Rejection as error:
            raise UserError(str(error)) from None

    def link_to_room(self, code: str, is_new: bool, listener: RoomListener) -> RoomLink:
        from game.platform.browser import room_links  # It needs the net package.

        return (
            room_links.ServerLink()
            if self.environment.server_url
            else room_links.PeerLink(self, code, is_new, listener)
        )
