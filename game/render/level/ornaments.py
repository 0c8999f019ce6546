"""Builds the meshes of the parts of a level's things that are seen but not solid."""

from collections.abc import Sequence

from game.content.level import Level
from game.content.things.thing import Ornament
from game.render.geometry.buffers import Texture
from game.render.geometry.mesh import Mesh, joined, lathe, turned_by


def ornaments_of(level: Level) -> tuple[Ornament, ...]:
    return tuple(ornament for thing in level.things() for ornament in thing.ornaments())


def ornament_meshes(ornaments: Sequence[Ornament]) -> list[tuple[Mesh, Texture | None]]:
    meshes = [
        lathe(each.profile, each.sides, each.color).placed(each.base.as_tuple(), axes=turned_by(each.yaw))
        for each in ornaments
    ]
    return [(joined(meshes).faceted(), None)] if meshes else []
