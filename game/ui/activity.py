"""The base class of the game's top-level states, and the context that they share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from game.career.progress import Progress
from game.content.cast import NAMES, Look
from game.render.canvas import Canvas
from game.render.characters.skin import Skin
from game.sim.characters.player import Player
from game.store.settings import Role, Settings
from game.store.storage import MemoryStorage
from game.store.store import Store
from game.ui.activity_messages import ActivityMessage
from game.ui.controls import Input
from game.ui.feedback.music import Mix

if TYPE_CHECKING:
    from game.models.stored_model import Build, Model


class LoadedModel(NamedTuple):
    model: Model
    skin: Skin
    build: Build


@dataclass
class AppContext:
    store: Store = field(default_factory=lambda: Store(MemoryStorage()))
    models: dict[str, LoadedModel] = field(default_factory=dict)  # by the key that each is stored under
    model_override: LoadedModel | None = None  # takes every role, and is not stored
    is_short_of_time: bool = False  # whether frames are too slow even at the least resolution
    has_all_effects: bool = True  # or else frames are slow, and those that tell a player nothing are left out
    messages: list[ActivityMessage] = field(default_factory=list)  # queued until the application takes them

    @property
    def settings(self) -> Settings:
        return self.store.settings.value

    @property
    def progress(self) -> Progress:
        return self.store.progress.value

    @property
    def look(self) -> Look:
        return Look(self.settings.character or NAMES[0], self.progress.hat, **self.progress.worn_gear())

    @property
    def chosen_look(self) -> Look | None:
        return look if (look := self.look) != Look() or self.settings.character else None

    def worn(self, role: Role) -> LoadedModel | None:
        return self.model_override or self.models.get(getattr(self.settings.models, role))

    def skin(self, role: Role) -> Skin | None:
        return worn.skin if (worn := self.worn(role)) else None


class Activity:
    slow_frames = False  # its frames are slow on purpose, so dynamic resolution ignores them
    pausable = False  # whether it is worth coming back to. Pausing ends a playtest that is not.
    waits_for_player = True  # whether it stands still until the player has clicked or pressed a key
    has_debug_keys = False

    @property
    def is_still(self) -> bool:
        """Whether its picture has stopped changing, and so need not be drawn again."""
        return False

    @property
    def player(self) -> Player | None:
        """The one whom the player controls just now."""
        return None

    def advance(self, inputs: Input) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def music(self) -> Mix:
        """What is heard while it is being played."""
        return ()

    def save_work(self) -> None:
        """Store what would be lost if the page closed now."""

    def end(self) -> None:
        """Clean up when another activity replaces this one."""

    def state(self) -> dict[str, Any]:
        raise NotImplementedError
