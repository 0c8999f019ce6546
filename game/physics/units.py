"""The time step, the collision margin and a level's physics settings."""

from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.integer[Any]]

TICK_RATE: Final = 60
TICK: Final = 1 / TICK_RATE

# The collision margin round a player, in metres. With less, rounding in a level file makes players catch on
# seams. With more, they do not fit through gaps that look wide enough.
SKIN: Final = 0.001

MAX_FALL_SPEED: Final = 200.0  # a character's, in metres per second


@dataclass(frozen=True)
class PhysicsSettings:
    """The `[physics]` table of a level; docs/levels.md gives each unit."""

    gravity: float
    restitution: float
    friction: float
    drag: float
    walk_speed: float
    jump_speed: float
