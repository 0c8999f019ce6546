"""Collects the meshes of a level that play does not change."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.content.materials import MATERIALS
from game.physics.collision.scene import CollisionScene
from game.render.effects.reflections import Gleam, PolishedFloor
from game.render.geometry.buffers import Tiles
from game.render.geometry.mesh import Mesh
from game.render.geometry.static_geometry import bake_static, bake_unlit
from game.render.level.boxes import Boxes, color_of
from game.render.level.contact_shadows import contact_shadows
from game.render.level.ornaments import ornament_meshes, ornaments_of
from game.render.level.roofs import Roofs, indoor
from game.render.level.terrain import ground_meshes
from game.render.lighting import Lighting, rgb
from game.render.scenery.building_blocks import WATER_DEPTH, Backdrop, Site
from game.render.scenery.sky import sky
from game.render.scenery.surroundings import SETTINGS, Scenery
from game.render.shadows import Floor
from game.sim.arena import Arena
from game.vector import Vec3

_MAX_GLEAMS, _LONGEST_GLEAM = 10, 5.0  # lamps that a floor reflects, and metres
_SHADE = "#0c1028"
_FAINTEST, _DARKEST = 3, 92  # the opacities of a contact shadow, out of 255. loops/sprites.c says why not 0.


class LevelMeshes(NamedTuple):
    floor: Floor
    boxes: Sequence[Boxes]
    ground: Sequence[Tiles]
    scenery: Scenery
    lighting: Lighting
    contact_shadows: Tiles | None = None
    polished_floor: PolishedFloor | None = None


class LevelMeshBuilder:
    """Builds each part of a level's meshes once: a step at a time, or all that remain."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self._setting = arena, SETTINGS[arena.level.setting]
        self._floor, self._solids = Floor(arena.colliders.terrain, arena.low.y), arena.level.solids()
        self._roofs = Roofs(self._solids, self._floor)
        is_indoors = self._roofs.cover(arena.level.starts() or [((arena.low + arena.high) / 2).as_tuple()])
        self._lighting = indoor(self._setting.lighting) if is_indoors else self._setting.lighting

    def steps(self) -> Iterator[object]:
        yield self._boxes
        yield self._ground
        yield self._contact_shadows
        yield self._backdrop
        yield sky(self._setting.sky, self._setting.lighting)
        yield self._scenery

    def finish(self) -> LevelMeshes:
        finery = self._contact_shadows, self._polished_floor
        return LevelMeshes(self._floor, [self._boxes], self._ground, self._scenery, self._lighting, *finery)

    @cached_property
    def _boxes(self) -> Boxes:
        boxes = [*self._solids, *self.arena.level.trims(), *self._roofs.lamps()]
        return Boxes(boxes, self._floor, self._lighting, self._roofs.boxes)

    @cached_property
    def _ground(self) -> list[Tiles]:
        arena, terrain = self.arena, self.arena.colliders.terrain
        meshes = ground_meshes(terrain, arena.level, arena.low.y - WATER_DEPTH) if terrain else []
        meshes += ornament_meshes(ornaments_of(arena.level))
        return [bake_static(meshes, self._lighting)] if meshes else []

    @cached_property
    def _contact_shadows(self) -> Tiles | None:
        materials = {key: MATERIALS[box.material] for key, box in enumerate(self._solids) if not box.moves}
        keys = {key for key, material in materials.items() if not (material.is_see_through or material.glows)}
        corners, triangles = list[tuple[float, ...]](), list[tuple[int, int, int]]()
        for polygon in contact_shadows(CollisionScene(self.arena.colliders, 0), keys):
            first = len(corners)
            triangles += [(first, first + index - 1, first + index) for index in range(2, len(polygon))]
            corners += [(*point.as_tuple(), darkness) for point, darkness in polygon]
        if not corners:
            return None
        rows = np.array(corners)
        mesh = Mesh.of(rows[:, :3], triangles, _SHADE)
        mesh.attribs[:, 3] = _FAINTEST + (_DARKEST - _FAINTEST) * rows[:, 3]
        return bake_unlit([(mesh, None)], opacity=None)

    @cached_property
    def _polished_floor(self) -> PolishedFloor | None:
        level, terrain = self.arena.level, self.arena.colliders.terrain
        court = level.court
        if not (court and court.filled and MATERIALS[court.material].is_polished):
            return None
        if not terrain or terrain.lowest != terrain.highest:
            return None
        lights = [box for box in [*self._solids, *level.trims()] if MATERIALS[box.material].glows and not box.moves]
        lamps = [
            Gleam(box.origin, 0.8 * max(box.size[0], box.size[2]), 1.5 + box.size[1], rgb(color_of(box)), 0.5)
            for box in lights
            if max(box.size) < _LONGEST_GLEAM
        ]
        center = Vec3(court.center[0], terrain.lowest, court.center[1])
        return PolishedFloor(center, court.size[0] / 2 + 1, court.size[1] / 2 + 1, lamps[:_MAX_GLEAMS])

    @cached_property
    def _backdrop(self) -> Backdrop:
        return self._setting.build(Site.between(self.arena.low, self.arena.high))

    @cached_property
    def _scenery(self) -> Scenery:
        return Scenery(self._setting, self._backdrop)


def level_meshes(arena: Arena) -> LevelMeshes:
    return LevelMeshBuilder(arena).finish()
