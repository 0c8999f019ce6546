"""The centre line of an arena that has no court, which a match with halves would otherwise keep unseen."""

from itertools import groupby

import numpy as np

from game.render.geometry.buffers import Tiles
from game.render.geometry.mesh import Mesh, flipped, grid, joined
from game.render.geometry.static_geometry import bake_static
from game.render.scenery.surroundings import SETTINGS
from game.sim.arena import Arena
from game.vector import Vec3

_HALF_WIDTH, _LIFT, _STEP = 0.08, 0.03, 0.25  # metres
_MAX_POINTS = 600


def center_line(arena: Arena) -> list[Tiles]:
    """A strip on the terrain, or where there is none, on the floor that players walk on."""
    layout, terrain = arena.layout, arena.colliders.terrain
    low, high, z = layout.court.low.x, layout.court.high.x, layout.center.z

    def height(x: float, z: float) -> float | None:
        if terrain and abs(x) <= terrain.half_x and abs(z) <= terrain.half_z:
            return terrain.height_under(Vec3(x, 0, z))
        floor = layout.navigation_grid.floor_by_height(Vec3(x, 0, z))
        return None if floor is None or abs(floor.x - x) > layout.navigation_grid.cell / 2 else floor.y

    xs = np.linspace(low, high, min(int((high - low) / _STEP) + 2, _MAX_POINTS)).tolist()
    rows = [[(x, height(x, edge), edge) for edge in (z - _HALF_WIDTH, z + _HALF_WIDTH)] for x in xs]
    runs = [
        list(run) for has_floor, run in groupby(rows, lambda row: all(y is not None for _, y, _ in row)) if has_floor
    ]
    strips = [
        Mesh.of(np.reshape(np.array(run), (-1, 3)) + (0, _LIFT, 0), flipped(grid(len(run), 2)), "#ffffff")
        for run in runs
        if len(run) > 1
    ]
    return [bake_static([(joined(strips), None)], SETTINGS[arena.level.setting].lighting)] if strips else []
