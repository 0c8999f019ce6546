"""Angles from arithmetic alone, because `math.sin` differs in its last bit between platforms."""

from math import sqrt

from pyglm.glm import dquat, dvec3

from game.physics.units import AXES

RADIAN = 0.017453292519943295  # per degree


def sin_cos(degrees: float) -> tuple[float, float]:
    """Exact at multiples of 90 degrees, and within 1e-15 elsewhere."""
    quarters = round(degrees / 90)
    x = (degrees - 90 * quarters) * RADIAN
    s = x * x
    sin = x * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72 * (1 - s / 110 * (1 - s / 156 * (1 - s / 210)))))))
    cos = 1 - s / 90 * (1 - s / 132 * (1 - s / 182 * (1 - s / 240)))
    cos = 1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56 * cos)))
    return ((sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin))[quarters % 4]


def turn(axis: dvec3, degrees: float) -> dquat:
    """The right-handed rotation about a unit axis."""
    sin, cos = sin_cos(degrees / 2)
    return dquat(cos, axis.x * sin, axis.y * sin, axis.z * sin)


def orientation(x: float, y: float, z: float) -> dquat:
    """Degrees about the world's axes, applied z first, then x, then y."""
    return turn(AXES[1], y) * turn(AXES[0], x) * turn(AXES[2], z)


def facing(yaw: float, pitch: float = 0.0) -> dvec3:
    """Yaw 0 looks along -z and grows to the left; pitch grows upward."""
    sin_yaw, cos_yaw = sin_cos(yaw)
    rise, level = sin_cos(pitch)
    return dvec3(-sin_yaw * level, rise, -cos_yaw * level)


def angle_of(y: float, x: float) -> float:
    """`atan2` in degrees, within 1e-5."""
    size = sqrt(x * x + y * y)
    if not size:
        return 0.0
    t = y / (size + abs(x))  # the tangent of half the angle, then of a quarter
    t /= 1 + sqrt(1 + t * t)
    s = t * t
    angle = (
        4
        / RADIAN
        * t
        * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * (1 / 11 - s * (1 / 13 - s / 17)))))))
    )
    return angle if x >= 0 else (180 if y >= 0 else -180) - angle


def view_along(way: dvec3) -> tuple[float, float]:
    """The yaw and pitch that face this way."""
    return angle_of(-way.x, -way.z), angle_of(way.y, sqrt(way.x * way.x + way.z * way.z))


def wrapped(degrees: float) -> float:
    """The same angle, from -180 up to 180."""
    return (degrees + 180) % 360 - 180
