"""Scripted players against bots: whether a newcomer gets to play, and whether height is worth having."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from statistics import median
from typing import Any, NamedTuple

from game.bots.registry import BOT_KINDS
from game.career.rival import Rival
from game.match_setup import FIRST_MATCH, Setup, new_match
from game.physics.units import TICK_RATE
from game.sim.arena import shipped_arena
from game.sim.events import EventKind
from game.sim.match.match import Phase
from game.sim.match_runner import Runner
from tools.bench.scripted_players import ScriptedPlayer
from tools.bench.scripts import HOLDER, MIXER, NEWCOMER, Script

Row = dict[str, Any]
_UPSTAIRS = 1.9  # metres


class Duel(NamedTuple):
    script: Script
    setup: Setup
    seed: int
    rival: Rival | None = None  # in place of the set-up's bots


class Outcome(NamedTuple):
    won: bool
    share: float  # of the points of the script and its best opponent, which tells a near win from a rout
    seconds: float
    paused: float  # the share of those that countdowns and breaks take
    watching: float  # This and the next are shares of the time in play.
    armed: float
    first_out: float  # seconds
    hits: list[tuple[bool, bool]]  # whether the script made each or took it, and whether it was upstairs then


def play(duel: Duel) -> Outcome:
    """The script has the first seat, as a person does."""
    match, seed = new_match(shipped_arena(duel.setup.arena), duel.setup), duel.seed
    match.people, seats = (0,), range(len(match.players))
    bots = (
        duel.rival.bots(match, seed) if duel.rival else [BOT_KINDS[duel.setup.skill](match, at, seed) for at in seats]
    )
    runner = Runner(match, [ScriptedPlayer(match, 0, seed, duel.script), *bots[1:]])
    ticks = watching = armed = first_out = 0
    hits = []
    while match.phase != Phase.OVER:
        runner.step()
        if match.phase == Phase.PLAY:
            player = match.players[0]
            ticks, watching, armed = ticks + 1, watching + bool(player.out), armed + player.armed
            first_out = first_out or (ticks if player.out else 0)
        for event in match.events:
            if event.kind == EventKind.HIT and 0 in (event.who, event.other):
                hits.append((event.other == 0, match.players[0].controller.feet.y > _UPSTAIRS))
    share, seconds = (match.score[0] + 0.5) / (match.score[0] + max(match.score[1:]) + 1), match.tick / TICK_RATE
    times = 1 - ticks / match.tick, watching / ticks, armed / ticks, (first_out or ticks) / TICK_RATE
    return Outcome(match.winner == 0, share, seconds, *times, hits)


def newcomer(pool: Executor, matches: int) -> Iterator[Row]:
    for name, setup in (("first", FIRST_MATCH), ("default", Setup())):
        outcomes = list(pool.map(play, [Duel(NEWCOMER, setup, seed) for seed in range(matches)]))
        medians = {
            key: round(median(getattr(each, key) for each in outcomes), 3) for key in ("watching", "armed", "first_out")
        }
        yield {"newcomer": name, "matches": matches, "won": sum(each.won for each in outcomes), **medians}


def height(pool: Executor, matches: int) -> Iterator[Row]:
    """Whether the high ground is worth having: the same player's wins against a hard bot, with it and without."""
    players = {"holding it": HOLDER, "holding the ground": HOLDER._replace(keeps_low=True), "anywhere": MIXER}
    for mode in ("classic", "brawl"):
        for name, script in players.items():
            duels = [Duel(script, Setup(mode, "decks", 1, "hard"), seed) for seed in range(matches)]
            outcomes = list(pool.map(play, duels))
            hits = Counter(hit for each in outcomes for hit in each.hits)
            yield {
                "height": f"{mode}, {name}",
                "matches": matches,
                "won": sum(each.won for each in outcomes),
                "hits_made_and_taken_upstairs": [hits[True, True], hits[False, True]],
                "downstairs": [hits[True, False], hits[False, False]],
            }
