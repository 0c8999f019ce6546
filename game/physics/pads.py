"""Launch pads. Each throws whatever touches it so that it comes down on a target, from wherever it touched."""

from math import sqrt
from typing import Final, NamedTuple

from game.physics.units import MAX_FALL_SPEED, TICK, PhysicsSettings
from game.vector import UP, Vec3, clamp, length, normalize, splat

_ABOVE: Final = 0.12  # This and the next are the metres from a pad's top within which feet touch it.
_BELOW: Final = 0.6
_MIN_CLEARANCE: Final = 1.5  # metres by which a flight rises above its higher end
_CLEARANCE_BY_DISTANCE: Final = 0.22
_MAX_STEPS: Final = 600  # in which a ball's flight is tried out
_ATTEMPTS: Final = 10
_TOLERANCE: Final = 0.02  # metres


class Pad(NamedTuple):
    position: Vec3  # the middle of its top
    target: Vec3
    radius: float


def is_over_pad(pad: Pad, feet: Vec3, reach: float, rise: float) -> bool:
    """Whether a square that extends `reach` from the feet touches a pad, or did on its way up or down by `rise`."""
    height = feet.y - pad.position.y
    if min(height, height - rise) > _ABOVE or max(height, height - rise) < -_BELOW:
        return False
    offset = (pad.position - feet).horizontal()
    return length(offset - clamp(offset, splat(-reach), splat(reach))) <= pad.radius


def flight_seconds(offset: Vec3, gravity: float) -> float:
    """It ends in the middle of a tick, so that rounding cannot move a player's landing to another."""
    apex = _apex_of(offset)
    fall, gathering = apex - offset.y, MAX_FALL_SPEED * MAX_FALL_SPEED / (2 * gravity)
    down = sqrt(2 * min(fall, gathering) / gravity) + max(fall - gathering, 0.0) / MAX_FALL_SPEED
    return (int((sqrt(2 * apex / gravity) + down) / TICK) + 0.5) * TICK


def player_velocity(offset: Vec3, gravity: float) -> Vec3:
    """A player goes across for the whole of the tick in which they land."""
    seconds = flight_seconds(offset, gravity)
    up = offset.y / seconds + gravity * seconds / 2
    if up - gravity * seconds < -MAX_FALL_SPEED:
        up = sqrt(2 * gravity * _apex_of(offset))
    return offset.horizontal() / (seconds + TICK / 2) + UP * up


def ball_velocity(offset: Vec3, physics: PhysicsSettings) -> Vec3:
    """Drag has no closed form, so this finds the velocity by Newton's method, in the upright plane of the flight."""
    seconds, wanted = flight_seconds(offset, physics.gravity), Vec3(length(offset.horizontal()), offset.y, 0)
    velocity = wanted / seconds + UP * (physics.gravity * seconds / 2)
    for _ in range(_ATTEMPTS):
        end = _end_of_flight(velocity, seconds, physics)
        miss, step = wanted - end, 1e-4 * length(velocity)
        if length(miss) < _TOLERANCE:
            break
        by_x = (_end_of_flight(velocity + Vec3(step, 0, 0), seconds, physics) - end) / step
        by_y = (_end_of_flight(velocity + UP * step, seconds, physics) - end) / step
        determinant = by_x.x * by_y.y - by_x.y * by_y.x
        if determinant < 1e-12:  # The air is too thick for any throw to get there.
            break
        velocity = (
            velocity + Vec3(miss.x * by_y.y - miss.y * by_y.x, miss.y * by_x.x - miss.x * by_x.y, 0) / determinant
        )
    return normalize(offset.horizontal()) * velocity.x + UP * velocity.y


def arc(start: Vec3, target: Vec3, pieces: int) -> list[Vec3]:
    """Points along a player's flight. Its shape is the same under any gravity."""
    seconds, velocity = flight_seconds(target - start, 1.0), player_velocity(target - start, 1.0)
    times = [seconds * piece / pieces for piece in range(pieces + 1)]
    return [start + velocity * time - UP * (time * time / 2) for time in times]


def _apex_of(offset: Vec3) -> float:
    return max(offset.y, 0.0) + max(_MIN_CLEARANCE, _CLEARANCE_BY_DISTANCE * length(offset.horizontal()))


def _end_of_flight(velocity: Vec3, seconds: float, physics: PhysicsSettings) -> Vec3:
    step, position = max(TICK, seconds / _MAX_STEPS), Vec3(0, 0, 0)
    while seconds > 0:
        velocity, part = velocity / (1 + length(velocity) * physics.drag * step), min(step, seconds)
        position = position + (velocity - UP * (physics.gravity * part / 2)) * part
        velocity, seconds = velocity - UP * (physics.gravity * part), seconds - step
    return position
