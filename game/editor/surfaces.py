"""Finds what a thing would sit on: the ground, or the top of something solid."""

from game.editor.picking import Pickables, Ray
from game.physics.collision.box_cast import HALF_EXTENTS
from game.physics.shapes.heightfield import Terrain
from game.vector import UP, Vec3, length, lerp

_SAME_FLOOR = 0.4  # metres of height
_EDGE_STEP = 0.05  # metres between the places at which an edge is looked for


class Surfaces:
    """Those of a level as it was when a drag began, so that nothing sits on itself."""

    def __init__(self, pickables: Pickables, ground: Terrain | None, grid: float, cutaway: float | None) -> None:
        self._pickables, self._ground, self._grid, self._cutaway = pickables, ground, grid, cutaway

    def ground_height(self, position: Vec3) -> float:
        return self._ground.height_under(position) if self._ground else 0.0

    def is_off_the_ground(self, position: Vec3) -> bool:
        return position.y > self.ground_height(position) + 0.05

    def floor_at(self, position: Vec3) -> Vec3:
        """Return the floor below a position, or else the first floor above it that has headroom."""
        floor = self.ground_height(position)
        for bottom, top in self._pickables.column(position):
            if bottom < floor + 2 * HALF_EXTENTS.y or top < position.y + 0.1:
                floor = max(floor, top)
        return Vec3(position.x, floor, position.z)

    def under(self, ray: Ray, origin: Vec3 | None = None) -> Vec3 | None:
        """The floor that a ray points at, snapped to a grid through `origin`. For a wall, it is the one before it."""
        ray = ray.below(self._cutaway)
        distance, at = self._pickables.first_solid(ray), ray.on_ground(self._ground)
        if distance < (1e9 if at is None else length(at - ray.origin)):
            at = ray.at(distance - 0.02)
            if not self._has_floor_at(at):
                at = at - ray.direction.horizontal() * 0.05
        if at is None:
            return None
        floor, origin = self._floor_below(at), origin or Vec3(0, 0, 0)
        steps = (floor - origin) / self._grid
        snapped = (origin + Vec3(round(steps.x), 0, round(steps.z)) * self._grid).with_component(1, floor.y)
        snapped = self._floor_below(snapped + UP * _SAME_FLOOR)
        return snapped if abs(snapped.y - floor.y) <= _SAME_FLOOR else floor  # The grid must not take it off an edge.

    def edge_toward(self, top: Vec3, foot: Vec3) -> Vec3:
        """Where the platform that `top` is on ends, on the way to a lower place."""
        steps, last = min(int(length((foot - top).horizontal()) / _EDGE_STEP), 400), top
        for step in range(1, steps if self.is_off_the_ground(top) else 0):
            if not self._has_floor_at(at := lerp(top, foot, step / steps).with_component(1, top.y)):
                return last
            last = at
        return top

    def _has_floor_at(self, position: Vec3) -> bool:
        return any(abs(top - position.y) < 0.05 for _bottom, top in self._pickables.column(position))

    def _floor_below(self, position: Vec3) -> Vec3:
        tops = [top for _bottom, top in self._pickables.column(position) if top < position.y + 0.05]
        return position.with_component(1, max([self.ground_height(position), *tops]))
