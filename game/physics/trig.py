"""Angles from arithmetic alone, because `math.sin` differs in its last bit between platforms."""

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
