"""Free-for-all: Brawl with no teams, for any number of friends."""

from typing import ClassVar

from game.physics.balls.state import NOBODY
from game.sim.events import Event
from game.sim.match.referee import RefereedMatch
from game.sim.modes.brawl import Brawl
from game.translation import N_


class FreeForAll(Brawl):
    name: ClassVar[str] = "free-for-all"
    title: ClassVar[str] = N_("Free-for-all")
    goals: ClassVar[tuple[int, ...]] = (6, 7, 8, 10, 12, 14)
    free_for_all: ClassVar[bool] = True
    description: ClassVar[str] = N_(
        "No teams. Two hits are out, and the last one scores. Three or five friends need no bot."
    )
    objective: ClassVar[str] = N_("Everyone for themselves. First to {goal} outs")

    def on_out(self, match: RefereedMatch, out: Event) -> None:
        if out.other != NOBODY:
            match.award(match.players[out.other].team)
