"""All that a platform shows besides the game's picture, as data. Its text is already in the player's language."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from game.app.widgets import Button

# Where the player's input goes. "invited" is an activity that is ready, and waits for the first click.
InputMode = Literal["loading", "menu", "invited", "playing", "paused", "editing", "watching"]


class Menu(Struct, frozen=True, tag=lambda name: name.removesuffix("Menu").lower()):
    """Each file in game/app/menus defines one, and the page has a template of the same name in web/page/screens."""


class Message(Struct, frozen=True):
    text: str
    buttons: Sequence[Button]


class Screen(Struct, frozen=True):
    mode: InputMode
    menu: Menu | None
    depth: int = 0  # how many times the player can go back
    address: str = ""  # the query and the fragment that would bring the player back here
    notice: Message | None = None  # stays until it is closed
    unsaved: Message | None = None  # stays for as long as some work is not saved
    hint: str = ""
    remark: str = ""  # the news of the player's room
    music: Sequence[str] = ()  # the tracks that are heard
    music_volume: float = 0.0
    awaits_key: bool = False  # whether the next key or mouse button is to be sent as ChooseKey
    confirms_closing: bool = False  # whether closing the page now would lose something
    keeps_awake: bool = False
    frame_interval: float = 0.0  # the least milliseconds from one frame to the next
    language: str = "en"
    announcement: str = ""  # for a screen reader, when it changes
