"""One match of a training environment: agents choose, some ticks pass, and each gets a reward."""

from collections.abc import Callable
from struct import Struct
from typing import Final

from game.bots.registry import BOT_KINDS
from game.coding.pilot import Pilot
from game.coding.senses import Senses
from game.coding.spaces import CHOICE_COUNTS, OBSERVATION_SIZE, best_other_score, observation, orders_for
from game.sim.command import Absent, Command
from game.sim.events import EventKind
from game.sim.match.match import Match, Phase

_PACK: Final = Struct(f"{OBSERVATION_SIZE}f").pack
_FOR_A_PLAY: Final = 0.5  # a hit or a catch, and as much less for the player at its other end
_FOR_THE_GOAL: Final = 3.0  # a lead of all the points that win. Each point gained or lost is its share.
_FOR_WINNING: Final = 1.0


class Episode:
    def __init__(self, match: Match, seats: list[int], skill: str, seed: int) -> None:
        """Agents have `seats`, and bots of that `skill` have the rest."""
        self.match, self.seats, self.is_over = match, seats, False
        self.on_tick: Callable[[], object] | None = None
        match.people, match.clock = tuple(seats), match.countdown
        self._senses, self._pilots = [Senses(seat) for seat in seats], [Pilot(match, seat, seed) for seat in seats]
        others = [seat for seat in range(len(match.players)) if seat not in seats]
        self._bots = [(seat, BOT_KINDS[skill](match, seat, seed)) for seat in others]
        self._commands: list[Command | Absent] = [Absent.FROZEN] * len(match.players)
        for senses in self._senses:
            senses.look(match)

    def observe(self) -> list[bytearray]:
        """Each agent's, as 32-bit floats."""
        return [bytearray(_PACK(*observation(self.match, senses))) for senses in self._senses]

    def step(self, choices: list[list[int]], ticks: int) -> list[float]:
        """`choices` has an action for each agent. Returns their rewards."""
        match, score = self.match, self.match.score
        for chosen in choices:
            if not is_action(chosen):
                raise ValueError(f"an action is four whole numbers from 0, and below {CHOICE_COUNTS}, not {chosen}")
        for senses, pilot, chosen in zip(self._senses, self._pilots, choices):
            pilot.give(orders_for(match, senses, chosen[0], chosen[1], chosen[2], chosen[3]))
        rewards, leads = [0.0] * len(self.seats), [self._lead(seat) for seat in self.seats]
        for _ in range(ticks):
            if not self.is_over:
                self._tick(rewards)
        for index, seat in enumerate(self.seats):
            self._senses[index].look(match)
            if match.score is not score:
                rewards[index] += _FOR_THE_GOAL * (self._lead(seat) - leads[index]) / match.goal
            if self.is_over:
                rewards[index] += _FOR_WINNING if match.winner == match.team_of(seat) else -_FOR_WINNING
        return rewards

    def _lead(self, seat: int) -> int:
        team = self.match.players[seat].team
        return self.match.score[team] - best_other_score(self.match, team)

    def _tick(self, rewards: list[float]) -> None:
        match, commands, was_playing = self.match, self._commands, self.match.phase == Phase.PLAY
        for seat, pilot in zip(self.seats, self._pilots):
            commands[seat] = pilot(match)
        for seat, bot in self._bots:
            commands[seat] = bot(match)
        match.step(commands)
        self.is_over = match.phase == Phase.OVER
        for event in match.events:
            is_catch = event.kind == EventKind.CATCH or event.kind == EventKind.PERFECT_CATCH
            if was_playing and (is_catch or event.kind == EventKind.HIT):
                for index, seat in enumerate(self.seats):
                    if seat in (event.who, event.other):
                        rewards[index] += _FOR_A_PLAY if is_catch == (seat == event.who) else -_FOR_A_PLAY
        if self.on_tick is not None:
            self.on_tick()


def is_action(chosen: list[int]) -> bool:
    return len(chosen) == len(CHOICE_COUNTS) and all(0 <= each < count for each, count in zip(chosen, CHOICE_COUNTS))
