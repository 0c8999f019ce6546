"""Passes on the calls that members make, such as "Pass!", at most one a second from each."""

from collections.abc import Sequence

from game.net.messages import CallsMade
from game.net.room.member import Member
from game.physics.units import TICK_RATE

_INTERVAL = TICK_RATE


class Calls:
    def __init__(self) -> None:
        self._ticks = 0
        self._unsent: list[tuple[int, int]] = []  # each with its caller's number

    def add(self, member: Member, call: int) -> None:
        if self._ticks >= member.called_at + _INTERVAL:
            member.called_at = self._ticks
            self._unsent.append((member.number, call))

    def tick(self, members: Sequence[Member]) -> None:
        self._ticks += 1
        if self._unsent:
            message, self._unsent = CallsMade(self._unsent), []
            for member in members:
                if not member.away:
                    member.post(message)
