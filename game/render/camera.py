"""A perspective camera, which projects world space to the screen."""

from math import radians, tan

import numpy as np
from pyglm.glm import dvec3, transpose

from game.physics.trig import facing
from game.render.geometry.buffers import View, axes, translation
from game.render.rasteriser_binding import Singles
from game.vector import Vec3, cross

FOV = 94.0  # horizontal degrees at 16:9. Other aspect ratios keep the same vertical field of view.
_MIN_FOV, _MAX_FOV = 66, 125  # limits on the horizontal degrees, before the player's setting is applied


class Camera:
    def __init__(self, eye: Vec3, yaw: float, pitch: float, width: int, height: int, fov: float = FOV) -> None:
        self.eye, self.width, self.height = eye, width, height
        self.forward, self.right = facing(yaw, pitch), facing(yaw - 90)
        self.up = cross(self.right, self.forward)
        focal = min(height * 8 / 9 / tan(radians(FOV / 2)), width / 2 / tan(radians(_MIN_FOV / 2)))
        focal = max(focal, width / 2 / tan(radians(_MAX_FOV / 2)))
        self.focal = focal = focal * tan(radians(FOV / 2)) / tan(radians(fov / 2))  # pixels
        across, down = self.right * focal + self.forward * (width / 2), self.forward * (height / 2) - self.up * focal
        self.view = View(transpose(axes(across, down, self.forward)) * translation(-eye))

    def clip(self, point: Vec3) -> Vec3:
        """Transform a world-space point to clip space: (x w, y w, w), with x and y in pixels."""
        return Vec3(*self.view.matrix * dvec3(point.x, point.y, point.z))

    def project(self, points: Singles) -> Singles:
        """Transform rows of (x, y, z, 1) to clip space."""
        clip: Singles = points @ np.frombuffer(self.view.packed, np.float32, 16).reshape(4, 4)[:, :3]
        return clip
