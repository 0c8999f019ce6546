"""Builds a stadium: stands on all four sides, bunting, and a floodlight at each corner."""

from random import Random

import numpy as np

from game.render.geometry.mesh import Mesh, flipped, grid, joined, repeated
from game.render.scenery.building_blocks import WATER_DEPTH, Backdrop, Site, beam, blocks
from game.render.scenery.crowd import CELLS

_GAP, _BARRIER = 0.8, 1.3  # metres: from the level to the front wall, and that wall's height
_TIERS, _RISE, _RUN, _SEAT_WIDTH = 8, 0.9, 1.0, 0.78
_MAX_PANELS = 12  # along one side of a tier, so that a huge level has larger spectators and not more
_CORNERS = (-1, -1), (1, -1), (1, 1), (-1, 1)
_CONCRETE, _STEEL, _LAMP = "#39405a", "#596179", "#fffbe8"
_FLAGS = ("#2f7df0", "#f4f1e8", "#ff8f1f")
_TOP = _BARRIER + _TIERS * _RISE


def stadium(site: Site) -> Backdrop:
    back = _GAP + _TIERS * _RUN
    treads = [
        _band(site, (_GAP + tier * _RUN, _BARRIER + (tier + 1) * _RISE), (_RUN, 0), _CONCRETE) for tier in range(_TIERS)
    ]
    front = _band(site, (_GAP, -WATER_DEPTH), (0, WATER_DEPTH + _BARRIER), _CONCRETE)
    wall = _band(site, (back, _TOP), (0, 1.0), "#2a2f48")
    outer = _band(site, (back, _TOP + 1), (0.5, -_TOP - 1 - WATER_DEPTH), _CONCRETE)
    masts, lamps = zip(*(_floodlight(site, x, z, back) for x, z in _CORNERS), strict=True)
    structure = joined([front, *treads, wall, outer, *masts])
    glow = _band(site, (back - 0.05, _TOP + 0.65), (0, 0.18), "#7fe3ff")
    ground = site.plane(300, -WATER_DEPTH, "#232a40")
    return Backdrop([(structure, None), (ground, None)], [*lamps, glow, _bunting(site, back)], _seats(site))


def _band(site: Site, start: tuple[float, float], extent: tuple[float, float], color: str) -> Mesh:
    """A strip all round the site. `start` and `extent` are each a distance outward and a height."""
    edges = start, (start[0] + extent[0], start[1] + extent[1])
    rings = [[site.outside(x, z, *edge) for x, z in _CORNERS] for edge in edges]
    return Mesh.of(rings, flipped(grid(2, 4, wraps=True)), color).faceted()


def _seats(site: Site) -> Mesh:
    """Upright panels that each show one row of the crowd's texture, from a random place in it."""
    random, corners, uvs = Random(2), [], []
    for tier in range(_TIERS):
        ring = np.array([site.outside(x, z, _GAP + tier * _RUN, _BARRIER + tier * _RISE) for x, z in _CORNERS])
        for start, end in zip(ring, np.roll(ring, -1, axis=0), strict=True):
            count = min(max(round(float(abs(end - start).sum()) / (CELLS * _SEAT_WIDTH)), 1), _MAX_PANELS)
            left = start + (end - start) * (np.arange(count)[:, None] / count)
            corners.append(
                left[:, None] + [(0, _RISE, 0), (end - start) / count + (0, _RISE, 0), (0, 0, 0), (end - start) / count]
            )
            uvs += [(random.randrange(CELLS) / CELLS, random.randrange(CELLS) / CELLS) for _ in range(count)]
    cell = np.array([(0, 0.002), (1, 0.002), (0, 1 / CELLS - 0.002), (1, 1 / CELLS - 0.002)])
    uv = (np.array(uvs)[:, None] + cell).reshape(-1, 2)
    return Mesh.of(np.concatenate(corners), repeated(grid(2, 2), 4, len(uvs)), "#6c6c80", uv)


def _floodlight(site: Site, x: float, z: float, gap: float) -> tuple[Mesh, Mesh]:
    """Its mast and frame, and its lamps, which face the middle."""
    foot, top = np.array(site.outside(x, z, gap + 0.5)), np.array(site.outside(x, z, gap + 0.5, _TOP + 9))
    inward = np.array([-x, 0, -z]) * 0.5**0.5
    axes = [(inward[2], 0, -inward[0]), (0, 1, 0), inward]
    frame = blocks([((0, 0, 0), (5.4, 3.0, 0.4), "#20243a")]).placed(top, axes=axes)
    bulbs = [
        ((1.3 * (column - 1.5), 0.3 + 1.35 * row, 0.3), (1.05, 1.05, 0.3), _LAMP)
        for row in (0, 1)
        for column in range(4)
    ]
    return joined([beam(foot, top, 0.4, _STEEL), frame]), blocks(bulbs).placed(top, axes=axes)


def _bunting(site: Site, gap: float) -> Mesh:
    """Pennants that stand along the top of the back wall."""
    ring, flags = np.array([site.outside(x, z, gap, _TOP + 1) for x, z in _CORNERS]), []
    for index, color in enumerate(_FLAGS):
        steps = (np.arange(index + 0.5, 21, len(_FLAGS)) / 21)[:, None, None]
        along = np.roll(ring, -1, axis=0) - ring
        middles, half = (
            (ring + along * steps).reshape(-1, 3),
            np.tile(along / abs(along).sum(axis=1)[:, None], (7, 1)) * 0.45,
        )
        points = np.stack([middles - half, middles + half, middles + np.array((0, 1.1, 0))], axis=1)
        flags.append(Mesh.of(points, np.arange(points.size // 3), color))
    return joined(flags)
