"""The copy of the room that a page holds, from which it could go on as the host."""

from dataclasses import dataclass

from msgspec.structs import replace

from game.net.election.messages import MAX_HISTORY, Handover, Reign
from game.net.messages import MAX_MEMBERS

_SLACK = 2  # seconds by which two guests' last news of one host may differ


@dataclass
class RoomCopy:
    generation: int
    history: tuple[Reign, ...] = ()
    handover: Handover = Handover()
    place: int = MAX_MEMBERS  # in the line of succession. Whoever has not been listed comes last.

    @property
    def term(self) -> int:
        return self.history[-1].term

    @property
    def host(self) -> str:
        return self.history[-1].host

    def take(self, handover: Handover, own_id: str) -> None:
        """A page keeps its place while it is not listed, as it is not until it has greeted a new host."""
        self.handover = replace(handover, level=self.handover.level) if handover.level is None else handover
        if own_id in handover.heirs:
            self.place = handover.heirs.index(own_id)

    def begin_reign(self, host: str) -> None:
        term = self.term + 1 if self.history else 0
        self.history = (*self.history, Reign(term, host, 0))[-MAX_HISTORY:]

    def extend_reign(self, seconds: int) -> None:
        if seconds != self.history[-1].seconds:
            self.history = (*self.history[:-1], replace(self.history[-1], seconds=seconds))

    def leads_to(self, history: tuple[Reign, ...]) -> bool:
        """Whether a room with that history has all that happened in this copy."""
        last = self.history[-1]
        return any(
            (reign.term, reign.host) == (last.term, last.host) and reign.seconds + _SLACK >= last.seconds
            for reign in history
        )
