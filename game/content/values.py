"""The kinds of value in a level file, with their limits. Every number has both bounds, which rejects nan and inf."""

from typing import Annotated

from msgspec import Meta, Struct

from game.vector import Vec3

Coordinate = Annotated[float, Meta(ge=-10_000, le=10_000)]
Length = Annotated[float, Meta(ge=0.001, le=10_000)]
Angle = Annotated[float, Meta(ge=-36_000, le=36_000)]
Color = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Point = tuple[Coordinate, Coordinate, Coordinate]
Angles = tuple[Angle, Angle, Angle]

NONE = (0.0, 0.0, 0.0)


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a level file. Its fields are the keys, which is all that the reader and the writer need to know."""


def point(vector: Vec3) -> Point:
    """Round a vector to the millimetre."""
    return round(vector.x, 3) + 0.0, round(vector.y, 3) + 0.0, round(vector.z, 3) + 0.0


def mirrored_vector(vector: Point) -> Point:
    """The vector as seen in a mirror that stands on the centre line."""
    return vector[0], vector[1], 0.0 - vector[2]


def mirrored_angles(angles: Angles) -> Angles:
    """A mirror reverses turns about the two axes that lie in it."""
    return 0.0 - angles[0], 0.0 - angles[1], angles[2]
