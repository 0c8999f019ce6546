"""A level made ready for matches. That takes a moment, so the last is kept for a rematch."""

from functools import lru_cache

from game.content.level import Level
from game.render.landscape import landscape
from game.render.renderer import Renderer
from game.sim.arena import Arena
from game.sim.field import Field


@lru_cache(1)
def venue(level: Level) -> tuple[Field, Renderer]:
    arena = Arena(level)
    return Field(arena), Renderer(landscape(arena))
