"""What a setting builds round a level, and the blocks and beams that buildings are made of."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.render.geometry.buffers import Texture
from game.render.geometry.mesh import Mesh, flipped, grid, lathe, scattered, tube
from game.vector import Vec3

WATER_DEPTH = 2.7  # metres below the level's lowest point. A falling player respawns before the camera goes under.
CORNERS = (-1, -1), (1, -1), (1, 1), (-1, 1)
Block = tuple[Sequence[float], Sequence[float], str]  # the middle of its base, its size and its colour


class Site(NamedTuple):
    """The ground that a level takes up."""

    center: Vec3  # at the height of its lowest point
    half_x: float
    half_z: float

    @classmethod
    def between(cls, low: Vec3, high: Vec3) -> "Site":
        return cls(Vec3((low.x + high.x) / 2, low.y, (low.z + high.z) / 2), (high.x - low.x) / 2, (high.z - low.z) / 2)

    def outside(self, x: float, z: float, gap: float, height: float = 0.0) -> tuple[float, float, float]:
        """A point `gap` metres outside. `x` and `z` run from -1 to 1 along the sides, and one of them is at an end."""
        return (self.center + Vec3(x * (self.half_x + gap), height, z * (self.half_z + gap))).as_tuple()

    def plane(self, gap: float, height: float, color: str, texture_size: float = 1.0) -> Mesh:
        corners = np.array([self.outside(x, z, gap, height) for z in (-1, 1) for x in (-1, 1)])
        return Mesh.of(corners, grid(2, 2), color, corners[:, ::2] / texture_size)

    def band(self, start: tuple[float, float], extent: tuple[float, float], color: str) -> Mesh:
        """A strip all round the site. `start` and `extent` are each a distance outward and a height."""
        edges = start, (start[0] + extent[0], start[1] + extent[1])
        rings = [[self.outside(x, z, *edge) for x, z in CORNERS] for edge in edges]
        return Mesh.of(rings, flipped(grid(2, 4, wraps=True)), color).faceted()


class Backdrop(NamedTuple):
    parts: Sequence[tuple[Mesh, Texture | None]]  # from near to far
    lamps: Sequence[tuple[Mesh, Texture | None]] = ()  # which give light, and take none
    seats: Mesh | None = None  # textured with the crowd
    chimneys: Sequence[tuple[float, float, float]] = ()  # where steam rises


def blocks(rows: Sequence[Block]) -> Mesh:
    return scattered([_cube(color) for _, _, color in rows], [row[0] for row in rows], [row[1] for row in rows])


def beam(start: ArrayLike, end: ArrayLike, width: float, color: str) -> Mesh:
    return tube(start, end, [(0, width), (1, width)], 3, color)


@cache
def _cube(color: str) -> Mesh:
    corner = 0.5**0.5
    return lathe([(0, 0), (0, corner), (1, corner), (1, 0)], 4, color).faceted()
