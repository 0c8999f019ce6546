"""A small mode with a zone, which tests put in place of the real Hill. It is not compiled, so they can patch it."""

from dataclasses import dataclass
from typing import ClassVar

from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.events import Event, EventKind
from game.sim.match.match import Match, Phase
from game.sim.match.referee import RefereedMatch
from game.sim.modes.brawl import Brawl
from game.sim.zone import Zone, is_in_zone
from game.state_schema import BYTE, SMALL_INT, synced
from game.translation import N_, _
from game.vector import Vec3

STAY = 10 * TICK_RATE  # ticks for which the hill stays in one place
PLACES = Vec3(-3, 0, 0), Vec3(3, 0, 0)  # from the middle of the arena


@dataclass(eq=False)
class HillState(Brawl):
    place: int = synced(0, others=BYTE)
    holder: int = synced(NOBODY, others=SMALL_INT)  # the only team that is on the hill


class Hill(HillState):
    name: ClassVar[str] = "hill"
    title: ClassVar[str] = N_("Hill")
    description: ClassVar[str] = N_("Each second scores while only your team is on the hill.")
    objective: ClassVar[str] = N_("Hold the hill. First team to {goal}")
    goals: ClassVar[tuple[int, ...]] = (20,)
    max_zones: ClassVar[int] = 1

    def zones(self, match: Match) -> list[Zone]:
        return [Zone(match.layout.floor_near(match.layout.center + PLACES[self.place]), 2.0, self.holder, N_("Hill"))]

    def bot_goal(self, match: Match, seat: int) -> Zone | None:
        return self.zones(match)[0]

    def on_tick(self, match: RefereedMatch) -> None:
        if match.clock % STAY == STAY - 1:
            self.place = (self.place + 1) % len(PLACES)
            match.events.append(Event(EventKind.MODE_CALL))
        (hill,) = self.zones(match)
        teams = {each.team for each in match.players if each.is_in and is_in_zone(hill, each.controller.feet)}
        self.holder = teams.pop() if len(teams) == 1 else NOBODY
        super().on_tick(match)
        if match.phase == Phase.PLAY and self.holder != NOBODY and match.clock % TICK_RATE == 0:
            match.award(self.holder)

    def on_out(self, match: RefereedMatch, out: Event) -> None:
        """Unlike in Brawl, an out scores nothing."""

    def announcement(self, event: Event) -> tuple[str, str] | None:
        return (_("The hill has moved"), "") if event.kind == EventKind.MODE_CALL else None

    def replay_state(self) -> dict[str, int]:
        return {"place": self.place}
