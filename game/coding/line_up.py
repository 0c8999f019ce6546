"""Who plays in a match with written bots, and a series of such matches."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.bots.registry import BOT_KINDS, BotKind
from game.career.rival import Rival
from game.coding.bot_program import BotProgram
from game.coding.coded_match import CodedSeats, decide
from game.coding.pilot import DECISION_TICKS
from game.match_setup import Setup, new_match
from game.sim.arena import Arena, shipped_arena
from game.sim.match.match import Match, Phase
from game.sim.match_runner import Runner


class LineUp(NamedTuple):
    setup: Setup
    programs: Mapping[int, BotProgram]  # by seat
    names: Mapping[int, str] = {}  # for the seats that are not called by their character's
    rival: Rival | None = None
    bots: Mapping[int, BotKind] = {}  # for the seats that have neither a program nor the set-up's bots
    arena: Arena | None = None  # in place of the set-up's

    def begin(self, seed: int) -> tuple[Runner[Match], CodedSeats]:
        match: Match = new_match(self.arena or shipped_arena(self.setup.arena), self.setup)
        usual, seats = BOT_KINDS[self.setup.skill], range(len(match.players))
        bots = (
            self.rival.bots(match, seed) if self.rival else [self.bots.get(at, usual)(match, at, seed) for at in seats]
        )
        coded = CodedSeats(match, self.programs, seed)
        return Runner(match, [coded.pilots.get(seat) or bots[seat] for seat in seats]), coded


class Series:
    """Matches that are played side by side with nothing drawn. Each has its number as its seed."""

    def __init__(self, line_up: LineUp, count: int) -> None:
        self.line_up, self.matches = line_up, [line_up.begin(seed) for seed in range(count)]

    @property
    def unfinished(self) -> list[int]:
        return [number for number, (runner, _) in enumerate(self.matches) if runner.world.phase != Phase.OVER]

    @property
    def wins(self) -> int:
        """Those of the first seat."""
        return sum(runner.world.phase == Phase.OVER and runner.world.winner == 0 for runner, _ in self.matches)

    async def play(self, is_wanted: Callable[[], bool] = lambda: True) -> None:
        while (numbers := self.unfinished) and is_wanted():
            await decide([self.matches[number][1] for number in numbers], numbers)
            for number in numbers:
                for _ in range(DECISION_TICKS):
                    self.matches[number][0].step()
