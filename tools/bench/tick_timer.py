"""Times the ticks of a match on request, in Pyodide or as a script. The same file serves both builds."""

import gc
import json
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import count, islice
from statistics import fmean
from time import perf_counter
from typing import Any

_PLAY, _OVER = 1, 3  # phases


class TickTimer:
    def __init__(self, bot_match: str) -> None:
        """`bot_match` is the source of the build's own bot_match.py."""
        self._module: dict[str, Any] = {}
        exec(bot_match, self._module)
        self._matches: dict[tuple[str, str, int], Iterator[float]] = {}
        gc.freeze()  # as the game does

    def mean_ms(self, arena: str, mode: str, seed: int, ticks: int) -> float:
        """Play on from where the last request for this match stopped."""
        costs = self._matches.setdefault((arena, mode, seed), self._costs(arena, mode, seed))
        return 1000 * fmean(islice(costs, ticks))

    def _costs(self, arena: str, mode: str, first_seed: int) -> Iterator[float]:
        """The seconds that each tick of play takes, in one match after another. Countdowns and breaks are left out."""
        for seed in count(first_seed):
            tick, phase = self._module["start"](arena, mode, seed), None
            while phase != _OVER:
                playing, start = phase == _PLAY, perf_counter()
                phase = tick()
                if playing:
                    yield perf_counter() - start


def run(bot_match: str) -> bool:
    """In Pyodide, give the page a function `meanMs`."""
    publish = import_module("pyodide.code").run_js("(timer) => void (window.meanMs = timer)")
    publish(import_module("pyodide.ffi").create_proxy(TickTimer(bot_match).mean_ms))
    return True


if __name__ == "__main__":  # Each line of input is a request's arguments.
    timer = TickTimer(sys.argv[1])
    for line in sys.stdin:
        print(timer.mean_ms(*json.loads(line)), flush=True)
