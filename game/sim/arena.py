"""A level made ready to play: all that stays the same from the first tick to the last."""

import numpy as np
from msgspec.structs import asdict
from pyglm.glm import dvec3

from game.content import level as schema
from game.physics.box import Course
from game.physics.stage import Scenery
from game.physics.terrain import Hill, Terrain
from game.physics.trig import orientation
from game.physics.units import Tuning
from game.sim.command import Script

_DROP = 4.0  # metres below the lowest thing to stand on, at which something has fallen off


class Arena:
    def __init__(self, level: schema.Level) -> None:
        self.level = level
        self.tuning = Tuning(**asdict(level.physics))
        self.scenery = Scenery(
            terrain_of(level.terrain) if level.terrain else None, [course_of(box) for box in level.box]
        )
        self.scripts = [Script(player.input, player.facing) for player in level.player]

        corners = [dvec3(*start) for start in level.starts()]
        for course in self.scenery.courses:
            extent = course.extent()
            corners += [
                center + side for center in (course.center, course.center + course.travel) for side in (extent, -extent)
            ]
        if terrain := self.scenery.terrain:
            corners += [dvec3(-terrain.half_x, terrain.lowest, -terrain.half_z)]
            corners += [dvec3(terrain.half_x, terrain.highest, terrain.half_z)]
        spread = np.array([corner.to_list() for corner in corners or [dvec3()]])
        self.low, self.high = dvec3(*spread.min(axis=0).tolist()), dvec3(*spread.max(axis=0).tolist())
        self.fallen = self.low.y - _DROP


def terrain_of(table: schema.Terrain) -> Terrain:
    heights = np.array(table.heights or ((0, 0), (0, 0)), dtype=np.float64)
    return Terrain(*table.size, heights).with_hills([Hill(*hill.at, hill.radius, hill.height) for hill in table.hill])


def course_of(box: schema.Box) -> Course:
    rotation = orientation(*box.rotation)
    return Course(
        dvec3(*box.center), dvec3(*box.size), rotation, dvec3(*box.spin), dvec3(*box.travel), box.period or 1.0
    )
