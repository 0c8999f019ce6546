"""A ball in the air, and the hands that may stop it."""

from msgspec import Struct
from pyglm.glm import dot, dvec3, length

from game.physics.balls import NOBODY
from game.physics.trig import facing
from game.physics.units import LEVEL, TICK, UP
from game.sim.player import Player

REACH = 0.85  # metres from a player's spine to the centre of a ball. Its body is met at 0.5 to 0.63.
_KNEES, _CROWN = 0.45, 1.55  # the ends of that spine
_AHEAD = 0.4  # the cosine of the widest angle from the view at which a ball can be caught or blocked


class Live(Struct, frozen=True):
    """A throw that has not yet met the ground, a box or another ball."""

    by: int  # an index into the world's figures
    team: int
    since: int  # a tick
    to: int = NOBODY  # who a pass is for. A pass hurts nobody.
    due: int = 0  # the tick on which a pass arrives


def within_reach(player: Player, ball: dvec3, velocity: dvec3) -> bool:
    """Whether the ball is, by the end of this tick."""
    offset = ball + velocity * TICK - player.walker.feet
    return length(offset - UP * min(max(offset.y, _KNEES), _CROWN)) < REACH


def faces(player: Player, velocity: dvec3) -> bool:
    """A ball that drops steeply can be caught by looking up at it, or just by turning toward it."""
    return any(
        -dot(view, way) > _AHEAD * length(way)
        for view, way in ((facing(player.yaw), velocity * LEVEL), (facing(player.yaw, player.pitch), velocity))
    )


def blocked(player: Player, velocity: dvec3) -> dvec3:
    """The velocity of a ball that has met the one in a player's hands."""
    return facing(player.yaw) * (0.2 * length(velocity)) + UP * 3.5
