"""Builds a stadium: stands on all four sides, bunting, and a floodlight at each corner."""

from itertools import pairwise
from random import Random

import numpy as np

from game.render.geometry.mesh import Mesh, grid, joined, repeated
from game.render.scenery.building_blocks import CORNERS, WATER_DEPTH, Backdrop, Site, beam, blocks
from game.render.scenery.crowd import CELLS

_GAP, _BARRIER = 0.8, 1.5  # metres: from the level to the front wall, and that wall's height
_RISE, _RUN, _SEAT_WIDTH, _AISLE = 0.72, 1.15, 0.74, 1.1
_LOWER_TIERS, _UPPER_TIERS, _BALCONY = 4, 3, 1.5  # The last is the height of the upper deck's front.
_SPECTATOR_HEIGHT = 0.86
_MAX_BLOCKS = 6  # of seats along one side, so that a huge level has larger spectators and not more
_CONCRETE, _STEEL, _LAMP = "#4a4e72", "#596179", "#fffbe8"
_FLAGS = ("#2f7df0", "#f4f1e8", "#ff8f1f")
# Each tier's distance outward, and the height of its floor.
_TIERS = [
    (_GAP + tier * _RUN, _BARRIER + tier * _RISE + (_BALCONY if tier >= _LOWER_TIERS else 0))
    for tier in range(_LOWER_TIERS + _UPPER_TIERS)
]
_BACK, _TOP = _TIERS[-1][0] + _RUN, _TIERS[-1][1] + _RISE


def stadium(site: Site) -> Backdrop:
    floors = [*_TIERS, (_BACK, _TOP + 1)]
    steps = [site.band((_GAP, -WATER_DEPTH), (0, WATER_DEPTH + _BARRIER), _CONCRETE)]
    for tier, ((gap, height), (next_gap, next_height)) in enumerate(pairwise(floors)):
        riser = site.band((next_gap, height), (0, next_height - height), _CONCRETE)
        riser.attribs[:, :3] *= 0.5 if tier == _LOWER_TIERS - 1 else _dimming(tier)
        steps += [site.band((gap, height), (_RUN, 0), _STEEL), riser]
    outer = site.band((_BACK, _TOP + 1), (0.5, -_TOP - 1 - WATER_DEPTH), _CONCRETE)
    masts, lamps = zip(*(_floodlight(site, x, z, _BACK) for x, z in CORNERS), strict=True)
    balcony_gap, balcony_height = _TIERS[_LOWER_TIERS]
    strips = [
        site.band((balcony_gap - 0.05, balcony_height - 0.4), (0, 0.12), "#c98ad8"),
        site.band((_BACK - 0.05, _TOP + 0.65), (0, 0.14), "#7fc3e8"),
    ]
    parts = [(joined([*steps, outer, *masts]), None), (site.plane(300, -WATER_DEPTH, "#232a40"), None)]
    return Backdrop(parts, [(joined([*lamps, *strips, _bunting(site, _BACK)]), None)], _seats(site))


def _dimming(tier: int) -> float:
    """The floodlights are aimed at the court, so the stands are darker with each step back."""
    return 1 - 0.055 * tier


def _seats(site: Site) -> Mesh:
    """Upright panels, with aisles between them. Each shows a row of the crowd's texture, from a random place in it."""
    random, corners, uvs, colors = Random(2), [], [], []
    for tier, (gap, height) in enumerate(_TIERS):
        ring = np.array([site.outside(x, z, gap + 0.35, height) for x, z in CORNERS])
        for side, (start, end) in enumerate(zip(ring, np.roll(ring, -1, axis=0), strict=True)):
            span, front = float(abs(end - start).sum()), 2 * (site.half_z if side % 2 else site.half_x)
            count, along = min(max(round(front / 7), 1), _MAX_BLOCKS), (end - start) / span
            aisles = [(span - front) / 2 + front * block / count for block in range(1, count)]
            for first, last in pairwise([-_AISLE / 2, *aisles, span + _AISLE / 2]):
                left, right = start + along * (first + _AISLE / 2), start + along * (last - _AISLE / 2)
                corners += [left + (0, _SPECTATOR_HEIGHT, 0), right + (0, _SPECTATOR_HEIGHT, 0), left, right]
                u, v = random.randrange(CELLS) / CELLS, random.randrange(CELLS) / CELLS
                width = min(round((last - first - _AISLE) / _SEAT_WIDTH), 24) / CELLS
                uvs += [(u + across, v + down) for down in (0.002, 1 / CELLS - 0.002) for across in (0, width)]
                colors += [np.multiply((84, 84, 104), _dimming(tier))] * 4
    return Mesh.of(corners, repeated(grid(2, 2), 4, len(uvs) // 4), colors, uvs)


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
    ring, flags = np.array([site.outside(x, z, gap, _TOP + 1) for x, z in CORNERS]), []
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
