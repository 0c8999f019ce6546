"""What the application needs of the page or the window. A platform only shows, listens and keeps bytes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.store.storage import PlayerFile, Storage
from game.ui.activity_messages import Sound

if TYPE_CHECKING:
    from game.coding.bot_program import Sandbox
    from game.net.client.connection import Transport


class Environment(Struct, frozen=True):
    """Facts about where the game runs, which do not change while it does."""

    page_url: str = "http://localhost:8000/"  # without its query
    published_url: str = ""  # where links should lead, if the site was built with one
    server_url: str = ""
    allows_peers: bool = False  # whether the site was built to have rooms with no server
    has_webrtc: bool = False
    is_secure: bool = True
    is_framed: bool = False
    can_share: bool = False  # whether there is a share sheet
    is_touch_first: bool = False
    prefers_reduced_motion: bool = False
    forgets_after_a_week: bool = False  # Safari deletes the data of a site that has not been used for seven days.
    can_add_to_home_screen: bool = False  # on an iPhone or an iPad, where no button can install the game
    can_fill_screen: bool = False
    has_trackpad: bool = False  # A browser cannot tell, so it is true only on a Chromebook.
    languages: tuple[str, ...] = ()  # those that the site has, besides English
    browser_language: str = "en"  # the first of the browser's that the site has
    address_language: str = ""  # that the page's address asks for


class RoomLink(Protocol):
    """The way to one room. To a server it is always open, and to a peer it is open while the room has a host."""

    @property
    def is_open(self) -> bool: ...

    @property
    def problem(self) -> str:
        """Why it is not open, or why others cannot join. It keeps trying."""

    @property
    def failure(self) -> str:
        """Why it has given up, if it has."""

    def connect(self, room: str) -> Transport: ...

    def close(self) -> None: ...


class RoomListener(Protocol):
    def is_in_match(self) -> bool: ...

    def say(self, text: str) -> None:
        """Show a line on the match's HUD."""

    def notify(self, text: str) -> None: ...


class Platform(Protocol):
    """A method raises UserError if it cannot do what is asked."""

    @property
    def environment(self) -> Environment: ...

    @property
    def storage(self) -> Storage: ...

    async def ask_to_persist(self) -> bool:
        """Return whether the storage is now safe from being cleared when space runs low."""

    def tab_value(self, key: str) -> str:
        """A value that lasts through a reload, and that no other tab sees. It is empty if none was set."""

    def set_tab_value(self, key: str, value: str) -> None: ...

    def capture_input(self) -> None:
        """Try to lock the mouse for play. The answer comes later, as an action."""

    def release_input(self) -> None: ...

    def play_sound(self, sound: Sound) -> None: ...

    def vibrate(self, milliseconds: int) -> None:
        """The phone, or the pad, whichever is in use."""

    def toggle_full_screen(self) -> None: ...

    def install(self) -> None: ...

    def reload(self) -> None: ...

    async def load_language(self, code: str) -> tuple[bytes, bytes, bytes]:
        """Return its catalogue, its facts in JSON, and its font, which is empty if the game's own will do."""

    def encode_picture(self, pixels: NDArray[np.uint8]) -> bytes:
        """Compress rows of RGBA pixels, for the store's cache and for `picture_url`."""

    def picture_url(self, encoded: bytes) -> str: ...

    def start_filming(self) -> None: ...

    def stop_filming(self) -> None:
        """End the video, and save it."""

    def copy_text(self, text: str) -> bool: ...

    def share(self, text: str, url: str) -> None: ...

    def pick_files(self) -> None:
        """Let the player choose files. If they do, OpenFiles follows."""

    def take_files(self) -> Sequence[PlayerFile]: ...

    async def folder_of(self, files: Sequence[PlayerFile], max_bytes: int) -> AbstractContextManager[Sequence[Path]]:
        """Give the files paths, for a reader that looks for one beside another. Each may be cut after `max_bytes`."""

    def new_file(self, name: str, replaces: PlayerFile | None = None) -> FileWriter:
        """Begin a file for the player to keep. A platform that can may write over `replaces`, which it came from."""

    async def import_model(self, files: Sequence[PlayerFile], on_progress: Callable[[float, str], None]) -> bytes:
        """Return the packed model. It takes seconds, so it is done beside the game."""

    def cancel_import(self) -> None: ...

    async def load_lab(self) -> Callable[[], Sandbox]:
        """Fetch the packages and the editor for writing bots. Return what makes a place where one can safely run."""

    async def list_rooms(self) -> bytes:
        """Return the server's answer to GET /rooms."""

    def link_to_room(self, code: str, is_new: bool, listener: RoomListener) -> RoomLink: ...


class SavedFile(Struct, frozen=True):
    file: PlayerFile | None = None  # if it can be written over later
    report: str = ""  # where it went, unless the platform shows that itself


class FileWriter(Protocol):
    def write(self, data: bytes) -> None: ...

    def finish(self) -> SavedFile: ...
