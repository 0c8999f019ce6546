"""The offline session, which simulates a match against bots."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from game.app.fixed_timestep import FixedTimestep
from game.app.sessions.session import Tick
from game.bots.registry import BOT_KINDS
from game.career.rival import Rival
from game.content.cast import NAMES, Look
from game.match_setup import Setup
from game.sim.characters.player_animation import animate_players
from game.sim.command import Command
from game.sim.events import EventKind, TieBreak
from game.sim.match.match import CELEBRATION, Match, Phase
from game.sim.match_runner import Runner
from game.store.settings import Role
from game.translation import _
from game.ui.activity_messages import Results
from game.ui.results_table import Identity, PlayerResult, results_of

_ANYONE = Look()


class LocalSession:
    offline = True
    match_id = ""
    has_missed_play = False

    def __init__(
        self,
        match: Match,
        setup: Setup,
        seed: int,
        demo: bool = False,
        look: Look = _ANYONE,
        rival: Rival | None = None,
    ) -> None:
        """In a demo, a bot also controls the player's seat. A rival has the opponents' first seat."""
        match.people = () if demo else (0,)
        self.match, self.before, self.clock = match, match.copy(), FixedTimestep()
        self.seat: int | None = 0
        seats, taken = range(len(match.players)), (look.character, rival and rival.name)
        looks = [look, *map(Look, Random(seed).sample([name for name in NAMES if name not in taken], len(seats) - 1))]
        bots = rival.bots(match, seed) if rival else [BOT_KINDS[setup.skill](match, seat, seed) for seat in seats]
        if rival:
            looks[match.size] = rival.look
        self.looks: Sequence[Look] = looks
        self.names: Sequence[str] = [_("You"), *(each.character for each in looks[1:])]
        self.identities: Sequence[Identity | None] = seats
        self._tie_break: TieBreak | None = None
        roles: dict[int, Role] = dict.fromkeys(seats[1:] if setup.wear else (), "bots")
        self.model_roles: Mapping[int, Role] = roles if demo else roles | {0: "player"}
        self._demo, self._runner = demo, Runner(match, bots)

    @property
    def table(self) -> Sequence[PlayerResult]:
        seats = enumerate(zip(self.names, self.match.players, self.match.stats, strict=True))
        return [PlayerResult(seat, name, each.team, seat == self.seat, stats) for seat, (name, each, stats) in seats]

    @property
    def results(self) -> Results | None:
        match = self.match
        if match.phase != Phase.OVER or match.clock < CELEBRATION:
            return None
        return results_of(match.mode, match.winner, match.score, self.table, self._tie_break)

    def advance(self, seconds: float, command: Callable[[], Command]) -> Iterator[Tick]:
        if not self._demo:
            self._runner.seats[0] = lambda world: command()
        for _tick in range(self.clock.ticks_due(seconds)):
            yield self._tick()

    def _tick(self) -> Tick:
        match, self.before = self.match, self.match.copy()
        report = self._runner.step()
        animate_players(match.players, match.events, match)
        for event in match.events:
            if event.kind == EventKind.TIE_BREAK:
                self._tie_break = TieBreak(event.other)
        in_play = Phase.PLAY in (self.before.phase, match.phase)  # The hit that ends a round counts.
        return Tick(match.events, report.impacts, match.events if in_play else ())
