"""A grid of where a player can stand and walk. Bots find paths on it, and the referee tests what is reachable."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import ceil, inf, sqrt
from typing import Final, NamedTuple

import numpy as np

from game.physics.character.collide_and_slide import STEP_HEIGHT
from game.physics.collision.box_cast import HALF_EXTENTS
from game.physics.shapes.box import Box
from game.physics.units import Floats
from game.sim.characters.player import Bounds
from game.sim.level_geometry import LevelGeometry
from game.vector import Vec3, length

_MIN_CELL: Final = 0.5  # metres
_MAX_CELLS: Final = 128  # along one side
_CLEARANCE: Final = 0.1  # metres that a route keeps from walls
_MAX_SLOPE: Final = 1.1  # rise per metre
_SWEPT_COST: Final = 6.0  # the extra cost, in cells, of crossing a moving box's path
_JUMP_COST: Final = 5.0  # the same for a jump
_HEURISTIC_WEIGHT: Final = 1.5  # weighted A* finds a good enough path in far fewer steps
_CELLS_PER_SLICE: Final = 40


class Surfaces(NamedTuple):
    """For each cell, the heights at which feet can be. They are -inf where there is nothing."""

    lowest: Floats  # with headroom
    highest: Floats
    steep: np.ndarray  # whether the lowest is too steep to stand on


class NavigationGrid:
    """Each cell has one floor: the lowest with headroom."""

    def __init__(self, arena: LevelGeometry, low: Vec3, high: Vec3, starts: Sequence[Vec3]) -> None:
        """The grid covers the ground between two corners, and only cells connected to `starts` are open."""
        size, center = high - low, (high + low) / 2
        self.cell = cell = max(_MIN_CELL, size.x / _MAX_CELLS, size.z / _MAX_CELLS)
        self._columns, self._rows = [2 * ceil(side / cell / 2) + 3 for side in (size.x, size.z)]
        self._origin = center.horizontal() - Vec3(self._columns // 2, 0, self._rows // 2) * cell
        xs, zs = self._origin.x + cell * np.arange(self._columns), self._origin.z + cell * np.arange(self._rows)
        self.xs, self.zs, self.surfaces = xs, zs, _surfaces(arena, xs, zs, cell)
        floors = np.where(self.surfaces.steep | (self.surfaces.lowest == -np.inf), np.nan, self.surfaces.lowest)
        floors[[0, -1]] = floors[:, [0, -1]] = np.nan  # so that every cell with a floor has four neighbours
        self._floors: list[float] = floors.ravel().tolist()
        self._swept: list[bool] = _swept_cells(arena, xs, zs, floors).ravel().tolist()
        physics = arena.physics
        self.step = max(STEP_HEIGHT, cell * _MAX_SLOPE)
        jump_height = 0.8 * physics.jump_speed * physics.jump_speed / (2 * physics.gravity or 1)
        self._max_climb = max(self.step, min(jump_height, 2.0))
        self._open = [False] * len(self._floors)
        self._flood_fill(starts)
        self.open_cells = [index for index, is_open in enumerate(self._open) if is_open]

    def cell_position(self, index: int) -> Vec3:
        row, column = divmod(index, self._columns)
        return self._origin + Vec3(column * self.cell, self._floors[index], row * self.cell)

    def nearest_floor(self, point: Vec3, above: float = 2.0) -> Vec3 | None:
        """The nearest open floor within two cells that is no more than `above` below the point."""
        index = self._nearest_cell(point, above)
        return None if index is None else self.cell_position(index)

    def is_swept(self, point: Vec3) -> bool:
        return self._swept[self._index(point)]

    def is_walkable(self, start: Vec3, end: Vec3) -> bool:
        """Whether a straight walk joins two points, with no jump, drop or moving box."""
        steps = int(length((end - start).horizontal()) / self.cell * 1.4) + 1
        stride, height = (end - start) / steps, start.y
        for step in range(1, steps + 1):
            index = self._index(start + stride * step)
            if not self._open[index] or self._swept[index] or abs(self._floors[index] - height) > self.step:
                return False
            height = self._floors[index]
        return True

    def search(self, start: Vec3, end: Vec3, bounds: Bounds | None) -> Iterator[list[Vec3] | None]:
        """Time-sliced A*. Yields None after each slice, and finally the waypoints, or [] if there is no path."""
        first, goal = self._nearest_cell(start, 2.0), self._nearest_cell(end, 2.0)
        if first is None or goal is None:
            yield []
            return
        columns, floors, (goal_row, goal_column) = self._columns, self._floors, divmod(goal, self._columns)
        top, left = divmod(self._index(bounds.low), columns) if bounds else (0, 0)
        bottom, right = divmod(self._index(bounds.high), columns) if bounds else (self._rows, columns)
        costs, came_from, queue, done = {first: 0.0}, {first: first}, [(0.0, first)], set[int]()
        while queue and (here := heappop(queue)[1]) != goal:
            if here in done:
                continue
            done.add(here)
            if len(done) % _CELLS_PER_SLICE == 0:
                yield None
            for there, cost in self._neighbors(here):
                row, column = there // columns, there % columns
                cost += costs[here]
                if self._swept[there]:
                    cost += _SWEPT_COST
                if floors[there] - floors[here] > self.step:
                    cost += _JUMP_COST
                if not (top <= row <= bottom and left <= column <= right):
                    cost += 50
                if cost < costs.get(there, inf):
                    costs[there], came_from[there] = cost, here
                    down, across = row - goal_row, column - goal_column
                    heappush(queue, (cost + _HEURISTIC_WEIGHT * sqrt(down * down + across * across), there))
        path = [goal] if goal in came_from else []
        while path and path[-1] != first:
            path.append(came_from[path[-1]])
        yield [self.cell_position(index) for index in reversed(path)]

    def _neighbors(self, here: int) -> list[tuple[int, float]]:
        """A cell's neighbours, with costs. Drops may be of any height. Diagonals must be level and cut no corner."""
        floors, floor, columns = self._floors, self._floors[here], self._columns
        sides = [here - 1, here + 1, here - columns, here + columns]
        neighbors = [(there, 1.0) for there in sides if self._open[there] and floors[there] - floor <= self._max_climb]
        for across in [-1, 1]:
            for down in [-columns, columns]:
                if all(abs(floors[here + to] - floor) <= self.step for to in [across, down, across + down]):
                    neighbors.append((here + across + down, 1.42))
        return neighbors

    def _index(self, point: Vec3) -> int:
        local = (point - self._origin) / self.cell
        row, column = min(max(round(local.z), 0), self._rows - 1), min(max(round(local.x), 0), self._columns - 1)
        return row * self._columns + column

    def _nearest_cell(self, point: Vec3, above: float, among: list[bool] | None = None) -> int | None:
        center, among = self._index(point), self._open if among is None else among
        for across, down in _NEARBY_OFFSETS:
            index = center + down * self._columns + across
            if 0 <= index < len(among) and among[index] and -self.step < point.y - self._floors[index] < above:
                return index
        return None

    def _flood_fill(self, starts: Sequence[Vec3]) -> None:
        """Open every cell that can be reached from a start, and left again."""
        floors, anywhere = self._floors, [True] * len(self._floors)
        queue = [index for start in starts if (index := self._nearest_cell(start, inf, anywhere)) is not None]
        for index in queue:
            self._open[index] = True
        for here in queue:
            for there in (here - 1, here + 1, here - self._columns, here + self._columns):
                if not self._open[there] and abs(floors[there] - floors[here]) <= self._max_climb:
                    self._open[there] = True
                    queue.append(there)


