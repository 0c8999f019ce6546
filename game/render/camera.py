"""From the world to the screen."""

from math import radians, sqrt, tan

import numpy as np
from numpy.typing import NDArray
from pyglm.glm import cross, dvec3

from game.physics.trig import facing
from game.render.canvas import NEAR, Singles

_TALL, _NARROWEST, _WIDEST = 62, 66, 118  # degrees of view: up and down, and the limits across


class Camera:
    def __init__(self, eye: dvec3, yaw: float, pitch: float, width: int, height: int) -> None:
        self.eye, self.width, self.height = eye, width, height
        self.forward, self.right = facing(yaw, pitch), facing(yaw - 90)
        self.up = cross(self.right, self.forward)
        focal = min(height / 2 / tan(radians(_TALL / 2)), width / 2 / tan(radians(_NARROWEST / 2)))
        self.focal = focal = max(focal, width / 2 / tan(radians(_WIDEST / 2)))  # pixels

        across, down = self.right * focal + self.forward * (width / 2), self.forward * (height / 2) - self.up * focal
        turn = np.array([across.to_tuple(), down.to_tuple(), self.forward.to_tuple()]).T
        self.to_clip = np.vstack([turn, -np.array(eye.to_tuple()) @ turn]).astype(np.float32)  # for rows (x, y, z, 1)
        self.axes = np.array([self.right.to_tuple(), self.up.to_tuple(), (-self.forward).to_tuple()], np.float32)

        # A plane of the world as a slab of the screen: see pixels.c.
        ray = self.forward - (self.right * width - self.up * height) / (2 * focal)
        self.to_slab = np.eye(5, dtype=np.float32)
        self.to_slab[:3, :4] = np.array([v.to_tuple() for v in (self.right / focal, -self.up / focal, ray, eye)]).T

        slant_x, slant_y = sqrt(focal**2 + width**2 / 4), sqrt(focal**2 + height**2 / 4)
        self._sides = np.array(
            [
                [1 / slant_x, -1 / slant_x, 0, 0],
                [0, 0, 1 / slant_y, -1 / slant_y],
                [0, width / slant_x, 0, height / slant_y],
            ],
            np.float32,
        )

    def project(self, points: Singles) -> Singles:
        """Rows (x, y, z, 1) of the world as rows (x w, y w, w) of the screen."""
        return points @ self.to_clip

    def sees(self, clip: Singles, radii: Singles) -> NDArray[np.bool_]:
        """Which spheres, given by their projected centres, reach into the view."""
        seen: NDArray[np.bool_] = ((clip @ self._sides).min(axis=1) > -radii) & (clip[:, 2] > NEAR - radii)
        return seen
