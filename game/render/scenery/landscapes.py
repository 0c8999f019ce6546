"""Builds the two landscapes: a lake among mountains, and a town's park with a fairground."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from game.render.geometry import textures
from game.render.geometry.buffers import Texture
from game.render.geometry.mesh import Mesh, grid, joined, lathe, scattered, sphere
from game.render.lighting import rgb
from game.render.scenery.building_blocks import WATER_DEPTH, Backdrop, Site, beam, blocks

_SEGMENTS = 38
# Each ring of land is its distance from the level, its height above the water, its roughness and its colour.
_Ring = tuple[float, float, float, str]
_LAKE_RINGS = (
    (10, -0.4, 0.0, "#ead9a0"),
    (13, 0.5, 0.2, "#e2d391"),
    (16, 2.0, 0.3, "#7cbb47"),
    (25, 4.0, 0.4, "#68b040"),
    (40, 7.0, 0.5, "#7ab845"),
    (62, 11.0, 0.6, "#5aa548"),
    (95, 13.0, 0.7, "#4b9850"),
    (150, 22.0, 0.6, "#3c8058"),
    (215, 52.0, 0.55, "#4f7098"),
    (250, 70.0, 0.5, "#6886ac"),
    (275, 86.0, 0.55, "#f2f4f6"),
    (340, 0.0, 0.0, "#4f7098"),
)
_PARK_RINGS = (
    (-1, -0.4, 0.0, "#c9d07a"),
    (1, 2.2, 0.1, "#8fca4a"),
    (5, 3.0, 0.15, "#7cc444"),
    (12, 3.6, 0.2, "#6cba40"),
    (22, 4.6, 0.3, "#82c648"),
    (36, 6.0, 0.3, "#66b244"),
    (60, 8.0, 0.3, "#74ba4c"),
    (170, 10.0, 0.3, "#5aa552"),
)
_LEAF_COLORS = ("#3f9a45", "#58ad3e", "#7fbe3c", "#2f8a55", "#e0a030")
_TREE_KINDS = [(color, conifer) for color in _LEAF_COLORS for conifer in (False, True)][:-1]  # No conifer is golden.
_PARK_TREES = [(color, False) for color in ("#3f9a45", "#58ad3e", "#7fbe3c", "#2f8a55", "#58ad3e", "#e9a9c0")]
_FAIR_COLORS = ("#e2574c", "#f0c040", "#3fb0a4", "#9a6fe0")
_TOWN_COLORS = ("#9fb4cc", "#c3ccd8", "#8aa0bc", "#d9c9b4")


def lake(site: Site) -> Backdrop:
    return Backdrop(_land(site, _LAKE_RINGS, _TREE_KINDS, 90, (1.1, 2.0)))


def park(site: Site) -> Backdrop:
    random, town = Random(5), []
    for index in range(26):
        angle, width = 0.242 * index + random.uniform(-0.06, 0.06), random.uniform(12, 22)
        base = site.outside(np.sin(angle), np.cos(angle), random.uniform(150, 190))
        town.append(
            (base, (width, random.uniform(38, 56) + (0 if index % 5 else 26), width), random.choice(_TOWN_COLORS))
        )
    spots = (-0.7, -1, 45, 36), (1, 0.3, 60, 44), (0.3, 1, 50, 33), (-1, 0.6, 70, 52)
    balloons = [_balloon(color).placed(site.outside(*spot)) for color, spot in zip(_FAIR_COLORS, spots, strict=True)]
    fair = joined([*balloons, _ferris_wheel().placed(site.outside(0.45, -1, 42, 22))])
    return Backdrop([*_land(site, _PARK_RINGS, _PARK_TREES, 70, (1.9, 3.1)), (fair, None), (blocks(town), None)])


def _balloon(color: str) -> Mesh:
    envelope = lathe([(0, 0.7), (3, 3.2), (5.5, 3.7), (7.6, 2.4), (8.4, 0)], 8, color).faceted()
    envelope.attribs[np.arange(len(envelope.attribs)) // 6 % 2 == 1, :3] = rgb("#fff6e0")
    return joined([envelope, blocks([((0, -1.8, 0), (1.1, 0.9, 1.1), "#8a5f3c")])])


def _ferris_wheel() -> Mesh:
    angles = np.arange(12) * (np.pi / 6)
    rim = 16 * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(12)])
    frame = [beam(a, b, 0.3, "#f4f4f0") for index, a in enumerate(rim) for b in (rim[index - 1], (0, 0, 0))]
    legs = [beam((0, 0, 0), (8 * side, -24, 0), 0.6, "#e2574c") for side in (-1, 1)]
    floors = (rim - (0, 2.4, 0)).tolist()
    cars = blocks([(at, (2.6, 2.2, 2.2), _FAIR_COLORS[index % 4]) for index, at in enumerate(floors)])
    return joined([*frame, *legs, cars])


def _land(
    site: Site, rings: Sequence[_Ring], kinds: Sequence[tuple[str, bool]], count: int, size_range: tuple[float, float]
) -> list[tuple[Mesh, Texture | None]]:
    """Water round the site, and then rings of land with `count` trees on the nearer ones."""
    random, water = Random(7), site.center.y - WATER_DEPTH
    center, half = np.array([site.center.x, site.center.z]), np.array([site.half_x, site.half_z])
    angle = np.arange(_SEGMENTS) * (2 * np.pi / _SEGMENTS)
    outward = np.stack([np.sin(angle), np.cos(angle)], axis=1)
    shore = center + outward * half / abs(outward).max(axis=1, keepdims=True)

    land = np.empty((len(rings), _SEGMENTS, 3))
    for ring, (distance, height, roughness, _) in enumerate(rings):
        jitter = np.array([random.uniform(-1, 1) for _ in range(2 * _SEGMENTS)]).reshape(2, -1)
        bays = 3 + 3 * np.sin(5 * angle) * np.cos(2 * angle + 1)
        land[ring, :, ::2] = shore + outward * (distance * (1 + 0.06 * jitter[0]) + bays)[:, None]
        land[ring, :, 1] = water + height * (1 + roughness * (0.6 * jitter[1] + 0.6 * np.sin(4 * angle + ring)))
    colors = np.repeat([rgb(ring[3]) for ring in rings], _SEGMENTS, axis=0)
    hills = Mesh.of(land, grid(len(rings), _SEGMENTS, wraps=True), colors).faceted()

    wooded = hills.points[hills.triangles[4 * _SEGMENTS : 12 * _SEGMENTS], :3]
    trees, feet, sizes = [], [], []
    for _ in range(count):
        weights = np.array([random.random() for _ in range(3)])
        feet.append(weights @ random.choice(wooded) / weights.sum())
        trees.append(_tree(*random.choice(kinds)))
        sizes.append(random.uniform(*size_range))

    pond = site.plane(30, -WATER_DEPTH, "#3aa0d2", 14)
    return [(scattered(trees, feet, sizes), None), (hills, None), (pond, textures.water())]


@cache
def _tree(color: str, conifer: bool) -> Mesh:
    trunk = lathe([(-0.5, 0.2), (1.6, 0.13)], 3, "#8a5f3c")
    if conifer:
        cones = [lathe([(base, radius), (base + 2.6, 0)], 5, color) for base, radius in ((0.9, 1.35), (2.3, 0.95))]
        return joined([trunk, *cones]).faceted()
    tilt = [(0.8, 0.6, 0), (-0.48, 0.64, 0.6), (0.36, -0.48, 0.8)]
    return joined([trunk, sphere(6, color, rings=3).placed((0, 2.6, 0), (1.6, 1.6, 1.6), tilt)]).faceted()
