"""Scripted players against bots: whether a newcomer gets to play, and whether one trick is enough to win."""

from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import cycle
from statistics import median
from typing import Any, NamedTuple

from game.bots.registry import BOT_KINDS
from game.content.arenas import ARENAS
from game.match_setup import FIRST_MATCH, Setup, new_match
from game.physics.units import TICK_RATE
from game.sim.arena import shipped_arena
from game.sim.match.match import Phase
from game.sim.match_runner import Runner
from game.sim.modes import MODES
from tools.bench.scripted_players import HOLDER, MIXER, NEWCOMER, TRICKS, Script, ScriptedPlayer

Row = dict[str, Any]


class Duel(NamedTuple):
    script: Script
    setup: Setup
    seed: int


class Outcome(NamedTuple):
    won: bool
    watching: float  # This and the next are shares of the time in play.
    armed: float
    first_out: float  # seconds


def play(duel: Duel) -> Outcome:
    """The script has the first seat, as a person does."""
    match = new_match(shipped_arena(duel.setup.arena), duel.setup)
    match.people = (0,)
    bots = [BOT_KINDS[duel.setup.skill](match, seat, duel.seed) for seat in range(1, len(match.players))]
    runner = Runner(match, [ScriptedPlayer(match, 0, duel.seed, duel.script), *bots])
    ticks = watching = armed = first_out = 0
    while match.phase != Phase.OVER:
        runner.step()
        if match.phase == Phase.PLAY:
            player = match.players[0]
            ticks, watching, armed = ticks + 1, watching + bool(player.out), armed + player.armed
            first_out = first_out or ticks * bool(player.out)
    return Outcome(match.winner == 0, watching / ticks, armed / ticks, (first_out or ticks) / TICK_RATE)


def newcomer(pool: Executor, matches: int) -> Iterator[Row]:
    for name, setup in (("first", FIRST_MATCH), ("default", Setup())):
        outcomes = list(pool.map(play, [Duel(NEWCOMER, setup, seed) for seed in range(matches)]))
        medians = {key: round(median(getattr(each, key) for each in outcomes), 3) for key in Outcome._fields[1:]}
        yield {"newcomer": name, "matches": matches, "won": sum(each.won for each in outcomes), **medians}


def tricks(pool: Executor, matches: int) -> Iterator[Row]:
    """Each script's wins against hard bots, alone and with two hard teammates, over the arenas in turn."""
    games = [(mode, size) for mode in MODES for size in ((1,) if MODES[mode].free_for_all else (1, 3))]
    for name, script in (TRICKS | {"mixer": MIXER}).items():
        wins = {}
        for mode, size in games:
            seeds = zip(range(matches), cycle(ARENAS))
            duels = [Duel(script, Setup(mode, arena, size, "hard"), seed) for seed, arena in seeds]
            wins[f"{mode} {size}"] = sum(each.won for each in pool.map(play, duels))
        yield {"script": name, "matches": matches, **wins}


def height(pool: Executor, matches: int) -> Iterator[Row]:
    """Whether the high ground is worth having: the same player's wins against a hard bot, with it and without."""
    for mode in ("classic", "brawl"):
        wins = {}
        for name, script in (("holding_it", HOLDER), ("anywhere", MIXER)):
            duels = [Duel(script, Setup(mode, "decks", 1, "hard"), seed) for seed in range(matches)]
            wins[name] = sum(each.won for each in pool.map(play, duels))
        yield {"height": mode, "matches": matches, **wins}
