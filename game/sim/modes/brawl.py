"""Brawl: the whole arena, two hits to put a player out, and quick respawns."""

from math import ceil
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from game.physics.collision.scene import Impact
from game.physics.units import TICK_RATE
from game.sim.catches import LiveBall
from game.sim.characters.player import Player
from game.sim.events import Event, EventKind
from game.sim.match.match import Phase
from game.sim.match.mode import Mode
from game.sim.match.referee import RefereedMatch
from game.translation import N_, _

RESPAWN: Final = 3 * TICK_RATE


@mypyc_attr(allow_interpreted_subclasses=True)
class Brawl(Mode):
    name: ClassVar[str] = "brawl"
    title: ClassVar[str] = N_("Brawl")
    goals: ClassVar[tuple[int, ...]] = (6, 8, 10, 15, 20, 25)
    time_limit: ClassVar[int] = 240 * TICK_RATE
    time_out: ClassVar[int] = RESPAWN
    hearts: ClassVar[int] = 2
    description: ClassVar[str] = N_(
        "Go anywhere. Two hits are out, and you are back after 3 seconds. Every out scores."
    )
    objective: ClassVar[str] = N_("Every out scores. First team to {goal}")

    def on_hit(self, match: RefereedMatch, seat: int, ball: LiveBall, impact: Impact) -> None:
        match.take_heart(seat, ball.thrower, impact)

    def on_tick(self, match: RefereedMatch) -> None:
        for event in match.events.copy():
            if event.kind == EventKind.OUT and match.phase == Phase.PLAY:
                self.on_out(match, event)
        for seat, player in enumerate(match.players):
            if player.out >= RESPAWN and seat != match.vacant:
                match.respawn_player(seat)
        if match.phase == Phase.PLAY and match.clock >= match.time_limit:
            match.end(match.break_tie(match.score))

    def on_out(self, match: RefereedMatch, out: Event) -> None:
        match.award(1 - match.players[out.who].team)

    def respawn_hint(self, player: Player) -> str:
        return _("Back in {seconds}").format(seconds=max(ceil((RESPAWN - player.out) / TICK_RATE), 1))
