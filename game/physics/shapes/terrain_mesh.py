"""The terrain's collision mesh, with only as much detail as a body of one size can feel.

One small hill makes a terrain's whole grid fine, and a body would then touch thousands of triangles at once. So a mesh
keeps only the grid lines that shape the ground, and none that are much closer together than the body is wide.
"""

from math import ceil
from typing import Final

import numpy as np

from game.physics.shapes.box import Box
from game.physics.shapes.convex_solid import FLAT_GROUND_KEY, Polyhedron, SurfaceKind
from game.physics.shapes.terrain_triangle import TerrainTriangle
from game.physics.units import SKIN, Floats
from game.vector import Vec3

_SLAB_DEPTH: Final = 1000.0  # the thickness, in metres, of the box that stands for flat ground
_TOLERANCE: Final = 2 * SKIN  # metres by which leaving out a grid line may move the ground
_MAX_SPACING: Final = 2.0  # metres between the lines that are kept, however large the body
_MAX_CACHED: Final = 8192  # cells, and blocks of cells
_CELLS_ACROSS: Final = 4  # the widest cell may be divided into this many where the ground is not flat


class TerrainMesh:
    def __init__(self, xs: Floats, zs: Floats, heights: Floats, body_size: float) -> None:
        """`heights` has a row for each of `zs` and a column for each of `xs`, which are evenly spaced."""
        widest = min(body_size, _MAX_SPACING)
        columns, rows = _lines_to_keep(xs, heights.T, widest), _lines_to_keep(zs, heights, widest)
        self._xs: list[float] = xs[columns].tolist()
        self._zs: list[float] = zs[rows].tolist()
        self._heights = heights[np.ix_(rows, columns)]
        self._highest = float(self._heights.max())
        self.stride = 2 * max(widest, float(xs[1] - xs[0]), float(zs[1] - zs[0]))  # metres that span few cells
        self._blocks: dict[int, tuple[float, Box | None]] = {}
        self._cells: dict[int, list[TerrainTriangle]] = {}

    def solids(self, low: Vec3, high: Vec3) -> list[Polyhedron]:
        """The terrain solids that may touch an AABB."""
        xs, zs = self._xs, self._zs
        if low.y > self._highest or high.x < xs[0] or high.z < zs[0] or low.x > xs[-1] or low.z > zs[-1]:
            return []
        left, right = _cell_at(xs, low.x), _cell_at(xs, high.x) + 1
        back, front = _cell_at(zs, low.z), _cell_at(zs, high.z) + 1
        top, slab = self._block(back, front, left, right)
        if low.y > top:
            return []
        if slab:
            return [slab]
        triangles: list[Polyhedron] = []
        for row in range(back, front):
            for column in range(left, right):
                triangles += self._cell(row, column)
        return triangles

    def _block(self, back: int, front: int, left: int, right: int) -> tuple[float, Box | None]:
        columns, rows = len(self._xs), len(self._zs)
        key = (((front - back) * columns + right - left) * rows + back) * columns + left
        if (block := self._blocks.get(key)) is None:
            if len(self._blocks) == _MAX_CACHED:
                self._blocks.clear()
            block = self._blocks[key] = self._make_block(back, front, left, right)
        return block

    def _make_block(self, back: int, front: int, left: int, right: int) -> tuple[float, Box | None]:
        """The highest point between these grid lines, and one box for all of that ground if it is flat."""
        block: list[float] = self._heights[back : front + 1, left : right + 1].ravel().tolist()
        top = max(block)
        if top != min(block):
            return top, None
        low, high = Vec3(self._xs[left], -_SLAB_DEPTH, self._zs[back]), Vec3(self._xs[right], 0, self._zs[front])
        return top, Box(FLAT_GROUND_KEY, SurfaceKind.GROUND, (low + high) / 2 + Vec3(0, top, 0), (high - low) / 2)

    def _cell(self, row: int, column: int) -> list[TerrainTriangle]:
        if (cell := self._cells.get(index := row * len(self._xs) + column)) is None:
            if len(self._cells) == _MAX_CACHED:
                self._cells.clear()
            cell = self._cells[index] = self._make_cell(row, column)
        return cell

    def _make_cell(self, row: int, column: int) -> list[TerrainTriangle]:
        corners = (row, column), (row + 1, column), (row + 1, column + 1), (row, column + 1)
        a, b, c, d = [Vec3(self._xs[i], self._heights.item(k, i), self._zs[k]) for k, i in corners]
        key, edge = -2 - 2 * (row * len(self._xs) + column), (-self._xs[0], -self._zs[0])
        return [TerrainTriangle(key, (a, b, c), edge), TerrainTriangle(key - 1, (a, c, d), edge)]


def _cell_at(lines: list[float], value: float) -> int:
    """The index of the cell between grid lines that holds a value, or is nearest to it. `bisect` would box it."""
    low, high = 0, len(lines) - 1
    while high - low > 1:
        middle = (low + high) >> 1
        if value < lines[middle]:
            high = middle
        else:
            low = middle
    return low


def _lines_to_keep(lines: Floats, heights: Floats, widest: float) -> list[int]:
    """Choose grid lines by Douglas-Peucker simplification. `heights` has a row for each line."""
    spacing, last = float(lines[1] - lines[0]), len(lines) - 1
    max_gap, min_gap = max(int(widest / spacing), 1), ceil(widest / _CELLS_ACROSS / spacing)
    if max_gap == 1:
        return list(range(last + 1))
    kept, gaps = [0, last], [(0, last)]
    for start, end in gaps:  # the list grows as gaps are split
        if end - start < 2 * min_gap:
            continue
        inner = np.arange(start + min_gap, end - min_gap + 1)
        chord = heights[start] + (heights[end] - heights[start]) * ((inner - start) / (end - start))[:, None]
        errors = abs(heights[inner] - chord).max(axis=1)
        if (curved := float(errors.max()) > _TOLERANCE) or end - start > max_gap:
            kept.append(split := int(inner[errors.argmax()]) if curved else (start + end) // 2)
            gaps += [(start, split), (split, end)]
    return sorted(kept)
