"""Finds the bounding volumes that overlap, without comparing every pair."""

from math import floor, inf
from typing import Final, final

from mypy_extensions import mypyc_attr

from game.vector import ZERO, Vec3, distance_squared

_CELL_SIZE: Final = 2.0  # metres along the side of a grid cell
_MAX_QUERY: Final = 4.0  # metres across the widest query that one cell can answer
_MAX_COLUMN: Final = 4096  # on either side of the origin, so that a cell has one number
_MAX_CACHED: Final = 4096  # cells


@final
@mypyc_attr(acyclic=True)
class Aabb:
    """An axis-aligned bounding box, with the index of what it holds."""

    def __init__(self, index: int, low: Vec3, high: Vec3) -> None:
        self.index: Final = index
        self.low: Final = low
        self.high: Final = high

    def overlaps(self, low: Vec3, high: Vec3) -> bool:
        return _at_most(self.low, high) and _at_most(low, self.high)


def _at_most(a: Vec3, b: Vec3) -> bool:
    return a.x <= b.x and a.z <= b.z and a.y <= b.y


class UniformGrid:
    """A grid over fixed AABBs, seen from above. A cell is filled when it is first asked for."""

    def __init__(self, bounds: list[Aabb]) -> None:
        self.bounds = bounds
        self._cells: dict[int, list[Aabb]] = {}

    def candidates(self, low: Vec3, high: Vec3) -> list[Aabb]:
        """A list that includes every AABB that overlaps the given one."""
        if len(self.bounds) <= 16 or max(high.x - low.x, high.z - low.z) >= _MAX_QUERY:  # so few need no grid
            return self.bounds
        column, row = floor(low.x / _CELL_SIZE), floor(low.z / _CELL_SIZE)
        if abs(column) >= _MAX_COLUMN:
            return self.bounds
        if (cell := self._cells.get(key := 2 * _MAX_COLUMN * row + column)) is None:
            if len(self._cells) == _MAX_CACHED:
                self._cells.clear()
            cell = self._cells[key] = self._make_cell(column, row)
        return cell

    def _make_cell(self, column: int, row: int) -> list[Aabb]:
        """The candidates for any small query whose low corner is in this cell."""
        x, z, side = column * _CELL_SIZE, row * _CELL_SIZE, _CELL_SIZE + _MAX_QUERY
        low, high = Vec3(x, -inf, z), Vec3(x + side, inf, z + side)
        return [each for each in self.bounds if each.overlaps(low, high)]


def overlapping_spheres(centers: list[Vec3], radii: list[float]) -> list[tuple[int, int]]:
    """The index pairs of spheres that overlap, the lower index first. This is sweep and prune along one axis."""
    axis = _widest_axis(centers)
    starts = [center[axis] - radius for center, radius in zip(centers, radii)]
    order = sorted(range(len(centers)), key=starts.__getitem__)
    spheres = [_Sphere(index, centers[index], radii[index], starts[index]) for index in order]
    pairs: list[tuple[int, int]] = []
    for rank, sphere in enumerate(spheres):
        end = sphere.center[axis] + sphere.radius
        for later in range(rank + 1, len(spheres)):
            other = spheres[later]
            if other.start > end:
                break
            if sphere.touches(other):
                pairs.append((min(sphere.index, other.index), max(sphere.index, other.index)))
    return pairs


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Sphere:
    def __init__(self, index: int, center: Vec3, radius: float, start: float) -> None:
        self.index: Final = index
        self.center: Final = center
        self.radius: Final = radius
        self.start: Final = start  # its lowest coordinate along the sweep's axis

    def touches(self, other: "_Sphere") -> bool:
        reach = self.radius + other.radius
        return distance_squared(self.center, other.center) <= reach * reach


def _widest_axis(points: list[Vec3]) -> int:
    """The axis along which the points vary most, so that the fewest overlap along it."""
    total = squares = ZERO
    for point in points:
        total, squares = total + point, squares + point.scaled(point)
    variance = squares * len(points) - total.scaled(total)
    return 0 if variance.x == variance.max_component() else 2 if variance.z >= variance.y else 1
