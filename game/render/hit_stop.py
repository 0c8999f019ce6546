"""The held instant of a hit. Only the picture of the victim and the ball waits, and it then catches up."""

from typing import Final

from game.physics.units import TICK_RATE
from game.sim.characters.poses import smoothstep

HOLD_TICKS: Final = 0.07 * TICK_RATE
_CATCH_UP_TICKS: Final = 6.0


def hold_weight(age: float) -> float:
    """How much of the held picture is shown, `age` ticks after a hit."""
    return 0.0 if age < 0 else 1 - smoothstep((age - HOLD_TICKS) / _CATCH_UP_TICKS)
