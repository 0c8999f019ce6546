"""A level as the physics sees it: its colliders, settings and bounds, none of which change during a game."""

from collections.abc import Sequence
from functools import reduce
from math import inf
from typing import Final

import numpy as np
from msgspec.structs import asdict

from game.content import level as schema
from game.content.materials import MATERIALS
from game.content.rules import MAX_SPEED
from game.physics.collision.scene import GroundSurface, LevelColliders
from game.physics.pads import Pad
from game.physics.rotation import orientation
from game.physics.shapes.box import BoxMotion
from game.physics.shapes.heightfield import Hill, Terrain
from game.physics.units import PhysicsSettings
from game.vector import ZERO, Vec3, maximum, minimum, splat

_KILL_DEPTH: Final = 4.0  # metres from the level's lowest point down to the kill plane


class LevelGeometry:
    def __init__(self, level: schema.Level) -> None:
        self.level = level
        self.physics, self.rules, solids = _physics_of(level), level.rules, level.solids()
        terrain = terrain_of(level.terrain) if level.terrain else None
        self.colliders = LevelColliders(
            terrain,
            [box_motion_of(box) for box in solids],
            [MATERIALS[box.material].surface for box in solids],
            _ground_surfaces(level),
            [Pad(Vec3(*pad.position), Vec3(*pad.target), pad.radius) for pad in level.pad],
        )

        self._parts = [(point, point) for point in [Vec3(*start) for start in level.starts()]]
        for box_motion in self.colliders.box_motions:
            ends, extent = (box_motion.center, box_motion.center + box_motion.travel), box_motion.extent()
            self._parts.append((minimum(*ends) - extent, maximum(*ends) + extent))
        if terrain:
            low = Vec3(-terrain.half_x, terrain.lowest, -terrain.half_z)
            self._parts.append((low, Vec3(terrain.half_x, terrain.highest, terrain.half_z)))
        self.low, self.high = bounds_of([corner for part in self._parts for corner in part])
        self.kill_y = self.low.y - _KILL_DEPTH

    def bounds_around(self, low: Vec3, high: Vec3) -> tuple[Vec3, Vec3]:
        """The bounding box of the level's parts that overlap the given box when seen from above."""
        parts = [(a, b) for a, b in self._parts if a.x <= high.x and b.x >= low.x and a.z <= high.z and b.z >= low.z]
        return bounds_of([corner for part in parts for corner in part])


def _physics_of(level: schema.Level) -> PhysicsSettings:
    physics, rules = level.physics, level.rules
    walk_speed = min(physics.walk_speed * rules.speed, max(physics.walk_speed, MAX_SPEED))
    return PhysicsSettings(**asdict(physics) | {"gravity": physics.gravity * rules.gravity, "walk_speed": walk_speed})


def _ground_surfaces(level: schema.Level) -> list[GroundSurface]:
    areas, court = [], level.court
    if court and court.filled:
        center, half = Vec3(court.center[0], 0, court.center[1]), Vec3(court.size[0], 0, court.size[1]) / 2
        areas.append(GroundSurface(center, half, MATERIALS[court.material].surface))
    if level.terrain:
        areas.append(GroundSurface(ZERO, splat(inf), MATERIALS[level.terrain.material].surface))
    return areas


def terrain_of(table: schema.Terrain) -> Terrain:
    heights = np.array(table.heights or ((0, 0), (0, 0)), dtype=np.float64)
    return Terrain(*table.size, heights).with_hills([Hill(*hill.at, hill.radius, hill.height) for hill in table.hill])


def box_motion_of(box: schema.Box) -> BoxMotion:
    center, size, spin, travel = [Vec3(*vector) for vector in (box.center, box.size, box.spin, box.travel)]
    return BoxMotion(center, size, orientation(*box.rotation), spin, travel, box.period or 1.0)


def bounds_of(points: Sequence[Vec3]) -> tuple[Vec3, Vec3]:
    return (reduce(minimum, points), reduce(maximum, points)) if points else (ZERO, ZERO)
