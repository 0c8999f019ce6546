"""King: Brawl, in which each team guards one player. Only their outs score, and the crown then passes on."""

from dataclasses import dataclass
from typing import ClassVar, Final

from game.sim.characters.player import team_title
from game.sim.events import Event, EventKind
from game.sim.match.match import Match, Phase
from game.sim.match.referee import RefereedMatch
from game.sim.modes.brawl import Brawl
from game.sim.zone import CROWN_RADIUS, Zone
from game.state_schema import PAIR, synced
from game.translation import N_, _
from game.vector import Vec3

_GUARD_RANGE: Final = 5.0  # This and the next are metres from a king.
_ATTACK_RANGE: Final = 11.0


@dataclass(eq=False)
class _KingState(Brawl):
    kings: tuple[int, int] = synced((0, 0), others=PAIR)  # the seat of each team's


class King(_KingState):
    name: ClassVar[str] = "king"
    title: ClassVar[str] = N_("King")
    goals: ClassVar[tuple[int, ...]] = (5, 5, 5, 6)
    max_zones: ClassVar[int] = 2
    description: ClassVar[str] = N_(
        "Guard your king, and hunt theirs. Only a king's out scores, and the crown passes on."
    )
    objective: ClassVar[str] = N_("Guard your king, and put theirs out. First team to {goal}")

    def begin_round(self, match: Match) -> None:
        self.kings = 0, match.size

    def zones(self, match: Match) -> list[Zone]:
        kings = [match.players[seat] for seat in self.kings]
        return [Zone(king.controller.feet, CROWN_RADIUS, king.team, N_("King")) for king in kings if not king.out]

    @classmethod
    def sample_zones(cls, feet: list[Vec3]) -> list[Zone]:
        return [Zone(feet[1], CROWN_RADIUS, 1)]

    def bot_goal(self, match: Match, seat: int) -> Zone | None:
        """With a ball, a king's teammates take it in turns to be hunters and guards."""
        me = match.players[seat]
        rank = (seat - self.kings[me.team]) % match.size
        if not (rank and me.armed):
            return None
        king = match.players[self.kings[1 - me.team if rank % 2 else me.team]]
        return Zone(king.controller.feet, _ATTACK_RANGE if rank % 2 else _GUARD_RANGE)

    def target_appeal(self, match: Match, seat: int) -> float:
        return 12.0 if seat in self.kings else 0.0

    def on_out(self, match: RefereedMatch, out: Event) -> None:
        if out.who not in self.kings:
            return
        team = match.team_of(out.who)
        heirs = [team * match.size + (out.who + step) % match.size for step in range(1, match.size + 1)]
        heir = min(heirs, key=lambda seat: match.players[seat].out > 0)
        self.kings = (self.kings[0], heir) if team else (heir, self.kings[1])
        match.award(1 - team)
        if match.phase == Phase.PLAY:
            match.events.append(Event(EventKind.MODE_CALL, team))

    def announcement(self, event: Event) -> tuple[str, str] | None:
        if event.kind != EventKind.MODE_CALL:
            return super().announcement(event)
        return _("King down!"), _("{team} has a new king").format(team=team_title(event.who))

    def advice(self, match: Match, seat: int) -> str:
        return _("You are the king. Stay in!") if seat in self.kings and match.size > 1 else ""
