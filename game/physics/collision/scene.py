"""A level's colliders, their poses during one tick, and spatial queries on them."""

from typing import NamedTuple

from game.physics.collision.box_cast import HALF_EXTENTS
from game.physics.collision.broad_phase import Aabb, UniformGrid
from game.physics.pads import Pad
from game.physics.shapes.box import Box, BoxMotion
from game.physics.shapes.convex_solid import SurfaceKind
from game.physics.shapes.heightfield import Terrain
from game.physics.surfaces import PLAIN, Surface
from game.physics.units import TICK
from game.vector import Vec3, length, splat

ContactPoint = tuple[Vec3, Vec3]  # a point and its normal


class Impact(NamedTuple):
    """A bounce of a ball."""

    ball: int
    kind: SurfaceKind
    key: int
    point: Vec3
    normal: Vec3
    velocity: Vec3  # before the bounce, relative to what the ball hit
    impulse: Vec3  # given to the ball, as a change of its velocity


class StepReport:
    """What happened during a tick. Nothing in it affects a later one."""

    def __init__(self) -> None:
        self.impacts: list[Impact] = []
        self.touches: list[ContactPoint] = []
        self.launches: list[int] = []  # the keys of the characters that a pad or a trampoline threw
        self.pairs = 0  # all possible pairs
        self.near_pairs = 0  # the pairs that passed the broad phase


class GroundSurface(NamedTuple):
    """A rectangle of the terrain."""

    center: Vec3
    half: Vec3
    surface: Surface


class LevelColliders:
    """The part of a level that play cannot change."""

    def __init__(
        self,
        terrain: Terrain | None,
        box_motions: list[BoxMotion],
        surfaces: list[Surface],
        ground_surfaces: list[GroundSurface],
        pads: list[Pad],
    ) -> None:
        """`surfaces` has one for each box. Of the `ground_surfaces`, the first that holds a point counts."""
        self.terrain, self.box_motions, self.surfaces, self.pads = terrain, box_motions, surfaces, pads
        self._ground_surfaces = ground_surfaces
        self.has_special_surfaces = any(each is not PLAIN for each in surfaces + [s.surface for s in ground_surfaces])
        self.can_launch = bool(pads) or any(surface.bounce_height for surface in surfaces)
        self.static_boxes = [None if motion.moves else motion.at_tick(0, key) for key, motion in enumerate(box_motions)]
        self.grid = UniformGrid([_motion_bounds(key, motion) for key, motion in enumerate(box_motions)])

    def surface_at(self, key: int | None, point: Vec3) -> Surface:
        """That of a collider, where it is touched."""
        if not self.has_special_surfaces or key is None or key >= len(self.surfaces):
            return PLAIN
        if key >= 0:
            return self.surfaces[key]
        for area in self._ground_surfaces:
            if abs(point.x - area.center.x) <= area.half.x and abs(point.z - area.center.z) <= area.half.z:
                return area.surface
        return PLAIN


def _motion_bounds(key: int, motion: BoxMotion) -> Aabb:
    """An AABB that holds a box's whole motion."""
    extent = motion.extent() + abs(motion.travel) * (TICK / motion.period + 0.5)
    center = motion.center + motion.travel / 2
    return Aabb(key, center - extent, center + extent)


class CollisionScene:
    """The level's colliders during one tick. A moving box is posed only once something comes near it."""

    def __init__(self, colliders: LevelColliders, tick: int) -> None:
        self.colliders, self.tick = colliders, tick
        self.terrain = terrain = colliders.terrain
        self.ground = terrain.mesh(HALF_EXTENTS.x) if terrain else None  # for characters and ragdolls
        self.report = StepReport()
        self.depenetration_tests = 0  # the solids that depenetration has tested in this tick
        self._posed: dict[int, Box] = {}

    def box(self, key: int) -> Box:
        box = self.colliders.static_boxes[key] or self._posed.get(key)
        return box or self._posed.setdefault(key, self.colliders.box_motions[key].at_tick(self.tick, key))

    def boxes_around(self, center: Vec3, radius: float) -> list[Box]:
        """The boxes that a sphere may touch."""
        if not (boxes := self.boxes_between(center - splat(radius), center + splat(radius))):
            return boxes
        return [b for b in boxes if length(center - b.center) <= radius + length(b.half) + length(b.velocity) * TICK]

    def boxes_between(self, low: Vec3, high: Vec3) -> list[Box]:
        """The boxes that may touch an AABB."""
        boxes = []
        for bounds in self.colliders.grid.candidates(low, high):
            if bounds.overlaps(low, high):
                box = self.box(bounds.index)
                if not box.moves or box.may_overlap(low, high):
                    boxes.append(box)
        return boxes
