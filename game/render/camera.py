"""A perspective camera, which projects world space to the screen."""

from math import radians, sqrt, tan
from typing import Final, final

import numpy as np
from pyglm.glm import transpose

from game.physics.trig import facing
from game.render.geometry.buffers import View, axes, translation
from game.render.rasteriser_binding import Singles
from game.vector import Vec3, cross, dot

FOV: Final = 94.0  # horizontal degrees at 16:9. Other aspect ratios keep the same vertical field of view.
_MIN_FOV: Final = 66.0  # This and the next limit the horizontal degrees, before the player's setting is applied.
_MAX_FOV: Final = 125.0


@final
class Camera:
    def __init__(self, eye: Vec3, yaw: float, pitch: float, width: int, height: int, fov: float = FOV) -> None:
        self.eye, self.width, self.height, self._angles = eye, width, height, (yaw, pitch, fov)
        self.forward, self.right = facing(yaw, pitch), facing(yaw - 90)
        self.up = cross(self.right, self.forward)
        focal = min(height * 8 / 9 / tan(radians(FOV / 2)), width / 2 / tan(radians(_MIN_FOV / 2)))
        focal = max(focal, width / 2 / tan(radians(_MAX_FOV / 2)))
        self.focal = focal = focal * tan(radians(FOV / 2)) / tan(radians(fov / 2))  # pixels
        self._across = self.right * focal + self.forward * (width / 2)
        self._down = self.forward * (height / 2) - self.up * focal
        self.view = View(transpose(axes(self._across, self._down, self.forward)) * translation(-eye))

    def resized(self, width: int, height: int) -> "Camera":
        """The same view, on a surface of another size."""
        yaw, pitch, fov = self._angles
        return (
            self if (width, height) == (self.width, self.height) else Camera(self.eye, yaw, pitch, width, height, fov)
        )

    def clip(self, point: Vec3) -> Vec3:
        """Transform a world-space point to clip space: (x w, y w, w), with x and y in pixels."""
        offset = point - self.eye
        return Vec3(dot(offset, self._across), dot(offset, self._down), dot(offset, self.forward))

    def may_see(self, center: Vec3, radius: float) -> bool:
        """Whether any of a sphere is between the left and right sides of the view."""
        offset, half_width = center - self.eye, self.width / 2
        outside = abs(dot(offset, self.right)) * self.focal - dot(offset, self.forward) * half_width
        return outside <= radius * sqrt(self.focal * self.focal + half_width * half_width)

    def project(self, points: Singles) -> Singles:
        """Transform rows of (x, y, z, 1) to clip space."""
        clip: Singles = points @ np.frombuffer(self.view.packed, np.float32, 16).reshape(4, 4)[:, :3]
        return clip
