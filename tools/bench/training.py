"""What a step of a training environment costs, beside the bare ticks that it covers."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

from dodgeball.env import DuelEnv, parallel_env
from game.bots.registry import BOT_KINDS
from game.coding.pilot import DECISION_TICKS
from game.coding.spaces import CHOICE_COUNTS
from game.match_setup import Setup, new_match
from game.sim.arena import shipped_arena
from game.sim.match_runner import Runner
from tools.bench.duels import Row

_ROUNDS, _STEPS, _PIXEL_STEPS = 7, 1000, 100


def _seconds_per_step(kind: str, size: int, steps: int, seed: int, **options: Any) -> float:  # noqa: ANN401
    """The actions are random, and are drawn before the clock starts."""
    env: Any = DuelEnv(size=size, **options) if kind == "gymnasium" else parallel_env(size=size, **options)
    env.reset(seed=seed)
    drawn = np.random.default_rng(seed).integers(CHOICE_COUNTS, size=(steps, 2 * size, len(CHOICE_COUNTS)))
    actions = [each[0] if kind == "gymnasium" else dict(zip(env.agents, each)) for each in drawn]
    began = perf_counter()
    for action in actions:
        is_over = env.step(action)[2]
        if is_over is True or (kind != "gymnasium" and not env.agents):
            env.reset()
    return (perf_counter() - began) / steps


def _seconds_per_bare_ticks(size: int, seed: int) -> float:
    """Those of a match between easy bots, as `dodgeball match` plays it."""
    match = new_match(shipped_arena("court"), Setup(size=size))
    match.clock = match.countdown
    runner = Runner(match, [BOT_KINDS["easy"](match, seat, seed) for seat in range(2 * size)])
    began = perf_counter()
    for _ in range(_STEPS * DECISION_TICKS):
        runner.step()
    return (perf_counter() - began) / _STEPS


def training(*_: object) -> Iterator[Row]:
    for kind in ("gymnasium", "pettingzoo"):
        for size in (1, 3):
            turns = [
                (_seconds_per_step(kind, size, _STEPS, seed), _seconds_per_bare_ticks(size, seed))
                for seed in range(_ROUNDS)
            ]
            pixels = median(
                _seconds_per_step(kind, size, _PIXEL_STEPS, seed, observation="pixels") for seed in range(3)
            )
            yield {
                "environment": kind,
                "size": size,
                "vector_steps_per_s": round(1 / median(step for step, _bare in turns)),
                "times_the_bare_ticks": round(median(step / bare for step, bare in turns), 2),
                "pixel_steps_per_s": round(1 / pixels),
            }
