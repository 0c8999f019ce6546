"""Finds every floor of a level, as a layered heightfield: each column of a grid has a stack of spans of free space.

A solid blocks a range of heights for a player's feet, in each column near it. The ranges of a column are merged, and
what is left between them is its spans. So a span already has headroom, and keeps a player's width from the walls.
"""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from game.physics.collision.box_cast import HALF_EXTENTS
from game.physics.shapes.box import Box, BoxMotion
from game.physics.shapes.heightfield import Terrain
from game.physics.units import TICK_RATE, Floats
from game.sim.level_geometry import LevelGeometry
from game.vector import length

GROUND: Final = -1  # in place of a box's key
_DEEP: Final = 40_000.0  # metres: beyond any level
_THINNEST: Final = 0.02  # metres of free space that count as a span
_GRAZE: Final = 0.03  # metres. A column that is this close to the side of a solid is outside it.
_BATCH: Final = 300_000  # ranges that are gathered before they are merged
_POSES: Final = 8  # at which a moving box is sampled
_COLUMN, _LOW, _HIGH, _SLOPE_X, _SLOPE_Z, _KEY = range(6)  # the rows of a table of ranges


class Spans(NamedTuple):
    """Each list has an entry for each span, by column and then from the bottom up."""

    columns: list[int]
    floors: list[float]
    ceilings: list[float]  # the highest that the feet can be
    slopes_x: list[float]  # the floor's rise for each metre
    slopes_z: list[float]
    keys: list[int]  # of the box that the floor is the top of
    bottoms: list[float]  # the lowest blocked height of the solid under the floor


def find_spans(arena: LevelGeometry, xs: Floats, zs: Floats, cell: float) -> Spans:
    tables, count = [np.zeros((6, 0))], 0
    if terrain := arena.colliders.terrain:
        tables.append(_terrain_ranges(terrain, xs, zs))
    margin = max(cell / 2 - HALF_EXTENTS.x, 0.0) - _GRAZE  # so that no wall passes between two columns
    for key, (motion, still) in enumerate(zip(arena.colliders.box_motions, arena.colliders.static_boxes)):
        tables.append(_box_ranges([still] if still else _poses(motion, key), xs, zs, margin))
        count += len(tables[-1][0])
        if count > _BATCH:
            tables, count = [_merged(np.hstack(tables))], 0
    table = _merged(np.hstack(tables))
    columns = table[_COLUMN].astype(np.int64)
    is_covered = np.append(columns[1:] == columns[:-1], False)[: len(columns)]
    ceilings = np.where(is_covered, np.roll(table[_LOW], -1), inf)
    slopes, keys = (table[_SLOPE_X].tolist(), table[_SLOPE_Z].tolist()), table[_KEY].astype(np.int64).tolist()
    return Spans(
        columns.tolist(), table[_HIGH].tolist(), ceilings.tolist(), slopes[0], slopes[1], keys, table[_LOW].tolist()
    )


def _poses(motion: BoxMotion, key: int) -> list[Box]:
    """Only what a moving box covers in all of these is blocked. The rest of its path is free some of the time."""
    trip, turn = (
        motion.period if length(motion.travel) else 0.0,
        360 / length(motion.spin) if length(motion.spin) else 0.0,
    )
    moments = {round(span * pose / _POSES * TICK_RATE) for span in [trip, min(turn, 3600.0)] for pose in range(_POSES)}
    return [motion.at_tick(tick, key) for tick in sorted(moments)]


def _terrain_ranges(terrain: Terrain, xs: Floats, zs: Floats) -> Floats:
    """A player's box rests on its highest corner."""
    x, z = np.meshgrid(xs, zs)
    reach = HALF_EXTENTS.x
    corners = [terrain.height_at(x + across, z + down) for across in [-reach, reach] for down in [-reach, reach]]
    slope_x = (corners[2] + corners[3] - corners[0] - corners[1]) / (4 * reach)
    slope_z = (corners[1] + corners[3] - corners[0] - corners[2]) / (4 * reach)
    heights = np.maximum(np.maximum.reduce(corners), terrain.height_at(x, z))
    rows = [
        np.arange(x.size).reshape(x.shape),
        np.full(x.shape, -_DEEP),
        heights,
        slope_x,
        slope_z,
        np.full(x.shape, GROUND),
    ]
    table: Floats = np.array(rows)[:, (abs(x) < terrain.half_x) & (abs(z) < terrain.half_z)]
    return table


def _box_ranges(poses: list[Box], xs: Floats, zs: Floats, margin: float) -> Floats:
    box = poses[0]
    reach = abs(box.rotation.x) * box.half.x + abs(box.rotation.y) * box.half.y + abs(box.rotation.z) * box.half.z
    reach = reach + HALF_EXTENTS * (1 + max(margin, 0.0) / HALF_EXTENTS.x)
    left, right = xs.searchsorted((box.center.x - reach.x, box.center.x + reach.x)).tolist()
    top, bottom = zs.searchsorted((box.center.z - reach.z, box.center.z + reach.z)).tolist()
    x, z = xs[left:right], zs[top:bottom, None]
    table = np.zeros((6, len(z), len(x)))
    table[_COLUMN] = np.arange(top, bottom)[:, None] * len(xs) + np.arange(left, right)
    table[_LOW], table[_HIGH], table[_KEY] = -_DEEP, _DEEP, box.key
    for plane in [plane for pose in poses for plane in pose.hull(0.0)]:
        normal = plane.normal
        slack = plane.offset + (margin if abs(normal.y) < 0.1 else 0.0) - normal.x * x - normal.z * z
        if normal.y > 1e-6:
            is_top = slack / normal.y < table[_HIGH]
            table[_HIGH][is_top] = slack[is_top] / normal.y
            table[_SLOPE_X][is_top], table[_SLOPE_Z][is_top] = -normal.x / normal.y, -normal.z / normal.y
        elif normal.y < -1e-6:
            np.maximum(table[_LOW], slack / normal.y, out=table[_LOW])
        else:
            table[_HIGH][slack < 0] = -_DEEP
    blocked: Floats = table[:, table[_LOW] < table[_HIGH]]
    return blocked


def _merged(table: Floats) -> Floats:
    """Join the ranges of each column that overlap. A joined range has the slope and the key of its top."""
    if not len(table[0]):
        return table
    shift = table[_COLUMN] * (2.5 * _DEEP)  # It keeps the columns apart, so that one pass serves for them all.
    order = (table[_LOW] + shift).argsort(kind="stable")
    table, shift = table[:, order], shift[order]
    highest = np.maximum.accumulate(table[_HIGH] + shift)
    firsts = np.append(True, (table[_LOW] + shift)[1:] > highest[:-1] + _THINNEST).nonzero()[0]
    tops = np.maximum.reduceat(np.where(table[_HIGH] + shift == highest, np.arange(len(order)), 0), firsts)
    merged: Floats = table[:, tops]
    merged[_LOW] = table[_LOW][firsts]
    return merged
