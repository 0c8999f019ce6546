"""Ballistics: finds the velocity and spin that take a ball to an aim point."""

from math import sqrt
from typing import Final, NamedTuple

from game.physics.balls.step import LIFT
from game.physics.trig import facing, sin_cos
from game.physics.units import PhysicsSettings
from game.sim.characters.player import Player
from game.sim.command import Style
from game.vector import UP, ZERO, Vec3, cross, dot, length

_CURVE_ACCELERATION: Final = 13.0  # a curve ball's sideways acceleration, in metres per second squared
_CURVE_SPEED: Final = 0.9  # a curve ball's speed, as a fraction of a straight throw's
_MAX_SURFACE_SPEED: Final = 45.0  # metres per second
_COS_AIMED_AT: Final = 0.965  # 15 degrees
_LOB_HEIGHT: Final = 2.6  # metres over the straight line, at no distance. It grows by a fifth of the distance.


class Launch(NamedTuple):
    velocity: Vec3
    surface_velocity: Vec3  # spin, times the radius
    seconds: float  # until it arrives


def launch(offset: Vec3, speed: float, style: Style, physics: PhysicsSettings) -> Launch:
    """`offset` is from the hand to the aim point. A ball too slow to get there goes as far as it can."""
    distance, acceleration, surface_velocity = length(offset), UP * -physics.gravity, ZERO
    if style == Style.LOB and physics.gravity:
        seconds = sqrt(8 * (_LOB_HEIGHT + distance / 5) / physics.gravity)
        return Launch(velocity_to_arrive(offset, seconds, physics), surface_velocity, seconds)
    drag_ratio = 1 + physics.drag * distance / 2  # the initial speed divided by the mean speed
    if style in (Style.CURVE_LEFT, Style.CURVE_RIGHT) and physics.drag and (run := length(offset.horizontal())):
        speed *= _CURVE_SPEED
        lift = LIFT * physics.drag * speed / drag_ratio * run / distance
        side = -1 if style == Style.CURVE_LEFT else 1
        surface_velocity = UP * (min(_CURVE_ACCELERATION * min(speed / 20, 1.0) / lift, _MAX_SURFACE_SPEED) * side)
        acceleration = acceleration + cross(surface_velocity, offset / run) * (lift / sqrt(drag_ratio))

    # Solve |offset - acceleration * t^2 / 2| = mean speed * t for the earlier time.
    mean, accel_sq = speed / drag_ratio, dot(acceleration, acceleration)
    b = dot(offset, acceleration) + mean * mean
    discriminant = b * b - accel_sq * distance * distance
    in_range = discriminant > 0 < b
    seconds = sqrt(2 * distance * distance / (b + sqrt(discriminant)) if in_range else 2 * distance / sqrt(accel_sq))
    velocity = offset - acceleration * (seconds * seconds / 2 * (1 - (drag_ratio - 1) * 2 / 3))
    return Launch(velocity * (speed / length(velocity)), surface_velocity, seconds)


def velocity_to_arrive(offset: Vec3, seconds: float, physics: PhysicsSettings) -> Vec3:
    """The launch velocity with which a ball without spin covers `offset` in `seconds`."""
    fall = physics.gravity * seconds * seconds / 2
    loss = physics.drag * sqrt(dot(offset, offset) + fall * fall / 3) / 2
    return (offset + UP * (fall * (1 - loss * 2 / 3))) * ((1 + loss) / seconds)


def closest_approach(offset: Vec3, velocity: Vec3, gravity: float) -> tuple[float, Vec3]:
    """The seconds until a ball is nearest to a point, seen from above, and where it then is in relation to that.

    `offset` is from the ball to the point. The seconds are 0 if it is not getting nearer. Drag and spin are left out.
    """
    level = velocity.horizontal()
    closing = dot(offset, level)
    seconds = closing / dot(level, level) if closing > 0 else 0.0
    return seconds, velocity * seconds - UP * (gravity * seconds * seconds / 2) - offset


def nearest_to_crosshair(player: Player, targets: list[Vec3], min_cosine: float) -> Vec3 | None:
    """The target at the least angle from the view, seen from above. `min_cosine` limits that angle."""
    forward = facing(player.yaw)
    found: Vec3 | None = None
    for feet in targets:
        offset = (feet - player.controller.feet).horizontal()
        if (distance := length(offset)) > 0.1 and (cosine := dot(forward, offset) / distance) > min_cosine:
            min_cosine, found = cosine, feet
    return found


def range_to(player: Player, target: Vec3) -> float:
    """The distance along the view at which a throw has come as far as a target."""
    return length((target - player.controller.feet).horizontal()) / max(sin_cos(player.pitch)[1], 0.5)


def is_winding_up_at(thrower: Player, target: Player) -> bool:
    """Whether a player has a throw ready, and is turned toward an opponent. It allows for leading a runner."""
    if not (thrower.power and thrower.armed) or thrower.team == target.team:
        return False
    offset = (target.controller.feet - thrower.controller.feet).horizontal()
    return dot(facing(thrower.yaw), offset) > _COS_AIMED_AT * length(offset)
