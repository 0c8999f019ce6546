"""What a player can be doing, and what all such things share."""

from dataclasses import dataclass, field
from typing import Any

from game.app.controls import Input
from game.app.news import News
from game.content.settings import Settings
from game.render.canvas import Canvas
from game.render.skin import Skin


@dataclass
class Shared:
    settings: Settings = field(default_factory=Settings)
    costume: Skin | None = None  # the imported model
    news: list[News] = field(default_factory=list)  # since the host last took it


class Activity:
    hurrying = False  # its frames are slow on purpose, which is no reason to draw fewer pixels

    def advance(self, given: Input) -> None:
        """By one frame."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def end(self) -> None:
        """The player has gone on to something else."""

    def state(self) -> dict[str, Any]:
        raise NotImplementedError
