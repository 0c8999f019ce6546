"""The bounds on the numbers in a snapshot. A room keeps its match well inside them, and a client refuses the rest.

Ordinary play comes nowhere near them. But a host's level can fling a ball or a player as far as its physics allows.
"""

from math import isfinite
from typing import Final

from game.physics.trig import wrapped
from game.sim.match.match import Match
from game.vector import ZERO, Vec3, length

MAX_DISTANCE: Final = 10_000.0  # metres from the origin
MAX_SPEED: Final = 2000.0  # metres per second
MAX_ANGLE: Final = 720.0
_MARGIN: Final = 0.5  # A room uses this share of each bound, so that rounding cannot take a number over it.


def confine(match: Match) -> None:
    """Hold back whatever has gone too far or too fast."""
    distance, speed = _MARGIN * MAX_DISTANCE, _MARGIN * MAX_SPEED
    for ball in match.balls:
        ball.position = shortened(ball.position, distance)
        ball.velocity, ball.surface_velocity = shortened(ball.velocity, speed), shortened(ball.surface_velocity, speed)
    for player in match.players:
        controller = player.controller
        controller.feet = shortened(controller.feet, distance)
        controller.walk_velocity = shortened(controller.walk_velocity, speed)
        controller.ground_velocity = shortened(controller.ground_velocity, speed)
        controller.vertical_speed = min(max(controller.vertical_speed, -speed), speed)
        if abs(player.yaw) > _MARGIN * MAX_ANGLE:
            player.yaw = wrapped(player.yaw)


def shortened(vector: Vec3, limit: float) -> Vec3:
    """The vector, cut to at most this length. One that is not finite becomes zero."""
    size = length(vector)
    if size <= limit:
        return vector
    return vector * (limit / size) if isfinite(size) else ZERO
