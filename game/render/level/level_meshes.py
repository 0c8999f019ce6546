"""Collects the meshes of a level that play does not change."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from game.render.geometry.buffers import Tiles
from game.render.geometry.static_geometry import bake_static
from game.render.level.boxes import Boxes
from game.render.level.ornaments import ornament_meshes, ornaments_of
from game.render.level.terrain import ground_meshes
from game.render.scenery.building_blocks import WATER_DEPTH, Backdrop, Site
from game.render.scenery.sky import sky
from game.render.scenery.surroundings import SETTINGS, Scenery
from game.render.shadows import Floor
from game.sim.arena import Arena


class LevelMeshes(NamedTuple):
    floor: Floor
    boxes: Sequence[Boxes]
    ground: Sequence[Tiles]
    scenery: Scenery


class LevelMeshBuilder:
    """Builds each part of a level's meshes once: a step at a time, or all that remain."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self._setting = arena, SETTINGS[arena.level.setting]
        self._floor = Floor(arena.colliders.terrain, arena.low.y)

    def steps(self) -> Iterator[object]:
        yield self._boxes
        yield self._ground
        yield self._backdrop
        yield sky(self._setting.sky, self._setting.lighting)
        yield self._scenery

    def finish(self) -> LevelMeshes:
        return LevelMeshes(self._floor, [self._boxes], self._ground, self._scenery)

    @cached_property
    def _boxes(self) -> Boxes:
        return Boxes(self.arena.level.solids(), self._floor, self._setting.lighting)

    @cached_property
    def _ground(self) -> list[Tiles]:
        arena, terrain = self.arena, self.arena.colliders.terrain
        meshes = ground_meshes(terrain, arena.level, arena.low.y - WATER_DEPTH) if terrain else []
        meshes += ornament_meshes(ornaments_of(arena.level))
        return [bake_static(meshes, self._setting.lighting)] if meshes else []

    @cached_property
    def _backdrop(self) -> Backdrop:
        return self._setting.build(Site.between(self.arena.low, self.arena.high))

    @cached_property
    def _scenery(self) -> Scenery:
        return Scenery(self._setting, self._backdrop)


def level_meshes(arena: Arena) -> LevelMeshes:
    return LevelMeshBuilder(arena).finish()
