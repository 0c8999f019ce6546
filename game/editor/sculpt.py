"""Terrain sculpting: brushes, resizing and heightmap import."""

from typing import Literal

import numpy as np
from msgspec.structs import replace

from game.content import level as schema
from game.content.things.thing import Thing
from game.physics.shapes.heightfield import Terrain
from game.physics.units import Floats
from game.sim.level_geometry import terrain_of
from game.vector import UP, Vec3

Brush = Literal["raise", "lower", "smooth", "flatten"]
_CELL, _MAX_CELLS = 0.5, 128  # the cell size in metres, and the most cells per side that a room accepts
_RISE, _BLEND = 1.6, 7.0  # rates at strength 1, in metres per second and per second
_MAX_HEIGHT = 10_000


def sculptable(terrain: schema.Terrain) -> Terrain:
    """Return the terrain with its hills baked into a heightfield that is fine enough to sculpt."""
    ground, cell = terrain_of(terrain), max(_CELL, max(terrain.size) / _MAX_CELLS)
    if not terrain.hill and terrain.heights and max(ground.cell_x, ground.cell_z) <= 1.5 * cell:
        return ground
    return _resampled(ground, *terrain.size)


def resized(terrain: schema.Terrain, width: float, depth: float) -> schema.Terrain:
    """Crop the terrain or extend its edges, so that hills keep their positions."""
    if not terrain.heights:
        return replace(terrain, size=(width, depth))
    return with_heights(replace(terrain, size=(width, depth)), _resampled(terrain_of(terrain), width, depth).heights)


def with_heightmap(terrain: schema.Terrain, heights: Floats) -> schema.Terrain:
    """Apply a heightmap, downsampled if it is finer than the sculpting grid."""
    coarse = _resampled(Terrain(*terrain.size, heights), *terrain.size).heights
    return with_heights(terrain, coarse if coarse.size < heights.size else heights)


def with_heights(terrain: schema.Terrain, heights: Floats) -> schema.Terrain:
    """Set heights, rounded to centimetres to keep links short. Unchanged rows are shared, to save undo memory."""
    known = {row: row for row in terrain.heights or ()}
    rows = map(tuple, (heights.clip(-_MAX_HEIGHT, _MAX_HEIGHT).round(2) + 0.0).tolist())
    return replace(terrain, heights=tuple(known.get(row, row) for row in rows), hill=())


def reshaped(level: schema.Level, terrain: schema.Terrain) -> schema.Level:
    """Replace the terrain. Things that stood on it follow its new height, but solid ones do not move."""
    if not level.terrain:
        return replace(level, terrain=terrain)
    old, new = sculptable(level.terrain), sculptable(terrain)

    def regrounded(thing: Thing) -> Thing:
        if thing.boxes():
            return thing
        position = thing.origin
        rise = new.height_under(position) + thing.origin_height - position.y
        stood = position.y - thing.origin_height < old.height_under(position) + 0.1
        return thing.moved(position + UP * rise) if stood and abs(rise) > 0.001 else thing

    lists = {key: tuple(map(regrounded, getattr(level, key))) for key in schema.THINGS}
    return replace(level, terrain=terrain, **lists)


def brush(ground: Terrain, kind: Brush, at: Vec3, radius: float, amount: float) -> None:
    """Change the heights in place. `amount` is seconds times strength, and flattening is to the height of `at`."""
    rows, columns = (
        slice(max(int(lines.searchsorted(center - radius)) - 1, 0), int(lines.searchsorted(center + radius)) + 1)
        for lines, center in ((ground.zs, at.z), (ground.xs, at.x))
    )
    heights = ground.heights[rows, columns]
    falloff = np.maximum(1 - ((ground.xs[columns] - at.x) ** 2 + (ground.zs[rows, None] - at.z) ** 2) / radius**2, 0)
    if kind in ("raise", "lower"):
        heights += falloff * falloff * amount * (_RISE if kind == "raise" else -_RISE)
    elif kind == "flatten":
        heights += (at.y - heights) * np.minimum(2 * falloff * amount * _BLEND, 1)
    else:
        heights += (_blurred(_blurred(heights).T).T - heights) * np.minimum(3 * falloff * amount * _BLEND, 1)


def _blurred(heights: Floats) -> Floats:
    padded = np.concatenate([heights[:1], heights, heights[-1:]])
    blurred: Floats = (padded[:-2] + heights + padded[2:]) / 3
    return blurred


def _resampled(ground: Terrain, width: float, depth: float) -> Terrain:
    cell = max(_CELL, max(width, depth) / _MAX_CELLS)
    xs, zs = (np.linspace(-side / 2, side / 2, max(round(side / cell), 1) + 1) for side in (width, depth))
    return Terrain(width, depth, ground.height_at(*np.meshgrid(xs, zs)))
