"""A level's terrain and boxes, and where they all are during one tick."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from pyglm.glm import dvec3

from game.physics.box import Box, Course
from game.physics.broadphase import Spheres, overlapping
from game.physics.solid import Kind
from game.physics.terrain import Terrain
from game.physics.units import TICK, Floats, Indices


def rows(vectors: Sequence[dvec3]) -> Floats:
    return np.array([vector.to_tuple() for vector in vectors], dtype=np.float64).reshape(-1, 3)


class Touch(NamedTuple):
    point: dvec3
    normal: dvec3


class Impact(NamedTuple):
    """A ball bounced."""

    ball: int
    kind: Kind
    key: int
    point: dvec3
    normal: dvec3
    impulse: dvec3  # given to the ball, as a change of its velocity


@dataclass
class Report:
    """What happened during a tick. Nothing in it affects a later one."""

    impacts: list[Impact] = field(default_factory=list)
    touches: list[Touch] = field(default_factory=list)
    pairs: int = 0  # that there are
    near_pairs: int = 0  # that the broad phase let through


class Bounds(NamedTuple):
    """For each of many things, a sphere and an upright box that hold it for a whole tick."""

    centers: Floats
    radii: Floats
    extents: Floats

    def near(self, spheres: Spheres) -> tuple[Indices, Indices]:
        """Pairs of a sphere and a thing that may touch."""
        thing, sphere = overlapping(Spheres(self.centers, self.radii), spheres)
        if len(thing):  # a long wall's sphere holds half the level, but its box does not
            offsets = abs(spheres.centers.take(sphere, axis=0) - self.centers.take(thing, axis=0))
            outside = offsets - self.extents.take(thing, axis=0)
            keep = np.maximum(np.maximum(outside[:, 0], outside[:, 1]), outside[:, 2]) <= spheres.radii.take(sphere)
            return sphere[keep], thing[keep]
        return sphere, thing

    def around(self, center: dvec3, radius: float) -> list[int]:
        things: list[int] = self.near(Spheres(np.array([center.to_tuple()]), np.array([radius])))[1].tolist()
        return things


class Scenery:
    """The part of a level that play cannot change."""

    def __init__(self, terrain: Terrain | None, courses: Sequence[Course]) -> None:
        self.terrain, self.courses = terrain, courses
        self.still = [None if course.moves else course.during(0, key) for key, course in enumerate(courses)]
        self.moving = np.array([course.moves for course in courses], dtype=bool)
        self._travel = rows([course.travel for course in courses])
        self._travels = bool(self._travel.any())
        self._period = np.array([course.period for course in courses])
        stride = abs(self._travel) * (TICK / self._period)[:, None]  # in half a tick
        self._bounds = Bounds(
            rows([course.center for course in courses]),
            np.array([course.radius for course in courses]) + np.sqrt((stride * stride).sum(axis=1)),
            rows([course.extent() for course in courses]) + stride,
        )

    def bounds(self, tick: int) -> Bounds:
        if not self._travels:
            return self._bounds
        centers, radii, extents = self._bounds
        out = 1 - abs(1 - 2 * ((tick + 0.5) * TICK / self._period % 1))
        return Bounds(centers + self._travel * out[:, None], radii, extents)


class Stage:
    """The scenery during one tick. A moving box is posed only once something comes near it."""

    def __init__(self, scenery: Scenery, tick: int) -> None:
        self.scenery, self.tick = scenery, tick
        self.terrain = scenery.terrain
        self.bounds = scenery.bounds(tick)
        self.report = Report()
        self._posed: dict[int, Box] = {}

    def box(self, key: int) -> Box:
        box = self.scenery.still[key] or self._posed.get(key)
        if box is None:
            box = self._posed[key] = self.scenery.courses[key].during(self.tick, key)
        return box

    def boxes_around(self, center: dvec3, radius: float) -> list[Box]:
        return [self.box(key) for key in self.bounds.around(center, radius)]
