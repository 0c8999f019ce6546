"""Rigid transforms, and the single-precision matrices that the C loops take them as."""

from struct import pack
from typing import Final, final

import numpy as np
from mypy_extensions import mypyc_attr

from game.physics.rotation import Mat3
from game.physics.shapes.box import BoxMotion
from game.physics.units import Floats
from game.vector import Vec3


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Transform:
    """A rotation, and then a translation."""

    def __init__(self, rotation: Mat3, offset: Vec3) -> None:
        self.rotation: Final = rotation
        self.offset: Final = offset

    def apply(self, point: Vec3) -> Vec3:
        return self.rotation * point + self.offset


def pack_transforms(transforms: list[Transform]) -> bytes:
    """A column-major 4 x 4 matrix for each transform."""
    numbers: list[float] = []
    for each in transforms:
        x, y, z, at = each.rotation.x, each.rotation.y, each.rotation.z, each.offset
        numbers += [x.x, x.y, x.z, 0.0, y.x, y.y, y.z, 0.0, z.x, z.y, z.z, 0.0, at.x, at.y, at.z, 1.0]
    return pack_floats(numbers)


def pack_poses(motions: list[BoxMotion], seconds: float) -> bytes:
    return pack_transforms([Transform(each.rotation_at(seconds), each.center_at(seconds)) for each in motions])


def pack_floats(numbers: list[float]) -> bytes:
    """In single precision. `array` is slower, as it parses each number like an argument."""
    return pack(f"{len(numbers)}f", *numbers)


def vector_rows(vectors: list[Vec3]) -> Floats:
    """The vectors as the rows of an array."""
    return np.array([part for each in vectors for part in [each.x, each.y, each.z]], np.float64).reshape(-1, 3)
