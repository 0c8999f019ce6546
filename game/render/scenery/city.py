"""Builds the city: an alley among tall blocks at night, and a skyline above the clouds at dawn."""

from random import Random

import numpy as np

from game.render.geometry import textures
from game.render.geometry.mesh import Mesh, joined, lathe, scattered, sphere
from game.render.scenery.building_blocks import WATER_DEPTH, Backdrop, Block, Site, blocks

_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
_WALLS = ("#74584e", "#5e5c64", "#7a6452", "#565e68")
_NEON = ("#ff4fa3", "#4fe8ff", "#b6ff5a", "#c98aff")
_DAWN_WALLS, _CLOUD = ("#d8b4c4", "#b8b4dc", "#e0c0b4", "#a8b8d8"), "#f6dfe4"
_WINDOWS_REPEAT = 10.0  # metres, for four storeys
_GROUND = -0.05


def alley(site: Site) -> Backdrop:
    random, near, far, signs, tanks = Random(8), list[Block](), list[Block](), list[Block](), []
    for side, (x, z) in enumerate(_SIDES):
        for index, share in enumerate((-0.8, -0.27, 0.27, 0.8)):
            width, height = 2.5 * random.randint(4, 5), 2.5 * random.randint(3, 7)
            gap = 15 + random.uniform(0, 5)
            near.append(
                (site.outside(x or share, z or share, gap, _GROUND), (width, height, width), random.choice(_WALLS))
            )
            front = np.array(near[-1][0]) - np.array((x, 0, z)) * (width / 2 + 0.3)
            size = (0.3, 3.4, 1.0) if x else (1.0, 3.4, 0.3)
            if (index + side) % 2:
                signs.append(((front + (0, height - 4.4, 0)).tolist(), size, _NEON[(index + side) // 2 % 4]))
            else:
                tanks.append(np.add(near[-1][0], (0, height, 0)))
        for share in (-0.75, -0.2, 0.4, 0.9):
            width = 2.5 * random.randint(6, 9)
            place = site.outside(x or share, z or share, random.uniform(70, 100), _GROUND)
            far.append((place, (width, 2.5 * random.randint(18, 32), width), "#4c4c5c"))
    tank = joined(
        [lathe([(0, 0.9), (1.2, 0.9)], 4, "#20243a"), lathe([(1.2, 0), (1.2, 1.5), (3.8, 1.5), (4.8, 0)], 7, "#5a4438")]
    )
    parts = [
        (scattered([tank] * len(tanks), tanks, [1] * len(tanks)).faceted(), None),
        (site.plane(300, _GROUND, "#3a3e4c"), None),
    ]
    return Backdrop(parts, [(blocks(signs), None), (towers(near + far), textures.windows())])


def skyline(site: Site) -> Backdrop:
    random, rows, spires = Random(3), list[Block](), list[Block]()
    for x, z in _SIDES:
        for share in (-0.85, -0.4, 0.1, 0.55, 0.95):
            width, height = 2.5 * random.randint(3, 5), 2.5 * random.randint(2, 12)
            base = site.outside(x or share, z or share, random.uniform(26, 75), -WATER_DEPTH)
            rows.append((base, (width, height, width), random.choice(_DAWN_WALLS)))
            roof = np.add(base, (0, height, 0)).tolist()
            spires.append((roof, (0.4, 7, 0.4) if height > 22 else (width / 2, 1.5, width / 3), "#f0e0e4"))
    sides = [random.choice(_SIDES) for _ in range(36)]
    clouds = [
        site.outside(x or random.uniform(-1, 1), z or random.uniform(-1, 1), random.uniform(6, 60), -WATER_DEPTH)
        for x, z in sides
    ]
    sizes = [np.multiply((1, 0.4, 1), random.uniform(4, 9)).tolist() for _ in clouds]
    parts = [
        (joined([blocks(spires), scattered([sphere(7, _CLOUD, rings=4)] * len(clouds), clouds, sizes)]), None),
        (site.plane(300, -WATER_DEPTH, _CLOUD), None),
    ]
    return Backdrop(parts, [(towers(rows), textures.windows())])


def towers(rows: list[Block]) -> Mesh:
    """Blocks with windows on their sides. They take no light, so two of the sides are painted darker."""
    mesh = blocks(rows)
    points, normals = mesh.points, mesh.normals
    bases = np.repeat(
        [np.subtract(base, np.multiply(size, (0.5, 0, 0.5))) for base, size, _ in rows], len(points) // len(rows), 0
    )
    local, is_side = points[:, :3] - bases, abs(normals[:, 1:2]) < 0.5
    shifts = np.repeat(np.arange(len(rows)) * 0.25, len(points) // len(rows))[:, None]
    mesh.attribs[:, 4:] = (
        np.column_stack([local[:, 0] + local[:, 2], local[:, 1]]) / _WINDOWS_REPEAT + shifts
    ) * is_side
    mesh.attribs[:, :3] *= 1 - 0.2 * abs(normals[:, :1])
    return mesh
