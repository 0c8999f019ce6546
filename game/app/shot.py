"""One frame of a level, saved with no window."""

from pathlib import Path

import pygame

from game.app.playground import Playground
from game.content.level import Level
from game.errors import UserError
from game.physics.units import TICK_RATE

SIZE = (960, 540)


def save_shot(level: Level, seconds: float, out: Path) -> None:
    if out.suffix.lower() != ".png":
        raise UserError(f"{out}: the picture is a PNG, so its name must end in .png")
    playground = Playground(level)
    for _ in range(round(seconds * TICK_RATE)):
        playground.tick()
    try:
        with out.open("wb") as file:
            pygame.image.save(playground.draw(*SIZE).surface, file, "png")
    except OSError as error:
        raise UserError(f"{out}: {error.strerror}") from None
