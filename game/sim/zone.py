"""A part of the arena that a mode owns, such as a hill to hold, or the ground round a king."""

from typing import Final, NamedTuple

from game.physics.balls.state import NOBODY
from game.vector import ZERO, Vec3, length

CROWN_RADIUS: Final = 0.9  # metres. A zone this small is round one player, and is drawn with a crown over it.
_HEIGHT: Final = 2.0  # metres above and below its centre: more than a jump, and less than a storey


class Zone(NamedTuple):
    center: Vec3  # on the floor
    radius: float  # metres
    team: int = NOBODY  # whose colour it has
    label: str = ""  # for the HUD, which marks only a zone that has one. Mark it with `N_`.


NO_ZONE: Final = Zone(ZERO, 0.0)


def is_in_zone(zone: Zone, feet: Vec3) -> bool:
    offset = feet - zone.center
    return length(offset.horizontal()) < zone.radius and abs(offset.y) < _HEIGHT
