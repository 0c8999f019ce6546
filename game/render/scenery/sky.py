"""Builds the sky: a gradient dome, the sun and clouds, all drawn at infinity."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from game.array_math import row_cross
from game.physics.trig import facing
from game.render.geometry.buffers import Tile, Tiles
from game.render.geometry.mesh import Mesh, flipped, joined, lathe, scattered, tube
from game.render.lighting import Lighting, rgb

_FAR = 100_000.0  # metres: beyond any level
# The sky's colour at each elevation in degrees. Below the first, the canvas shows the haze colour.
_ELEVATIONS = (2, 12, 28, 55, 90)


class SkyColors(NamedTuple):
    gradient: tuple[str, str, str, str] = (
        "#9ccdf5",
        "#62abef",
        "#3f8ce4",
        "#357cdb",
    )  # at each elevation but the first
    cloud: str = "#ffffff"
    cloud_base: str = "#cfdff3"
    has_sun: bool = True


@cache
def sky(colors: SkyColors, lighting: Lighting) -> Tiles:
    sun = tube(lighting.sun * 0.9, lighting.sun * 0.91, [(0, 0), (0, 0.04)], 20, "#fffbe6")
    suns = [sun] if colors.has_sun else []
    mesh = joined([_clouds(colors), *suns, _dome(colors, lighting)]).placed(scale=_FAR)
    mesh.attribs[:, 3] = 0  # A sunlit fraction of 0 keeps shadows off the sky.
    mesh.points[:, 3] = 0  # With w = 0 the points are directions, so the sky follows the camera.
    return Tiles([Tile(mesh.points, mesh.attribs, mesh.triangles, None)])


def _dome(sky: SkyColors, lighting: Lighting) -> Mesh:
    angles = np.radians([2, 12, 20, 28, 36, 46, 55, 70, 90])
    shell = lathe(list(zip(np.sin(angles), np.cos(angles).round(9), strict=True)), 20, "#000000")
    points = shell.points[:, :3]
    elevation = np.degrees(np.arcsin(points[:, 1]))
    gradient = np.array([lighting.haze, *map(rgb, sky.gradient)])
    colors = np.stack([np.interp(elevation, _ELEVATIONS, channel) for channel in gradient.T], axis=1)
    glow = np.maximum(points @ lighting.sun, 0)[:, None] ** 12 * (0.6 if sky.has_sun else 0.0)
    return Mesh.of(points, flipped(shell.triangles), colors + (np.array(rgb("#fff6dc")) - colors) * glow)


def _clouds(sky: SkyColors) -> Mesh:
    random = Random(3)
    puff = lathe([(-0.3, 0), (-0.25, 0.85), (0.2, 1), (0.72, 0.68), (1, 0)], 7, sky.cloud)
    puff.attribs[:, :3] += (
        np.subtract(rgb(sky.cloud_base), rgb(sky.cloud)) * (0.45 - puff.points[:, 1:2]).clip(0, 1) * 1.3
    )
    offsets, scales = [], []
    for cloud in range(9):
        yaw = cloud * 360 / 9 + random.uniform(-10, 10)
        pitch, size = random.uniform(14, 33), random.uniform(0.03, 0.05)
        center, along = np.array(facing(yaw, pitch).as_tuple()) * 0.8, np.array(facing(yaw + 90).as_tuple())
        for step, bulk in ((-1.2, random.uniform(0.5, 0.75)), (0, 1), (1.25, random.uniform(0.55, 0.85))):
            offsets.append(center + along * (step * size))
            scales.append(np.array([1.25, 0.8, 1.25]) * size * bulk)
    clouds = scattered([puff] * len(offsets), offsets, scales)
    a, b, c = clouds.points[clouds.triangles, :3].transpose(1, 0, 2)
    return clouds.subset((row_cross(b - a, c - a) * a).sum(axis=1) < 0)  # Cull the faces that point away from the eye.
