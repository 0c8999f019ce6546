"""The pictures that menus show. Each is drawn once, and is given as a URL."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.app.gear_previews import gear_picture
from game.app.platform import Platform
from game.app.previews import arena_picture, mode_picture, thing_picture
from game.content.cast import Look
from game.content.gear import Gear
from game.content.things.thing import Thing
from game.render.characters.portrait import portrait
from game.render.characters.skin import Mood

Subject = TypeVar("Subject", bound=Hashable)

_SIDE = 160  # pixels, which is twice a tile's


class Pictures:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._urls: dict[Hashable, str] = {}
        self._has_time = True  # for one of the pictures that may need an arena's meshes built
        self.thumbnails: dict[tuple[str, int], str] = {}  # The gallery keeps these, by an arena's key and time.

    def on_frame(self) -> None:
        self._has_time = True

    def portrait(self, look: Look, team: int, mood: Mood = Mood.CALM) -> str:
        if (key := (look.character, look.hat, team, mood)) not in self._urls:
            self._keep(key, portrait(look, team, _SIDE, mood))
        return self._urls[key]

    def gear(self, gear: Gear) -> str:
        if gear not in self._urls:
            self._keep(gear, gear_picture(gear))
        return self._urls[gear]

    def arena(self, name: str) -> str:
        """This and the next two draw one picture in a frame, and are empty until its turn has come."""
        return self._in_turn(arena_picture, name)

    def mode(self, name: str) -> str:
        return self._in_turn(mode_picture, name)

    def thing(self, thing: Thing) -> str:
        return self._in_turn(thing_picture, thing)

    def _in_turn(self, draw: Callable[[Subject], NDArray[np.uint8]], subject: Subject) -> str:
        if (draw, subject) not in self._urls and self._has_time:
            self._has_time = False
            self._keep((draw, subject), draw(subject))
        return self._urls.get((draw, subject), "")

    def _keep(self, key: Hashable, pixels: NDArray[np.uint8]) -> None:
        self._urls[key] = self._platform.picture_url(self._platform.encode_picture(pixels))
