"""The application's Platform on the desktop. The window is for debugging, so it has no pictures, videos or peers."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from threading import Thread
from typing import NoReturn

import numpy as np
import pygame
from numpy.typing import NDArray

from game import tasks
from game.app.actions import Action, InputCaptured, OpenFiles
from game.app.platform import Environment, RoomListener
from game.errors import UserError
from game.models.importer import import_model, is_model
from game.models.stored_model import pack
from game.platform.desktop.audio import play_sound
from game.platform.desktop.files import DiskFile, DiskWriter, files_at, pick_file
from game.platform.desktop.websocket import ServerLink
from game.platform.desktop.window import Window
from game.store.storage import PlayerFile, Storage
from game.translation import _
from game.ui.activity_messages import Sound


class DesktopPlatform:
    def __init__(self, environment: Environment, storage: Storage) -> None:
        self.environment, self.storage = environment, storage
        self.window: Window | None = None  # It opens once the command's arguments have been found good.
        self._actions: list[Action] = []
        self._files: list[Sequence[PlayerFile]] = []
        self._tab_values: dict[str, str] = {}
        self._import: tuple[Future[bytes], tasks.Future[bytes]] | None = None  # the thread's result, and the game's

    def take_actions(self) -> list[Action]:
        """Call this each frame. It also hands over a model that has been imported."""
        if self._import and self._import[0].done():
            (outcome, awaited), self._import = self._import, None
            try:
                packed = outcome.result()
            except UserError as error:
                awaited.set_exception(error)
            else:
                awaited.set_result(packed)
        actions, self._actions = self._actions, []
        return actions

    def open_paths(self, paths: list[Path]) -> None:
        self._files.append(files_at(paths))
        self._actions.append(OpenFiles())

    async def ask_to_persist(self) -> bool:
        return True

    def tab_value(self, key: str) -> str:
        return self._tab_values.get(key, "")

    def set_tab_value(self, key: str, value: str) -> None:
        self._tab_values[key] = value

    def capture_input(self) -> None:
        """The mouse is not taken from another program, nor before the player has first clicked."""
        if self.window and self.window.has_been_used:
            self.window.lock(True)
            self._actions.append(InputCaptured())

    def release_input(self) -> None:
        if self.window:
            self.window.lock(False)

    def play_sound(self, sound: Sound) -> None:
        play_sound(sound)

    def vibrate(self, milliseconds: int) -> None:
        pass

    def toggle_full_screen(self) -> None:
        pygame.display.toggle_fullscreen()

    def install(self) -> None:
        raise UserError(_("Only the page can do that."))

    reload = install

    async def load_language(self, code: str) -> NoReturn:
        raise UserError(_("Only the page can do that."))

    def encode_picture(self, pixels: NDArray[np.uint8]) -> bytes:
        return b""

    def picture_url(self, encoded: bytes) -> str:
        return ""

    def start_filming(self) -> None:
        raise UserError(_("Only the page can save a video."))

    def stop_filming(self) -> None:
        pass

    def copy_text(self, text: str) -> bool:
        print(text, flush=True)
        pygame.scrap.put_text(text)
        return True

    def share(self, text: str, url: str) -> None:
        self.copy_text(url)

    def pick_files(self) -> None:
        if path := pick_file():
            self.open_paths([path])

    def take_files(self) -> Sequence[PlayerFile]:
        return self._files.pop(0)

    async def folder_of(self, files: Sequence[PlayerFile], max_bytes: int) -> AbstractContextManager[Sequence[Path]]:
        return nullcontext([Path(file.name) for file in files])

    def new_file(self, name: str, replaces: PlayerFile | None = None) -> DiskWriter:
        return DiskWriter(name, replaces if isinstance(replaces, DiskFile) else None)

    async def import_model(self, files: Sequence[PlayerFile], on_progress: Callable[[float, str], None]) -> bytes:
        """The importer finds a model's other files itself."""
        path, outcome, awaited = (
            max((Path(file.name) for file in files), key=is_model),
            Future[bytes](),
            tasks.Future[bytes](),
        )

        def run() -> None:
            try:
                outcome.set_result(pack(import_model(path, on_progress)))
            except Exception as error:  # `take_actions` raises it again.
                outcome.set_exception(error)

        self._import = outcome, awaited
        Thread(target=run, daemon=True).start()
        return await awaited

    def cancel_import(self) -> None:
        self._import = None

    async def load_lab(self) -> NoReturn:
        raise UserError(_("Only the page can wall a bot off. To run a file that you trust, use dodgeball match."))

    async def list_rooms(self) -> bytes:
        raise UserError(_("Only the page lists the open rooms."))

    def link_to_room(self, code: str, is_new: bool, listener: RoomListener) -> ServerLink:
        return ServerLink(self.environment.server_url)
