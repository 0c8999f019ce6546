"""Works out the length of shadows and chooses which to cast. loops/darkening.c draws them."""

from typing import Final

import numpy as np

from game.array_math import row_lengths
from game.physics.shapes.heightfield import Terrain
from game.physics.units import Floats
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.geometry.mesh import BOX_CORNERS
from game.render.rasteriser_binding import Singles
from game.vector import Vec3

Caster = tuple[Vec3, float]  # the centre and radius of a sphere that has a blob shadow

_MAX_CASTERS: Final = 48  # per draw call; those that are largest on screen are kept
_MAX_DROP: Final = 60.0  # the greatest height in metres from which a shadow reaches the ground
_CUBE: Final = np.array(BOX_CORNERS, np.float32)


class Floor:
    """The ground height, below which nothing receives a shadow."""

    def __init__(self, terrain: Terrain | None, bottom: float) -> None:
        self._terrain, self._bottom = terrain, bottom

    def height_at(self, points: Floats) -> Floats:
        terrain = self._terrain
        if terrain is None or terrain.lowest == terrain.highest:
            return np.full(points.shape[:-1], terrain.lowest if terrain else self._bottom)
        return terrain.height_at(points[..., 0], points[..., 2])

    def height_under(self, point: Vec3) -> float:
        return self._terrain.height_under(point) if self._terrain else self._bottom


def draw_box_shadows(canvas: Canvas, camera: Camera, poses: bytes, sizes: Singles) -> None:
    if len(sizes) > _MAX_CASTERS:
        matrices = np.frombuffer(poses, np.float32).reshape(-1, 4, 4)
        offsets, radii = matrices[:, 3, :3] - camera.eye.as_tuple(), row_lengths(sizes[:, :3])
        behind = offsets @ camera.forward.as_tuple() < -3 * radii
        keep = (row_lengths(offsets) / radii + behind * 1e6).argsort()[:_MAX_CASTERS]
        poses, sizes = matrices[keep].tobytes(), sizes[keep]
    canvas.shade_boxes(camera.view, poses, sizes)


def shadow_lengths(centers: Floats, extents: Floats, floor: Floor, sun: Singles) -> Floats:
    """Return the distance along the sunlight from the top of each axis-aligned box to just below the ground."""
    tops = centers[:, None] + extents[:, None] * _CUBE[[2, 3, 6, 7]]
    tops = np.concatenate([tops, (tops + np.roll(tops, 1, axis=1)) / 2], axis=1)
    drop = np.zeros(tops.shape[:2])
    for _ in range(4):  # Iterate to follow the shadow down a slope.
        drop = np.maximum(drop, tops[..., 1] - floor.height_at(tops - sun * (drop / sun[1])[..., None]))
    return np.asarray(np.minimum(drop.max(axis=1) + 0.4, _MAX_DROP) / sun[1])


def draw_blobs(canvas: Canvas, camera: Camera, casters: list[Caster], floor: Floor) -> None:
    """Cast a blob shadow straight down from each caster."""
    rows: list[float] = []
    for center, radius in casters:
        rows += [center.x, center.y, center.z, radius, min(max(center.y - floor.height_under(center), 0.0), _MAX_DROP)]
    canvas.shade_blobs(camera.view, rows)
