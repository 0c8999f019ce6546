"""What a figure looks like: meshes bound to a rig, the finest for when it is near."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

import numpy as np
from pyglm.glm import dot, dvec3, length

from game.physics.skeleton import HEIGHT
from game.render.camera import Camera
from game.render.canvas import Canvas, Singles, Texture, Triangles, skinned
from game.render.light import HAZE, LIGHT, SUN
from game.render.rig import Rig

_TALLER_THAN = (90, 35)  # pixels, for the finest detail and the next
_CLEAR = 0.25  # metres


class Piece(NamedTuple):
    triangles: Triangles
    texture: Texture | None
    two_sided: bool


class Detail(NamedTuple):
    bound: Singles  # see canvas.skinned
    pieces: Sequence[Piece]


class Skin(NamedTuple):
    rig: Rig
    details: Sequence[Detail]
    radius: float = HEIGHT  # round the pelvis, in any pose
    girth: float = 0.25  # the radius of its trunk and head

    def draw(self, canvas: Canvas, camera: Camera, pelvis: dvec3, bones: Singles) -> None:
        offset = pelvis - camera.eye
        if 0 < (apart := hypot(offset.x, offset.z)) < self.girth + _CLEAR and offset.y > -0.7 - self.girth:
            # A model that is wider than the dummy gives way, so that it is never seen from inside.
            bones = bones.copy()
            bones[:, 3, ::2] += np.multiply((offset.x, offset.z), (self.girth + _CLEAR) / apart - 1)
        ahead = dot(offset, camera.forward)
        if (abs(dot(offset, camera.right)) - 2 * self.radius) * camera.focal > ahead * camera.width / 2:
            return
        pixels = HEIGHT * camera.focal / max(length(offset), 0.1)
        detail = self.details[min(sum(pixels < least for least in _TALLER_THAN), len(self.details) - 1)]
        clip, paint = skinned(detail.bound, bones, camera.to_clip, SUN, LIGHT)
        for triangles, texture, two_sided in detail.pieces:
            # A texture multiplies the haze too, by up to two.
            canvas.fill(clip, paint, triangles, HAZE / 2 if texture else HAZE, texture, two_sided)
