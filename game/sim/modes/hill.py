"""Hill: Brawl, in which a team scores by having a zone to itself. The zone moves."""

from dataclasses import dataclass
from typing import ClassVar, Final

from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.events import Event, EventKind
from game.sim.match.match import Match, Phase
from game.sim.match.referee import RefereedMatch
from game.sim.modes.brawl import Brawl, has_ball_near
from game.sim.zone import Zone, is_in_zone
from game.state_schema import BYTE, SMALL_INT, VECTOR, synced
from game.translation import N_, _
from game.vector import ZERO, Vec3, length

STAY: Final = 25 * TICK_RATE  # ticks for which the hill stays in one place
_WARNING: Final = 3 * TICK_RATE
SUPPLY_INTERVAL: Final = 2 * TICK_RATE  # between the balls that are brought to a team that is losing the hill
_RADIUS: Final = 2.5  # metres
_PLACES: Final = [0.0, -0.7, 0.35, -0.35, 0.7]  # shares of the way from the middle to a side, along the centre line
_MOVES: Final = 0  # the mode's two calls
_HAS_MOVED: Final = 1


@dataclass(eq=False)
class _HillState(Brawl):
    center: Vec3 = synced(ZERO, others=VECTOR)
    holder: int = synced(NOBODY, others=SMALL_INT)  # the only team that is on the hill
    held: int = synced(0, others=BYTE)  # ticks toward its next point


class Hill(_HillState):
    name: ClassVar[str] = "hill"
    title: ClassVar[str] = N_("Hill")
    goals: ClassVar[tuple[int, ...]] = (45,)
    max_zones: ClassVar[int] = 1
    close_quarters: ClassVar[bool] = True
    # With more hearts or a shorter wait, it would pay to sit on the hill with a ball, and never to throw it far.
    hearts: ClassVar[int] = 1
    time_out: ClassVar[int] = 5 * TICK_RATE
    description: ClassVar[str] = N_("Each second scores while only your team is on the hill, and the hill moves.")
    objective: ClassVar[str] = N_("Hold the hill. First team to {goal}")

    def begin_round(self, match: Match) -> None:
        self._move(match, 0)

    def zones(self, match: Match) -> list[Zone]:
        return [Zone(self.center, _RADIUS, self.holder, N_("Hill"))]

    @classmethod
    def sample_zones(cls, feet: list[Vec3]) -> list[Zone]:
        return [Zone(ZERO, 2.0)]

    def bot_goal(self, match: Match, seat: int) -> Zone | None:
        """With empty hands, a bot fetches a ball, unless it is the one who can keep its team scoring."""
        me, others = match.players[seat], [each for each in self._occupants(match) if each != seat]
        has_mate = any(each < seat and match.team_of(each) == me.team for each in others)
        is_scoring = (self.holder == me.team or not match.standing(1 - me.team)) and not has_mate
        return self.zones(match)[0] if me.armed or is_scoring or not match.loose_balls() else None

    def target_appeal(self, match: Match, seat: int) -> float:
        return 6.0 if seat in self._occupants(match) else 0.0

    def on_tick(self, match: RefereedMatch) -> None:
        if match.clock % STAY == STAY - _WARNING:
            match.events.append(Event(EventKind.MODE_CALL, NOBODY, _MOVES))
        elif match.clock and match.clock % STAY == 0:
            self._move(match, match.clock // STAY)
            match.events.append(Event(EventKind.MODE_CALL, NOBODY, _HAS_MOVED))
        teams = {match.team_of(seat) for seat in self._occupants(match)}
        holder = teams.pop() if len(teams) == 1 else NOBODY
        self.holder, self.held = holder, (self.held + 1) % TICK_RATE if holder == self.holder else 1
        super().on_tick(match)
        if match.phase == Phase.PLAY and holder != NOBODY and not self.held:
            match.award(holder)
        if match.phase == Phase.PLAY and holder != NOBODY and match.clock % SUPPLY_INTERVAL == 0:
            _supply(match, 1 - holder)

    def on_out(self, match: RefereedMatch, out: Event) -> None:
        """Unlike in Brawl, an out scores nothing."""

    def run_stall_clock(self, match: RefereedMatch) -> None:
        """Leaders who hide give up the hill, and those who sit on it face opponents who are kept armed."""

    def announcement(self, event: Event) -> tuple[str, str] | None:
        if event.kind != EventKind.MODE_CALL:
            return None
        return ("", _("The hill is about to move")) if event.other == _MOVES else (_("The hill has moved"), "")

    def _move(self, match: Match, turn: int) -> None:
        layout = match.layout
        side = (layout.court.high.x - layout.center.x) * _PLACES[turn % len(_PLACES)]
        self.center = layout.clearing_near(layout.center + Vec3(side, 0, 0), _RADIUS)

    def _occupants(self, match: Match) -> list[int]:
        hill = self.zones(match)[0]
        return [
            seat for seat, each in enumerate(match.players) if each.is_in and is_in_zone(hill, each.controller.feet)
        ]


def _supply(match: RefereedMatch, team: int) -> None:
    """Bring a loose ball to each of a team's players who has none near, while there are any to spare."""
    needy = [each for each in match.players if each.team == team and each.is_in and not each.armed]
    spare = match.loose_balls()
    for player in needy:
        if spare:
            feet = player.controller.feet
            ball = min([(length(match.balls[ball].position - feet), ball) for ball in spare])[1]
            spare.remove(ball)
            if not has_ball_near(match, player):
                match.respawn_ball(ball, feet, None)
