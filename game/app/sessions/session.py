"""What the match activity needs of a session, offline or online."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from game.app.fixed_timestep import FixedTimestep
from game.content.cast import Look
from game.physics.collision.scene import Impact
from game.sim.command import Command
from game.sim.events import Event
from game.sim.match.match import Match
from game.store.settings import Role
from game.ui.activity_messages import Results
from game.ui.results_table import Identity, PlayerResult


class Tick(NamedTuple):
    events: Sequence[Event]  # to show. Online, the player's own are predictions, and may be wrong.
    impacts: Sequence[Impact]
    counted: Sequence[Event]  # to count: those that the referee has seen, and that came before play stopped


class Session(Protocol):
    match: Match  # the state to render
    before: Match  # one tick earlier
    clock: FixedTimestep
    seat: int | None  # None for a spectator
    names: Sequence[str]
    looks: Sequence[Look]
    identities: Sequence[Identity | None]  # who is credited for each seat: nobody, while a bot stands in for a person
    model_roles: Mapping[int, Role]  # by seat, for the players who wear an imported model if their role has one
    match_id: str  # the room's, or empty offline
    offline: bool  # only an offline match can pause
    has_missed_play: bool  # whether some of the match's events never arrived

    @property
    def table(self) -> Sequence[PlayerResult]:
        """Everyone's statistics. It is complete once there are `results`."""

    @property
    def results(self) -> Results | None:
        """The match's results, or None until it is time to show them."""

    def advance(self, seconds: float, command: Callable[[], Command]) -> Iterator[Tick]:
        """Run the ticks that are due."""
