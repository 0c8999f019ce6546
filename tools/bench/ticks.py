"""Runs in Pyodide: the mean milliseconds of 240 ticks of each level, after 30 that are not counted."""

import gc
from time import perf_counter
from typing import Any

import msgspec

from game.content.level import Level
from game.sim.arena import Arena
from game.sim.world import World


def _mean_ms(document: dict[str, Any]) -> float:
    world = World(Arena(msgspec.convert(document, Level)))
    for _ in range(30):
        world.step(world.scripted())
    start = perf_counter()
    for _ in range(240):
        world.step(world.scripted())
    return (perf_counter() - start) / 240 * 1000


def run(levels: list[dict[str, Any]]) -> list[float]:
    gc.freeze()  # as the game does
    for _ in range(3):  # warms the browser's compiler
        _mean_ms(levels[0])
    return [_mean_ms(level) for level in levels]
