"""Builds the works: a dock with containers, sheds, tanks, chimneys and cranes."""

from random import Random

from game.render.geometry import textures
from game.render.geometry.mesh import Mesh, joined, lathe, scattered, turned_by
from game.render.scenery.building_blocks import WATER_DEPTH, Backdrop, Block, Site, beam, blocks

_CONTAINERS = ("#b04a3c", "#2f8f96", "#b8bcc2", "#5d9a4c", "#d0a83c")
_SHEDS = ("#7d858f", "#8f7566", "#6b7785", "#98968c")
_CRANE, _QUAY = "#e8b42c", "#77787a"
_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
_CHIMNEYS = (-0.55, -1, 40, 30.0), (-0.38, -1, 46, 24.0), (1, 0.5, 42, 28.0), (0.35, 1, 44, 27.0)  # with gap and height
_CRANES = (0.75, -1, 16, 200.0), (-1, -0.2, 20, 300.0), (-0.7, 1, 17, 10.0), (1, -0.3, 34, 120.0)  # with gap and yaw


def docks(site: Site) -> Backdrop:
    random, rows = Random(11), list[Block]()

    def along(x: int, z: int, share: float, gap: float, height: float = 0.0) -> tuple[float, float, float]:
        return site.outside(x or share, z or share, gap, height)

    for x, z in _SIDES:
        span = 2 * (site.half_z if x else site.half_x) + 250
        rows.append(
            (
                along(x, z, 0, 64, -WATER_DEPTH),
                (120, WATER_DEPTH, span) if x else (span, WATER_DEPTH - 0.05, 120),
                _QUAY,
            )
        )
        for share in (-0.8, -0.48, -0.16, 0.16, 0.48, 0.8):
            size = (2.6, 2.55, 6.2) if x else (6.2, 2.55, 2.6)
            stack = range(random.choice((2, 3, 3, 4)))
            rows += [(along(x, z, share, 9, 2.6 * tier), size, random.choice(_CONTAINERS)) for tier in stack]
        for share in (-0.9, -0.3, 0.25, 0.8):
            shed = random.uniform(20, 28), random.uniform(17, 27), random.uniform(20, 28)
            rows.append((along(x, z, share, random.uniform(62, 80)), shed, random.choice(_SHEDS)))
    tank = lathe([(0, 6.5), (13, 6.5), (15, 0)], 10, "#c9ccc8")
    tanks = scattered(
        [tank] * 3, [site.outside(*at) for at in ((0.1, -1, 32), (-1, 0.55, 30), (0.85, 1, 30))], [1, 1.1, 1.2]
    )
    chimneys = [_chimney(height).placed(site.outside(x, z, gap)) for x, z, gap, height in _CHIMNEYS]
    cranes = [_crane(yaw).placed(site.outside(x, z, gap)) for x, z, gap, yaw in _CRANES]
    water = site.plane(6, -WATER_DEPTH, "#3d6a70", 14), textures.water()
    parts = [(blocks(rows), None), (joined([tanks, *chimneys, *cranes]), None), water]
    return Backdrop(parts, chimneys=[site.outside(*chimney) for chimney in _CHIMNEYS])


def _chimney(height: float) -> Mesh:
    bands = (0, 0.7, "#8a5a4a"), (0.7, 0.8, "#e8e4da"), (0.8, 0.9, "#c2463c"), (0.9, 1, "#e8e4da")
    return joined([lathe([(at * height, 2.3 - at) for at in (low, high)], 7, color) for low, high, color in bands])


def _crane(yaw: float) -> Mesh:
    height, reach = 22.0, 20.0
    parts = [beam((x, 0, 0), (x, height, 0), 0.22, _CRANE) for x in (-0.9, 0.9)]
    parts += [
        beam((0.9 * (-1) ** i, 2.2 * i, 0), (-0.9 * (-1) ** i, 2.2 * i + 2.2, 0), 0.13, _CRANE) for i in range(10)
    ]
    parts += [
        beam((-7, height, 0), (reach, height, 0), 0.42, _CRANE),
        beam((0, height, 0), (0, height + 4.5, 0), 0.3, _CRANE),
    ]
    parts += [beam((0, height + 4.5, 0), (x, height, 0), 0.09, "#3a3f48") for x in (-6.5, 0.7 * reach)]
    parts.append(beam((reach - 3, height, 0), (reach - 3, height - 6, 0), 0.07, "#3a3f48"))
    loads: list[Block] = [
        ((-6, height - 2, 0), (2.6, 2, 1.6), "#6b7078"),
        ((1.6, height - 2.2, 0), (2, 2, 1.8), "#e8e4da"),
        ((reach - 3, height - 8.2, 0), (5, 2.2, 2.2), _CONTAINERS[round(yaw) % 3]),
    ]
    return joined([*parts, blocks(loads)]).placed(axes=turned_by(yaw))
