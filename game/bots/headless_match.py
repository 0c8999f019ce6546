"""Plays a whole match between bots with nothing drawn, and summarises it."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from game.bots.registry import BOT_KINDS
from game.physics.units import TICK_RATE
from game.sim.characters.player import TEAMS
from game.sim.match.match import Match, Phase
from game.sim.match_runner import Runner
from game.vector import length

_IDLE_RADIUS: Final = 0.75  # metres that a bot must move to stop counting as idle


def play_headless_match(
    match: Match, skills: Sequence[str], seed: int, on_tick: Callable[[], object] | None = None
) -> dict[str, Any]:
    """`skills` names the kind of bot for the blue side and for the orange."""
    runner = Runner(match, [BOT_KINDS[skills[seat // match.size]](match, seat, seed) for seat in range(2 * match.size)])

    def step() -> None:
        runner.step()
        if on_tick:
            on_tick()

    return play_to_the_end(match, step)


def play_to_the_end(match: Match, step: Callable[[], object]) -> dict[str, Any]:
    last_moves = [(player.controller.feet, 0) for player in match.players]
    rounds, longest_idle = [], 0
    while match.phase != Phase.OVER:
        playing, clock = match.phase == Phase.PLAY, match.clock
        step()
        if playing and match.phase != Phase.PLAY:
            rounds.append(round(clock / TICK_RATE, 1))
        for seat, player in enumerate(match.players):
            if player.out or not playing or length(player.controller.feet - last_moves[seat][0]) > _IDLE_RADIUS:
                last_moves[seat] = player.controller.feet, match.tick
            longest_idle = max(longest_idle, match.tick - last_moves[seat][1])
    totals = ("throws", "hits", "catches", "blocks", "passes")
    return {
        "winner": TEAMS[match.winner],
        "score": dict(zip(TEAMS, match.score)),
        "seconds": round(match.tick / TICK_RATE, 1),
        **{key: sum(getattr(counts, key) for counts in match.stats) for key in totals},
        "rounds": rounds,
        "stillest": round(longest_idle / TICK_RATE, 1),
    }