_NEARBY_OFFSETS: Final = [(x, z) for x in range(-2, 3) for z in range(-2, 3) if abs(x * z) < 4]
_NEARBY_OFFSETS.sort(key=lambda offset: offset[0] ** 2 + offset[1] ** 2)


def _surfaces(arena: LevelGeometry, xs: Floats, zs: Floats, cell: float) -> Surfaces:
    floors, terrain = np.full((len(zs), len(xs)), -np.inf), arena.colliders.terrain
    steep = np.zeros(floors.shape, bool)
    if terrain:
        x, z = np.meshgrid(xs, zs)
        heights = terrain.height_at(x, z)
        down, across = np.gradient(heights, cell)
        inside = (abs(x) < terrain.half_x - HALF_EXTENTS.x) & (abs(z) < terrain.half_z - HALF_EXTENTS.z)
        floors = np.where(inside, heights, -np.inf)
        steep[:] = down * down + across * across > _MAX_SLOPE * _MAX_SLOPE
    highest = floors.copy()
    margin = max(_CLEARANCE, cell * 0.71 - HALF_EXTENTS.x)  # so that no wall passes between two cells
    boxes = sorted(filter(None, arena.colliders.static_boxes), key=lambda box: -box.support(Vec3(0, -1, 0)))
    for box in boxes:
        reach = box.support(Vec3(1, 0, 0)) - box.center.x, box.support(Vec3(0, 0, 1)) - box.center.z
        columns, rows = [
            slice(*lines.searchsorted((mid - half - HALF_EXTENTS.x - margin, mid + half + HALF_EXTENTS.x + margin)))
            for lines, mid, half in zip((xs, zs), (box.center.x, box.center.z), reach, strict=True)
        ]
        low, high = _heights_inside(box, xs[columns], zs[rows, None], margin)
        block = floors[rows, columns]
        raised = (low < high) & (block < high) & ((low < block) | (block == -np.inf))
        block[raised], steep[rows, columns][raised] = high[raised], False
        highest[rows, columns] = np.maximum(highest[rows, columns], np.where(low < high, high, -np.inf))
    return Surfaces(floors, highest, steep)


def _heights_inside(box: Box, x: Floats, z: Floats, margin: float) -> tuple[Floats, Floats]:
    """The range of foot heights at each x and z that put a player inside the box. If none do, low is above high."""
    low, high = np.full((len(z), len(x)), -np.inf), np.full((len(z), len(x)), np.inf)
    for plane in box.hull(0.0):
        normal = plane.normal
        slack = plane.offset + (margin if abs(normal.y) < 0.6 else 0.0) - normal.x * x - normal.z * z
        if normal.y > 1e-6:
            high = np.minimum(high, slack / normal.y)
        elif normal.y < -1e-6:
            low = np.maximum(low, slack / normal.y)
        else:
            high = np.where(slack < 0, -np.inf, high)
    return low, high


def _swept_cells(arena: LevelGeometry, xs: Floats, zs: Floats, floors: Floats) -> np.ndarray:
    swept = np.zeros(floors.shape, bool)
    for box_motion, bounds in zip(arena.colliders.box_motions, arena.colliders.grid.bounds):
        if not box_motion.moves:
            continue
        (x, y, z), (half_x, half_y, half_z) = (bounds.low + bounds.high) / 2, (bounds.high - bounds.low) / 2
        across, down = abs(xs - x), abs(zs[:, None] - z)
        radius = max(half_x, half_z) + HALF_EXTENTS.x if box_motion.spin.y and not length(box_motion.travel) else inf
        swept |= (
            (across < half_x + HALF_EXTENTS.x)
            & (down < half_z + HALF_EXTENTS.z)
            & (across * across + down * down < radius * radius)
            & (y - half_y < floors + 2 * HALF_EXTENTS.y)
            & (y + half_y > floors)
        )
    return swept
