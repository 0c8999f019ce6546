"""A match in which written bots have some seats. It waits for their answers, so it is the same on any machine."""

from collections.abc import Mapping, Sequence

from game.coding.answers import Action
from game.coding.bot_program import BotProgram
from game.coding.pilot import DECISION_TICKS, Orders, Pilot
from game.coding.senses import Senses
from game.coding.spaces import orders_for
from game.coding.views import describe
from game.sim.match.match import MAX_TEAM_SIZE, Match, Phase


class CodedSeats:
    def __init__(self, match: Match, programs: Mapping[int, BotProgram], seed: int) -> None:
        """Put the `pilots` in their seats. Before each tick for which it `must_decide`, await `decide`."""
        self.match, self.programs = match, programs
        self.pilots = {seat: Pilot(match, seat, seed) for seat in programs}
        self.senses = {seat: Senses(seat) for seat in programs}
        self.history: list[dict[int, Orders]] = []  # With the seed, it is enough to play the match again.

    @property
    def must_decide(self) -> bool:
        return self.match.tick >= len(self.history) * DECISION_TICKS

    def give(self, orders: dict[int, Orders]) -> None:
        self.history.append(orders)
        for seat, pilot in self.pilots.items():
            pilot.give(orders.get(seat) or Orders())


async def decide(matches: Sequence[CodedSeats], numbers: Sequence[int] = (0,)) -> None:
    """Ask each bot once, for all its seats. `numbers` tells the matches apart for as long as they last."""
    asked: dict[BotProgram, list[tuple[int, int]]] = {}
    for index, coded in enumerate(matches):
        for seat, program in coded.programs.items():
            coded.senses[seat].look(coded.match)
            if coded.match.phase == Phase.PLAY and not coded.match.players[seat].out:
                asked.setdefault(program, []).append((index, seat))
    orders: list[dict[int, Orders]] = [{} for _ in matches]
    for program, seats in asked.items():
        views = [
            (2 * MAX_TEAM_SIZE * numbers[index] + seat, describe(matches[index].match, matches[index].senses[seat]))
            for index, seat in seats
        ]
        for (index, seat), action in zip(seats, await program.decide(views), strict=True):
            match, senses = matches[index].match, matches[index].senses[seat]
            orders[index][seat] = action.orders() if isinstance(action, Action) else orders_for(match, senses, *action)
    for coded, given in zip(matches, orders, strict=True):
        coded.give(given)
