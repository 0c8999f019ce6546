"""Throws a ball off a pad."""

from typing import Final

from game.physics.balls.state import Ball
from game.physics.collision.scene import CollisionScene
from game.physics.pads import Pad, ball_velocity
from game.physics.units import PhysicsSettings
from game.vector import UP, ZERO, Vec3, length, lerp

_TOUCH: Final = 0.005  # metres
_THICKNESS: Final = 0.3  # metres of a pad below its top


def launch_ball(ball: Ball, index: int, start: Vec3, scene: CollisionScene, physics: PhysicsSettings) -> None:
    """Call it once the ball has moved. `start` is where it was before this tick."""
    if not physics.gravity:
        return
    path = [start, *[hit.point + hit.normal * ball.radius for hit in scene.report.impacts if hit.ball == index]]
    has_bounced = len(path) > 1
    path.append(ball.position)
    for pad in scene.colliders.pads:
        is_leaving = ball.velocity.y > 0 and not (ball.supports or has_bounced) and _touches(pad, start, ball.radius)
        if not is_leaving and any(_passes(pad, path[i - 1], path[i], ball.radius) for i in range(1, len(path))):
            ball.velocity = ball_velocity(pad.target + UP * ball.radius - ball.position, physics)
            ball.surface_velocity, ball.supports, ball.sleep_timer = ZERO, None, 0
            return


def _passes(pad: Pad, start: Vec3, end: Vec3, radius: float) -> bool:
    if _touches(pad, end, radius):
        return True
    crosses_top = (start.y > pad.position.y) != (end.y > pad.position.y)
    return crosses_top and _touches(pad, lerp(start, end, (start.y - pad.position.y) / (start.y - end.y)), radius)


def _touches(pad: Pad, center: Vec3, radius: float) -> bool:
    offset = center - pad.position
    outside = Vec3(max(length(offset.horizontal()) - pad.radius, 0.0), max(offset.y, -_THICKNESS - offset.y, 0.0), 0)
    return length(outside) <= radius + _TOUCH
