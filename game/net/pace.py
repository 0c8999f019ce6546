"""The server's clock, as a client can know it."""

from collections import deque
from statistics import median

from game.physics.units import TICK_RATE

_SAMPLES = 25  # of which a stall spoils fewer than half
_MARGIN = 3.0  # ticks by which a command should be early: two wait to be sent together, and one is for jitter
_CUSHION = 5.5  # ticks between snapshots, and for jitter


class Pace:
    def __init__(self) -> None:
        self._offsets: deque[float] = deque(maxlen=_SAMPLES)
        self._offset = 0.0

    def note(self, tick: int, now: float) -> None:
        """A snapshot has come. `now` is in seconds, by the client's own clock."""
        self._offsets.append(tick - now * TICK_RATE)
        self._offset = median(self._offsets)

    def ahead(self, now: float, round_trip: float) -> float:
        """The tick whose command, sent now, reaches the server just in time."""
        return self._offset + (now + round_trip) * TICK_RATE + _MARGIN

    def behind(self, now: float) -> float:
        """The latest tick that will most likely have a snapshot on either side."""
        return self._offset + now * TICK_RATE - _CUSHION
