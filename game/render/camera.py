"""From the world to the screen."""

from math import radians, tan

import numpy as np
from numpy.typing import NDArray
from pyglm.glm import cross, dot, dvec3, normalize

from game.physics.trig import facing
from game.render.canvas import Singles

_TALL, _NARROWEST, _WIDEST = 62, 66, 118  # degrees of view: up and down, and the limits across


class Camera:
    def __init__(self, eye: dvec3, yaw: float, pitch: float, width: int, height: int) -> None:
        self.eye, self.width, self.height = eye, width, height
        self.forward, self.right = facing(yaw, pitch), facing(yaw - 90)
        self.up = cross(self.right, self.forward)
        focal = min(height / 2 / tan(radians(_TALL / 2)), width / 2 / tan(radians(_NARROWEST / 2)))
        self.focal = focal = max(focal, width / 2 / tan(radians(_WIDEST / 2)))  # pixels

        across, down = self.right * focal + self.forward * (width / 2), self.forward * (height / 2) - self.up * focal
        ray = self.forward - (self.right * width - self.up * height) / (2 * focal)  # through the top left corner
        sides = (across, self.forward * width - across, down, self.forward * height - down)
        vectors = (across, down, self.forward, *map(normalize, sides), self.right, self.up, -self.forward)
        # Each as a plane through the eye, in a column that takes rows (x, y, z, 1).
        planes = np.array([(*vector.to_tuple(), -dot(vector, eye)) for vector in vectors], np.float32)
        self.to_clip, self._sides, self.axes = planes[:3].T.copy(), planes[2:7].T.copy(), planes[7:, :3]

        # A plane of the world as a slab of the screen: see pixels.c.
        self.to_slab = np.eye(5, dtype=np.float32)
        self.to_slab[:3, :4].T[:] = [vector.to_tuple() for vector in (self.right / focal, -self.up / focal, ray, eye)]

    def project(self, points: Singles) -> Singles:
        """Rows (x, y, z, 1) of the world as rows (x w, y w, w) of the screen."""
        return points @ self.to_clip

    def sees(self, centers: Singles, radii: Singles) -> NDArray[np.bool_]:
        """Which spheres reach into the view."""
        seen: NDArray[np.bool_] = (centers @ self._sides).min(axis=1) > -radii
        return seen

    def sees_boxes(self, centers: Singles, halves: Singles) -> NDArray[np.bool_]:
        """Which upright boxes may."""
        seen: NDArray[np.bool_] = (centers @ self._sides + halves @ abs(self._sides[:3])).min(axis=1) > 0
        return seen
