"""Mouse picking: ray casts against the terrain and the level's things."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.content.level import Level
from game.content.things.thing import Thing
from game.editor.level_edits import Selection, everything
from game.physics.shapes.heightfield import Terrain
from game.physics.units import Floats
from game.render.camera import Camera
from game.vector import UP, Vec3, dot, normalize

_MAX_DISTANCE = 400.0  # metres
_STEPS = np.geomspace(0.2, _MAX_DISTANCE, 700)


class Ray(NamedTuple):
    origin: Vec3
    direction: Vec3  # a unit vector

    @classmethod
    def through(cls, camera: Camera, x: float, y: float) -> "Ray":
        dx, dy = x - camera.width / 2, camera.height / 2 - y
        return cls(camera.eye, normalize(camera.forward * camera.focal + camera.right * dx + camera.up * dy))

    def at(self, distance: float) -> Vec3:
        return self.origin + self.direction * distance

    def below(self, height: float | None) -> "Ray":
        """The part of it that is under a cutaway."""
        start = None if height is None or self.origin.y <= height else self.at_height(height)
        return self if start is None else Ray(start, self.direction)

    def at_height(self, y: float) -> Vec3 | None:
        distance = (y - self.origin.y) / (self.direction.y or 1e-9)
        return self.at(distance) if 0 < distance < _MAX_DISTANCE else None

    def along(self, origin: Vec3, axis: Vec3) -> float:
        """Return the distance along a line to its closest point to the ray."""
        offset, cosine = self.origin - origin, dot(self.direction, axis)
        return (dot(offset, axis) - cosine * dot(offset, self.direction)) / max(1 - cosine * cosine, 0.01)

    def on_ground(self, ground: Terrain | None) -> Vec3 | None:
        """Return where the ray hits the terrain, or the plane y = 0 if it misses."""
        if ground:
            x, y, z = (origin + _STEPS * slope for origin, slope in zip(self.origin, self.direction, strict=True))
            above = y - ground.height_at(x, z)
            enters = (above[:-1] > 0) & (above[1:] <= 0) & (abs(x[1:]) <= ground.half_x) & (abs(z[1:]) <= ground.half_z)
            if enters[step := int(enters.argmax())]:
                fraction = above[step] / (above[step] - above[step + 1])
                position = self.at(float(_STEPS[step] + fraction * (_STEPS[step + 1] - _STEPS[step])))
                return Vec3(position.x, ground.height_under(position), position.z)
        return self.at_height(0.0)


class Pickables:
    """The outlines of all of a level's things."""

    def __init__(self, level: Level) -> None:
        self.level = level

    @cached_property
    def _things(self) -> Floats:
        return _outline_table(self.level.things())

    @cached_property
    def _solids(self) -> Floats:
        return _outline_table(self.level.solids())

    def first_solid(self, ray: Ray) -> float:
        """Return the distance to the first box that the ray enters."""
        enter, leave = _slab_test(self._solids, ray)
        return float(enter[(enter > 0) & (enter <= leave)].min(initial=np.inf))

    def first(self, ray: Ray, may_start_inside: bool = False) -> tuple[Selection | None, float]:
        """Return the first thing that the ray hits, and its distance."""
        enter, leave = _slab_test(self._things, ray)
        enter = np.maximum(enter, 1e-6) if may_start_inside else enter
        distances = np.where((enter > 0) & (enter <= leave), enter, np.inf)
        if distances.min(initial=np.inf) == np.inf:
            return None, np.inf
        selection, _thing = next(islice(everything(self.level), int(distances.argmin()), None))
        return selection, float(distances.min())

    def column(self, position: Vec3) -> list[tuple[float, float]]:
        """Return the bottom and top of each box above or below a position, lowest first."""
        enter, leave = _slab_test(self._solids, Ray(position.horizontal(), UP))
        return sorted(zip(enter[enter <= leave].tolist(), leave[enter <= leave].tolist(), strict=True))


def _slab_test(outlines: Floats, ray: Ray) -> tuple[Floats, Floats]:
    """Return the ray's entry and exit distances for each outline. An exit before entry is a miss."""
    centers, half_extents, axes = outlines[:, 0], outlines[:, 1], outlines[:, 2:]
    origin = (axes * (ray.origin.as_tuple() - centers)[:, None]).sum(axis=2)
    direction = (axes * ray.direction.as_tuple()).sum(axis=2) + 1e-12
    near, far = (-half_extents - origin) / direction, (half_extents - origin) / direction
    return np.minimum(near, far).max(axis=1), np.maximum(near, far).min(axis=1)


def _outline_table(things: Iterable[Thing]) -> Floats:
    return np.array([_packed_outline(thing) for thing in things]).reshape(-1, 5, 3)


@lru_cache(8192)
def _packed_outline(thing: Thing) -> tuple[float, ...]:
    center, half, rotation = thing.outline()
    return tuple(part for vector in (center, half, rotation.x, rotation.y, rotation.z) for part in vector)
