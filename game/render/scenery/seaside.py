"""Builds the beach: a sandbank in a turquoise sea, with islands, sailing boats and a lighthouse."""

from random import Random

import numpy as np

from game.render.geometry import textures
from game.render.geometry.mesh import Mesh, joined, lathe, turned_by
from game.render.scenery.building_blocks import WATER_DEPTH, Backdrop, Site, beam, blocks

_SAND, _SURF, _ROCK, _JUNGLE, _WHITE, _RED = "#efdca4", "#f4fbf6", "#a08c84", "#3fa45e", "#f8f5ec", "#e2574c"
_SAILS = (_WHITE, "#ffd9a0", _WHITE, "#f7a8b8", _WHITE, "#a8e0f0")
# Each is a place along the site's sides, a gap, and a size.
_ISLANDS = (
    (-0.6, -1, 150, 46),
    (-0.9, -1, 120, 24),
    (1, 0.2, 170, 58),
    (0.5, 1, 130, 36),
    (-1, 0.5, 190, 64),
    (0.8, 1, 110, 20),
)
_BOATS = (
    (0.1, -1, 44, 1.5),
    (1, -0.5, 38, 1.3),
    (1, 0.7, 60, 1.7),
    (-0.4, 1, 46, 1.6),
    (-1, -0.3, 42, 1.4),
    (-1, 0.9, 70, 2.0),
)


def seaside(site: Site) -> Backdrop:
    shore = [site.band((0, -0.02), (5, -0.9), _SAND), site.band((5, -0.92), (5, 0.92 - WATER_DEPTH), "#e2c98c")]
    surf = site.band((9.6, 0.05 - WATER_DEPTH), (1.6, 0), _SURF)
    islands = [
        _island(index).placed(site.outside(x, z, gap, -WATER_DEPTH), size)
        for index, (x, z, gap, size) in enumerate(_ISLANDS)
    ]
    boats = [
        _boat(sail).placed(site.outside(x, z, gap, -WATER_DEPTH), size, turned_by(70 * gap))
        for sail, (x, z, gap, size) in zip(_SAILS, _BOATS, strict=True)
    ]
    lighthouse = _lighthouse().placed(site.outside(0.75, -1, 34, -WATER_DEPTH))
    sea = site.plane(900, -WATER_DEPTH, "#22b8c8", 14), textures.water()
    return Backdrop([(joined([*shore, surf, lighthouse, *boats]), None), (joined(islands), None), sea])


def _island(seed: int) -> Mesh:
    """Its radius is 1."""
    random = Random(seed)
    layers = (
        ([(0, 1), (0.05, 0.82)], _SAND),
        ([(0.04, 0.84), (0.3, 0.56), (0.5, 0.3)], _JUNGLE),
        ([(0.48, 0.32), (0.74, 0)], _ROCK),
    )
    island = joined([lathe(profile, 8, color) for profile, color in layers])
    angles = np.arctan2(island.points[:, 0], island.points[:, 2])
    island.points[:, 1] *= 1 + 0.3 * np.sin(2 * angles + random.uniform(0, 6)) * (island.points[:, 1] < 0.7)
    return island.placed(scale=(1, random.uniform(0.7, 1), 0.8), axes=turned_by(random.uniform(0, 180))).faceted()


def _boat(sail: str) -> Mesh:
    hull = lathe([(0, 0.7), (0.9, 1), (0.9, 0)], 6, _RED).placed(scale=(3.2, 1, 1.1))
    main = lathe([(1.5, 0), (1.5, 1), (8.5, 0)], 4, sail).placed((-0.6, 0, 0), (3, 1, 0.3))
    return joined([hull, beam((-0.6, 0.9, 0), (-0.6, 9, 0), 0.08, _ROCK), main]).faceted()


def _lighthouse() -> Mesh:
    rock = lathe([(0, 8), (3, 5.5), (4, 0)], 7, _ROCK).faceted()
    stripes = [
        lathe([(3 + 4 * at, 2.8 - 0.2 * at) for at in (band, band + 1)], 10, _RED if band % 2 else _WHITE)
        for band in range(5)
    ]
    lantern = [
        lathe([(22.6, 1.8), (23, 2.7), (23.5, 2.7), (23.5, 0)], 10, "#39404f"),
        lathe([(23.5, 1.4), (26, 1.4)], 8, "#fff3b0"),
        lathe([(26, 0), (26, 2), (28, 0)], 8, _RED),
    ]
    return joined([rock, *stripes, *lantern, blocks([((3.6, 3, 1), (4, 3, 3.4), _WHITE)])])
