"""Shadows as volumes. Whatever has been drawn inside one is darkened, so they fall on everything alike."""

import numpy as np

from game.physics.terrain import Terrain
from game.physics.units import Floats
from game.render.camera import Camera
from game.render.canvas import SLABS, Canvas, Singles
from game.render.light import SUN
from game.render.mesh import BOX_CORNERS, BOX_EDGES, homogeneous

_SOFT = 0.09  # metres over which the edge of a box's shadow fades
_BIAS = 0.004  # metres behind a sunlit face at which its own shadow begins
_MOST_CASTERS = 48  # in one frame; those that look largest are kept
_LONGEST = 60.0  # metres of height that a shadow falls through

_CROSS_SUN = np.cross(np.eye(3), SUN)
_CUBE = np.array(BOX_CORNERS, np.float32)
_CUBE_EDGES = np.array(BOX_EDGES, np.int32)
# A box drawn out along the light: corners 8 to 15 are the first eight, moved.
_SWEPT_EDGES = np.array([*BOX_EDGES, *(_CUBE_EDGES + 8), *((corner, corner + 8) for corner in range(8))], np.int32)


class Floor:
    """The height below which there is nothing to cast a shadow on."""

    def __init__(self, terrain: Terrain | None, bottom: float) -> None:
        self._terrain, self._bottom = terrain, bottom

    def under(self, points: Floats) -> Floats:
        if self._terrain is None:
            return np.full(points.shape[:-1], self._bottom)
        return self._terrain.height_at(points[..., 0], points[..., 2])


class BoxShadows:
    def __init__(self, centers: Floats, axes: Floats, halves: Floats, lengths: Floats) -> None:
        """`axes` has the three axes of each box as rows, and `lengths` says how far each shadow runs."""
        sunward = axes @ SUN
        axes = axes * np.where(sunward < 0, -1, 1)[..., None]
        run = abs(sunward) * lengths[:, None]

        # Seen from the sun a box is a hexagon: three slabs. Three more begin behind its sunlit faces.
        sides = axes @ _CROSS_SUN
        sides /= np.sqrt(abs(1 - sunward * sunward))[..., None] + 1e-9
        widths = (abs(sides @ axes.transpose(0, 2, 1)) * halves[:, None]).sum(axis=2)
        self.slabs = np.empty((len(centers), SLABS, 5), np.float32)
        self.slabs[:, :3, :3], self.slabs[:, 3:, :3] = sides / _SOFT, axes / _BIAS
        self.slabs[:, :, 3] = -(self.slabs[:, :, :3] * centers[:, None]).sum(axis=2)
        self.slabs[:, 3:, 3] += (run / 2 + 1) / _BIAS
        self.slabs[:, :3, 4] = widths / _SOFT + np.where(abs(sunward) > 0.999999, 1e6, 0.5)
        self.slabs[:, 3:, 4] = (halves + run / 2 + 1) / _BIAS - 1

        corners = centers[:, None] + (_CUBE * (halves[:, None] + _SOFT)) @ axes
        self.corners = homogeneous(np.concatenate([corners, corners - SUN * lengths[:, None, None]], axis=1))
        self.centers, self.halves = centers, halves

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        corners, slabs = self.corners, self.slabs
        if len(corners) > _MOST_CASTERS:
            offsets, sizes = self.centers - camera.eye.to_tuple(), np.linalg.norm(self.halves, axis=1)
            behind = offsets @ camera.forward.to_tuple() < -3 * sizes
            keep = (np.linalg.norm(offsets, axis=1) / sizes + behind * 1e6).argsort()[:_MOST_CASTERS]
            corners, slabs = corners[keep], slabs[keep]
        canvas.shade(camera.project(corners), _SWEPT_EDGES, slabs @ camera.to_slab, blob=False)


def shadow_lengths(centers: Floats, extents: Floats, floor: Floor) -> Floats:
    """How far the light runs from the top of each upright box until it is under the ground."""
    tops = centers[:, None] + extents[:, None] * _CUBE[[2, 3, 6, 7]]
    tops = np.concatenate([tops, (tops + np.roll(tops, 1, axis=1)) / 2], axis=1)
    fall = np.zeros(tops.shape[:2])
    for _ in range(4):  # follow it down a slope
        fall = np.maximum(fall, tops[..., 1] - floor.under(tops - SUN * (fall / SUN[1])[..., None]))
    lengths: Floats = np.minimum(fall.max(axis=1) + 0.4, _LONGEST) / SUN[1]
    return lengths


def draw_blobs(canvas: Canvas, camera: Camera, tops: Floats, radii: Floats, floor: Floor) -> None:
    """A soft round shadow straight down from each point, fainter the further that it falls."""
    fall = np.minimum(np.maximum(tops[:, 1] - floor.under(tops), 0), _LONGEST)
    radii = radii * (1 + 0.04 * fall)
    halves = np.stack([radii, fall / 2 + radii, radii], axis=1)
    centers = tops - halves * (0, 1, 0)
    slabs: Singles = np.zeros((len(tops), SLABS, 5), np.float32)
    scale = 1 / radii
    for slab, axis in enumerate((0, 2, 1)):
        slabs[:, slab, axis] = scale
        slabs[:, slab, 3] = -centers[:, axis] * scale
        scale = scale if slab == 0 else 2 / radii
    slabs[:, 0, 4] = 0.16 + 0.42 / (1 + 0.35 * fall)
    slabs[:, 2, 4] = halves[:, 1] * scale
    corners = homogeneous(centers[:, None] + _CUBE * halves[:, None])
    canvas.shade(camera.project(corners), _CUBE_EDGES, slabs @ camera.to_slab, blob=True)
