"""Builds arenas and their meshes. That is slow, so those that ship are kept, and so is the latest of any other."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from game.content.arenas import ARENAS, shipped
from game.content.cast import NAMES, Look
from game.content.level import Level
from game.match_setup import Setup
from game.render.characters.default_skin import default_skin
from game.render.characters.first_person_hands import hand_meshes
from game.render.characters.head_meshes import expression
from game.render.characters.skin import Mood
from game.render.level.level_meshes import LevelMeshBuilder
from game.render.renderer import Renderer
from game.sim.arena import Arena, shipped_arena


def prepared_arena(name: str, level: Level | None = None) -> tuple[Arena, Renderer]:
    """The arena of a level, or without one, the shipped arena with that name."""
    builder = _custom(level) if level else _shipped(name)
    return builder.arena, Renderer(builder.finish())


def prepare_shipped_arenas() -> Iterator[object]:
    """Do the work of `prepared_arena` ahead of time, in steps that each fit into a frame."""
    for name in ARENAS:
        yield from _prepare(name)
        yield _shipped(name).arena.layout.navigation_grid


def prepare_cast() -> Iterator[object]:
    """Likewise, for the parts that characters are put together from."""
    yield hand_meshes(NAMES[0], 0)
    yield from map(expression, Mood)
    yield from (default_skin(Look(name), 0) for name in NAMES)


def prepare_first_frame(options: Mapping[str, str]) -> Iterator[object]:
    """Likewise, for what the page shows first. `options` are those of its address."""
    yield default_skin(Look(), 0)
    if "play" in options:
        yield hand_meshes(NAMES[0], 0)
    if options.get("play") != "playground" and (arena := options.get("arena", Setup().arena)) in ARENAS:
        yield from _prepare(arena)


def _prepare(name: str) -> Iterator[object]:
    yield shipped(name)
    yield (builder := _shipped(name))
    yield from builder.steps()


@cache
def _shipped(name: str) -> LevelMeshBuilder:
    return LevelMeshBuilder(shipped_arena(name))


@lru_cache(1)
def _custom(level: Level) -> LevelMeshBuilder:
    return LevelMeshBuilder(Arena(level))
