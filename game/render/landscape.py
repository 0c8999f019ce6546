"""All of a level that play does not change, ready to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from pyglm.glm import dvec3

from game.render.boxes import Boxes
from game.render.countryside import countryside
from game.render.drawable import Tiles
from game.render.ground import ground_meshes
from game.render.shadows import Floor
from game.render.still import still
from game.sim.arena import Arena

WATER = 2.7  # metres below the lowest thing. Whatever falls comes back before an eye goes under.


class Landscape(NamedTuple):
    floor: Floor
    boxes: Sequence[Boxes]
    ground: Sequence[Tiles]
    surroundings: Sequence[Tiles]


def landscape(arena: Arena) -> Landscape:
    terrain, floor = arena.scenery.terrain, Floor(arena.scenery.terrain, arena.low.y)
    ground = [still(ground_meshes(terrain, arena.level, arena.low.y - WATER))] if terrain else []
    return Landscape(floor, [Boxes(arena.level.box, floor)], ground, surroundings(arena.low, arena.high))


def surroundings(low: dvec3, high: dvec3) -> list[Tiles]:
    return [still([part]) for part in countryside(low, high, low.y - WATER)]
