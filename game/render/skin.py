"""What a figure looks like: meshes bound to a rig, the finest for when it is near."""

from collections.abc import Sequence
from typing import NamedTuple

from pyglm.glm import dot, dvec3, length

from game.physics.skeleton import CHEST, HEAD, HEIGHT, LEGS, PELVIS, Joints
from game.render.camera import Camera
from game.render.canvas import Canvas, Singles, Texture, Triangles, pose
from game.render.light import HAZE, LIGHT, SUN
from game.render.rig import Rig

_TALLER_THAN = (90, 35)  # pixels, for the finest detail and the next


class Piece(NamedTuple):
    triangles: Triangles
    texture: Texture | None
    two_sided: bool


class Detail(NamedTuple):
    bound: Singles  # see canvas.pose
    pieces: Sequence[Piece]


class Skin(NamedTuple):
    rig: Rig
    details: Sequence[Detail]
    radius: float = HEIGHT  # round the pelvis, in any pose

    def draw(self, canvas: Canvas, camera: Camera, joints: Joints) -> None:
        offset = joints[PELVIS] - camera.eye
        ahead = dot(offset, camera.forward)
        if (abs(dot(offset, camera.right)) - 2 * self.radius) * camera.focal > ahead * camera.width / 2:
            return
        pixels = HEIGHT * camera.focal / max(length(offset), 0.1)
        detail = self.details[min(sum(pixels < least for least in _TALLER_THAN), len(self.details) - 1)]
        clip, paint = pose(detail.bound, self.rig.bones(joints), camera.to_clip, SUN, LIGHT)
        for triangles, texture, two_sided in detail.pieces:
            # A texture multiplies the haze too, by up to two.
            canvas.fill(clip, paint, triangles, HAZE / 2 if texture else HAZE, texture, two_sided)


def shadow_casters(joints: Joints) -> list[dvec3]:
    """Low points with a soft shadow each: one for a figure on its feet, and a row for one that lies."""
    feet = (joints[LEGS[0].end] + joints[LEGS[1].end]) / 2
    chest = (joints[CHEST] + joints[HEAD]) / 2
    height = feet.y + 0.2
    if length((chest - feet) * dvec3(1, 0, 1)) < 0.5 and chest.y > height:
        return [dvec3(joints[PELVIS].x, height, joints[PELVIS].z)]
    return [(feet * 2 + joints[PELVIS]) / 3, joints[PELVIS], chest]
