"""Whole matches between bots: whether they finish, are fair, and have the pace of a good game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, product
from statistics import median
from typing import Any, NamedTuple

from game.bots.headless_match import play_headless_match
from game.content.arenas import ARENAS
from game.match_setup import Setup, new_match
from game.sim.arena import shipped_arena
from game.sim.match.match import MAX_TEAM_SIZE
from game.sim.modes import MODES
from tools.bench import duels, exploits

Row = dict[str, Any]
_SIZES = range(1, MAX_TEAM_SIZE + 1)
_CONTESTS = [name for name, mode in MODES.items() if not mode.cooperative]
_TEAM_MODES = [name for name in _CONTESTS if not MODES[name].free_for_all]
_NEWCOMER_MATCHES, _HEIGHT_MATCHES = 100, 400  # for each scripted player in each kind of game


class Bout(NamedTuple):
    setup: Setup
    skills: tuple[str, str]
    seed: int


def play(bout: Bout) -> Row:
    """What `dodgeball match` prints for the same options."""
    return play_headless_match(new_match(shipped_arena(bout.setup.arena), bout.setup), bout.skills, bout.seed)


def bouts(count: int, blue: str, orange: str, modes: list[str]) -> list[Bout]:
    """Every mode, arena and size in turn. The skills change sides on every other round of modes and arenas."""
    kinds = cycle(product(_SIZES, list(ARENAS), modes))
    return [
        Bout(
            Setup(mode, arena, size), (orange, blue) if seed // (len(ARENAS) * len(modes)) % 2 else (blue, orange), seed
        )
        for seed, (size, arena, mode) in zip(range(count), kinds, strict=False)
    ]


def summary(played: Sequence[Bout], results: Sequence[Row]) -> Row:
    classic = [result for bout, result in zip(played, results, strict=True) if bout.setup.mode == "classic"]
    return {
        "matches": len(results),
        "finished": sum(result["winner"] is not None for result in results),
        "blue_won": sum(result["winner"] == "blue" for result in results),
        "stillest_s": max(result["stillest"] for result in results),
        "hit": round(median(result["hits"] / result["throws"] for result in results), 3),
        "caught": round(median(result["catches"] / result["throws"] for result in results), 3),
        "classic_round_s": median([seconds for result in classic for seconds in result["rounds"]] or [0]),
    }


def lengths(played: Sequence[Bout], results: Sequence[Row]) -> Iterator[Row]:
    """The median minutes of each mode at each size."""
    minutes = defaultdict[tuple[str, int], list[float]](list)
    for bout, result in zip(played, results, strict=True):
        minutes[bout.setup.mode, bout.setup.size].append(result["seconds"] / 60)
    for mode in _CONTESTS:
        yield {"mode": mode, "minutes_by_size": [round(median(minutes[mode, size]), 1) for size in _SIZES]}


def balance(*_: object) -> Iterator[Row]:
    with ProcessPoolExecutor() as pool:
        even = bouts(168, "medium", "medium", _TEAM_MODES)
        everyone = even + bouts(42, "medium", "medium", [mode for mode in _CONTESTS if mode not in _TEAM_MODES])
        results, uneven = list(pool.map(play, everyone)), bouts(40, "hard", "easy", _TEAM_MODES)
        yield {"skills": "medium", **summary(even, results[: len(even)])}
        yield from lengths(everyone, results)
        winners = [result["winner"] for result in pool.map(play, uneven)]
        hard = ["blue" if bout.skills[0] == "hard" else "orange" for bout in uneven]
        yield {"skills": "hard, easy", "matches": len(uneven), "hard_won": sum(map(str.__eq__, hard, winners))}
        yield from duels.newcomer(pool, _NEWCOMER_MATCHES)
        yield from duels.height(pool, _HEIGHT_MATCHES)
        yield from exploits.exploits(pool)
