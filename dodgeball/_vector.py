"""A position or a velocity."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple


class Vector(NamedTuple):
    """In metres, or metres per second. Y is up. Blue starts toward +z, and orange toward -z."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    @property
    def length(self) -> float:
        return hypot(*self)

    def __add__(self, other: Sequence[float]) -> Vector:  # type: ignore[override]
        return Vector(self.x + other[0], self.y + other[1], self.z + other[2])

    def __sub__(self, other: Sequence[float]) -> Vector:
        return Vector(self.x - other[0], self.y - other[1], self.z - other[2])

    def __mul__(self, factor: float) -> Vector:  # type: ignore[override]
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> Vector:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vector:
        return self * (1 / divisor)

    def __neg__(self) -> Vector:
        return self * -1

    def __repr__(self) -> str:
        return f"Vector({self.x:.2f}, {self.y:.2f}, {self.z:.2f})"
