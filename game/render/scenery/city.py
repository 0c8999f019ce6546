"""Builds the alley: a yard at night, among tall blocks with lit windows, neon signs and water tanks."""

from random import Random

import numpy as np

from game.render.geometry import textures
from game.render.geometry.mesh import Mesh, joined, lathe, scattered
from game.render.scenery.building_blocks import Backdrop, Block, Site, blocks

_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
_WALLS = ("#74584e", "#5e5c64", "#7a6452", "#565e68")
_NEON = ("#ff4fa3", "#4fe8ff", "#b6ff5a", "#c98aff")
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
