"""Buffers one seat's commands by tick. Each tick consumes one, so sending more or sooner gains nothing."""

from typing import Final

from game.net.wire_format import COMMAND, unpack_commands
from game.physics.units import TICK_RATE
from game.sim.command import Command

MAX_WAIT: Final = 24  # the most ticks to wait for a late command, while its player stands still
_MAX_AHEAD: Final = TICK_RATE  # Commands for more than this many ticks ahead are dropped.
# A tick of waiting costs one credit and a punctual tick earns a fraction of one, so a client cannot lag for ever.
_MAX_CREDIT: Final = 60.0
_CREDIT_PER_TICK: Final = 0.25
_MAX_REPEAT: Final = 12  # the most ticks for which a missing command repeats the last movement


class CommandBuffer:
    def __init__(self, tick: int, yaw: float) -> None:
        self.next = tick  # the first tick that has had no command
        self._queued: dict[int, Command] = {}
        self._newest, self._last = tick - 1, Command(yaw=yaw)
        self._credit = _MAX_CREDIT

    def receive(self, first: int, packed: bytes, now: int) -> None:
        known = max(self._newest + 1 - first, 0)  # A client repeats its commands, and messages may be reordered.
        for tick, command in enumerate(unpack_commands(packed[known * COMMAND.size :]), first + known):
            if tick < now + _MAX_AHEAD:
                self._newest, self._last = tick, command
                if tick >= self.next:
                    self._queued[tick] = command

    def due(self, now: int) -> list[tuple[int, Command]]:
        """Return the commands up to and including tick `now`, stopping at one that is still awaited."""
        due = []
        while self.next <= now:
            command = self._queued.pop(self.next, None)
            if command is None and self.next > self._newest and now - self.next < MAX_WAIT and self._credit >= 1:
                break
            due.append((self.next, command or self._substitute()))
            self.next += 1
        change = -1.0 if self.next <= now else _CREDIT_PER_TICK
        self._credit = min(max(self._credit + change, 0.0), _MAX_CREDIT)
        return due

    def _substitute(self) -> Command:
        last = self._last
        move = last.move if 0 < self.next - self._newest < _MAX_REPEAT else (0.0, 0.0)
        return Command(move, last.yaw, last.pitch, charge=last.charge)
