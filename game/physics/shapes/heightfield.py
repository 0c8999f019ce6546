"""The terrain as a heightfield centred on the origin, with two triangles per cell."""

from collections.abc import Sequence
from math import ceil, frexp, ldexp
from typing import Final, NamedTuple

import numpy as np

from game.physics.shapes.terrain_mesh import TerrainMesh
from game.physics.units import Floats
from game.vector import Vec3

_MAX_CELLS: Final = 512  # along one side, which limits subdivision
_CELLS_PER_HILL_RADIUS: Final = 6  # With fewer, balls feel the facets. With more, there is too much to draw.


class Hill(NamedTuple):
    x: float
    z: float
    radius: float
    height: float


class Terrain:
    def __init__(self, width: float, depth: float, heights: Floats) -> None:
        """Rows of `heights` run from -z to +z, and columns from -x to +x."""
        self.heights = heights
        self.half_x, self.half_z = width / 2, depth / 2
        self.rows, self.columns = len(heights) - 1, len(heights[0]) - 1
        self.cell_x, self.cell_z = width / self.columns, depth / self.rows
        self.xs = np.arange(self.columns + 1) * self.cell_x - self.half_x
        self.zs = np.arange(self.rows + 1) * self.cell_z - self.half_z
        self.lowest, self.highest = float(heights.min()), float(heights.max())
        self._rows_read: list[list[float]] = [[] for _ in heights]  # a list is quicker to index than an array
        self._meshes: dict[int, TerrainMesh] = {}
        self._last_mesh: TerrainMesh | None = None
        self._last_radius = 0.0

    def divided(self, cell: float) -> "Terrain":
        """The same terrain, subdivided into cells of at most this size as far as _MAX_CELLS allows."""
        heights = self.height_at(*np.meshgrid(_subdivide(self.xs, cell), _subdivide(self.zs, cell)))
        return Terrain(2 * self.half_x, 2 * self.half_z, heights)

    def with_hills(self, hills: Sequence[Hill]) -> "Terrain":
        if not hills:
            return self
        fine = self.divided(min(1.0, min(hill.radius for hill in hills) / _CELLS_PER_HILL_RADIUS))
        x, z, heights = fine.xs, fine.zs[:, None], fine.heights
        for hill in hills:
            dx, dz = (x - hill.x) / hill.radius, (z - hill.z) / hill.radius
            dome = np.maximum(1 - dx * dx - dz * dz, 0)
            heights += hill.height * dome * dome
        return Terrain(2 * self.half_x, 2 * self.half_z, heights)

    def height_at(self, x: Floats, z: Floats) -> Floats:
        """Interpolate the height at many points. A point beyond the edge gets the height of the edge."""
        u = np.minimum(np.maximum((x + self.half_x) / self.cell_x, 0), self.columns)
        v = np.minimum(np.maximum((z + self.half_z) / self.cell_z, 0), self.rows)
        column = np.minimum(u.astype(np.int32), self.columns - 1)
        row = np.minimum(v.astype(np.int32), self.rows - 1)
        u, v = u - column, v - row
        upper = u >= v
        first, last = self.heights[row, column], self.heights[row + 1, column + 1]
        middle = self.heights[row + ~upper, column + upper]
        heights: Floats = first + (middle - first) * np.maximum(u, v) + (last - middle) * np.minimum(u, v)
        return heights

    def height_under(self, point: Vec3) -> float:
        """Interpolate the height at one point."""
        u = min(max((point.x + self.half_x) / self.cell_x, 0.0), float(self.columns))
        v = min(max((point.z + self.half_z) / self.cell_z, 0.0), float(self.rows))
        column, row = min(int(u), self.columns - 1), min(int(v), self.rows - 1)
        u, v = u - column, v - row
        first, last = self._sample(row, column), self._sample(row + 1, column + 1)
        if u >= v:
            return first + ((middle := self._sample(row, column + 1)) - first) * u + (last - middle) * v
        return first + ((middle := self._sample(row + 1, column)) - first) * v + (last - middle) * u

    def _sample(self, row: int, column: int) -> float:
        if not self._rows_read[row]:
            self._rows_read[row] = self.heights[row].tolist()
        return self._rows_read[row][column]

    def mesh(self, radius: float) -> TerrainMesh:
        """The collision mesh for a body of this radius. Radii within the same power of two share one."""
        if self._last_mesh is None or radius != self._last_radius:  # Most bodies are of one size.
            power = frexp(radius)[1]
            if power not in self._meshes:
                self._meshes[power] = TerrainMesh(self.xs, self.zs, self.heights, ldexp(1.0, power))
            self._last_mesh, self._last_radius = self._meshes[power], radius
        return self._last_mesh


def _subdivide(lines: Floats, cell: float) -> Floats:
    """Grid lines at most `cell` apart, as far as _MAX_CELLS allows, that include the given ones."""
    cells = len(lines) - 1
    parts = max(1, min(ceil(float(lines[1] - lines[0]) / cell - 1e-9), _MAX_CELLS // cells))
    fine: Floats = lines[0] + np.arange(cells * parts + 1) * ((lines[-1] - lines[0]) / (cells * parts))
    return fine
