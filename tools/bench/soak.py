"""Random play in random closed rooms, on every core. It looks for escapes, NaNs, exceptions and hangs.

A seed decides a room and all the play in it. `python -m tools.bench.soak SEED` plays one again, with a traceback.
"""

import argparse
import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random
from time import monotonic
from typing import Any

import msgspec

from game.bots.registry import BOT_KINDS
from game.compiled_core import library
from game.content.level import FORMAT, Level
from game.errors import UserError
from game.match_setup import Setup, new_match
from game.physics.balls.state import NOBODY
from game.sim.arena import Arena
from game.sim.characters.player import SIDES
from game.sim.characters.player_animation import animate_players
from game.sim.match.match import COUNTDOWN
from game.sim.match_runner import Runner
from game.sim.modes import MODES
from game.sim.playground import Playground
from game.sim.world import World
from tools.bench import random_rooms as rooms
from tools.bench.invariants import violations

DEFAULT_TICKS = 10**7
TICKS_PER_ROOM = 1000
MATCH_INTERVAL = 32  # every seed that is a multiple of this is a match between bots
_CHECK_INTERVAL = 10  # ticks. Whatever escapes stays outside for longer than this.
_PATIENCE = 120.0  # seconds for one room, after which it has hung. Even interpreted, a room needs far fewer.


class Violation(Exception):
    """An invariant does not hold."""


def _arena(random: Random, **tables: list[rooms.Table]) -> Arena:
    boxes = rooms.several(random, rooms.still_box, 0, 4) + rooms.several(random, rooms.moving_box, 0, 2)
    boxes += [rooms.press(random)] if random.random() < 0.15 else []
    physics = rooms.odd_physics(random) if random.random() < 0.25 else rooms.physics(random)
    level = {"format": FORMAT, "physics": physics, "terrain": rooms.terrain(random), **tables}
    storey = rooms.storey(random) if random.random() < 0.3 else {"box": []}
    level |= storey | {"pad": rooms.several(random, rooms.pad, 0, 2) if random.random() < 0.4 else []}
    arena = Arena(msgspec.convert(level | {"box": rooms.WALLS + boxes + storey["box"]}, Level))
    arena.kill_y = -1e6  # so that no respawn hides an escape
    return arena


def _free_play(random: Random) -> Iterator[World]:
    players = [rooms.character(random) for _ in range(random.choice([1, 1, 1, 2]))]
    dummies = [rooms.character(random) for _ in range(random.choice([0, 0, 0, 1, 1, 2]))]
    arena = _arena(random, player=players, dummy=dummies, ball=rooms.several(random, rooms.ball, 0, 2))
    world = Playground(arena, sparring=random.choice([NOBODY, NOBODY, 0]))
    inputs = [rooms.commands(random) for _ in players]
    while True:
        world.step([next(each) for each in inputs])
        yield world


def _bot_match(random: Random) -> Iterator[World]:
    setup = Setup(random.choice(list(MODES)), size=random.randint(1, 3), skill=random.choice(list(BOT_KINDS)))
    while True:
        spawns = [
            {"team": team, "position": [rooms.between(random, -3, 3), 0, side * rooms.between(random, 1, 4)]}
            for team, side in zip(SIDES, (1, -1), strict=True)
        ]
        arena = _arena(random, spawn=spawns, ball=rooms.several(random, rooms.ball, 3, 3))
        if not MODES[setup.mode].why_unplayable(arena):
            break
    match = new_match(arena, setup)
    match.clock = COUNTDOWN
    bots = [BOT_KINDS[setup.skill](match, seat, random.randrange(10**9)) for seat in range(len(match.players))]
    runner = Runner(match, bots)
    while True:
        runner.step()
        animate_players(match.players, match.events, match)
        yield match


def play(seed: int, ticks: int = TICKS_PER_ROOM) -> None:
    """Play one room, and raise an exception at the first fault."""
    game = _free_play if seed % MATCH_INTERVAL else _bot_match
    for world in islice(game(Random(seed)), _CHECK_INTERVAL - 1, ticks, _CHECK_INTERVAL):
        for violation in violations(world):
            raise Violation(f"by tick {world.tick}, {violation}")


def faults(
    seeds: Sequence[int], play_room: Callable[[int], None] = play, patience: float = _PATIENCE
) -> Iterator[tuple[int, str]]:
    """Play rooms in other processes, because compiled code cannot be interrupted. Yield each seed that fails."""
    left = list(seeds)
    while left:
        with multiprocessing.get_context("spawn").Pool() as pool:
            for result in [pool.apply_async(play_room, (seed,)) for seed in left]:
                seed = left.pop(0)
                result.wait(patience)
                if not result.ready():
                    yield seed, f"hung or crashed: no result after {patience:g} s"
                    break  # Leaving the pool ends its processes, and a new one plays the rest.
                try:
                    result.get()
                except Exception as error:
                    yield seed, f"{type(error).__name__}: {error}"


def soak(ticks: int = DEFAULT_TICKS, first_seed: int = 0) -> Iterator[dict[str, Any]]:
    """Yield a row for each fault, and then the totals. If there was a fault, end with an error."""
    seeds, start, count = range(first_seed, first_seed + ceil(ticks / TICKS_PER_ROOM)), monotonic(), 0
    for seed, fault in faults(seeds):
        count += 1
        yield {"seed": seed, "fault": fault, "repeat": f"python -m tools.bench.soak {seed}"}
    seconds, played = monotonic() - start, len(seeds) * TICKS_PER_ROOM
    yield {
        "ticks": played,
        "rooms": len(seeds),
        "faults": count,
        "compiled": library() is not None,
        "cores": os.cpu_count(),
        "seconds": round(seconds, 1),
        "ticks_per_s": round(played / seconds),
    }
    if count:
        raise UserError(f"the soak found a fault in {count} of {len(seeds)} rooms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.bench.soak", description="Play one room of the soak again.")
    parser.add_argument("seed", type=int)
    play(parser.parse_args().seed)
    print("No fault.")
