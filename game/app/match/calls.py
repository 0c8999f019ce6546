"""Remembers each player's last call, such as "Pass!", for as long as it shows over their head."""

from typing import NamedTuple

from game.physics.units import TICK_RATE

_SHOWN_TICKS = 3 * TICK_RATE


class MadeCall(NamedTuple):
    text: str
    tick: int


class Calls(dict[int, MadeCall]):
    """By seat."""

    def shown_over(self, seat: int, tick: int) -> str:
        call = self.get(seat)
        return call.text if call and tick < call.tick + _SHOWN_TICKS else ""
