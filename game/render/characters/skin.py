"""A character's appearance: a rig, and a skinned mesh for each level of detail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import hypot
from typing import Final

from game.physics.ragdoll.skeleton import HEIGHT
from game.render.camera import Camera
from game.render.canvas import Canvas, Finish
from game.render.characters.retargeting import Rig
from game.render.geometry.buffers import SkinnedMesh
from game.render.lighting import HAZE
from game.vector import Vec3, length

_LOD_HEIGHTS: Final = (120, 45)  # the least on-screen height in pixels for the first and second levels of detail
_CLOSE_UP_HEIGHT: Final = 220  # the same for the close-up
_ROWS_FOR_OUTLINE: Final = 540  # of the picture, for each pixel of the outline's width
_FAR_RIM: Final = 2.2  # times the usual rim light, for a player who is small in the picture
_FULL_RIM_HEIGHT: Final = 45  # pixels
_CLEARANCE: Final = 0.25  # the least distance in metres between the camera and the body


class Mood(IntEnum):
    CALM = 0
    FIERCE = 1
    HURT = 2
    JOYFUL = 3


@dataclass(frozen=True)
class Skin:
    rig: Rig
    lods: Sequence[SkinnedMesh]
    radius: float = HEIGHT  # of a sphere around the pelvis that bounds any pose
    girth: float = 0.25  # the radius of the trunk and head
    face: Callable[[Mood], SkinnedMesh] | None = None  # drawn with any but the coarsest level of detail
    close_up: SkinnedMesh | None = None  # finer than the levels of detail, for when the frame can pay for it

    def wants_close_up(self, camera: Camera, pelvis: Vec3) -> bool:
        return self.close_up is not None and HEIGHT * camera.focal >= _CLOSE_UP_HEIGHT * length(pelvis - camera.eye)

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        pelvis: Vec3,
        bones: bytes,
        shift: Vec3,
        mood: Mood,
        close: bool = False,
        flash: float = 0.0,
        opacity: float = 1.0,
    ) -> None:
        """Draw the posed mesh. `shift` is how far the character has moved since `bones` were computed."""
        offset = pelvis - camera.eye
        if 0 < (distance := hypot(offset.x, offset.z)) < self.girth + _CLEARANCE and offset.y > -0.7 - self.girth:
            # Push a model that is wider than its collider away from the camera, so it is never seen from inside.
            shift = shift + Vec3(offset.x, 0, offset.z) * ((self.girth + _CLEARANCE) / distance - 1)
        pixels = HEIGHT * camera.focal / max(length(offset), 0.1)
        mesh = self.lods[min(sum(pixels < height for height in _LOD_HEIGHTS), len(self.lods) - 1)]
        mesh = self.close_up if close and self.close_up else mesh
        outline = max(round(camera.height / _ROWS_FOR_OUTLINE), 1) if opacity == 1 else 0
        finish = Finish(min(max(_FULL_RIM_HEIGHT * _FAR_RIM / pixels, 1.0), _FAR_RIM), outline, flash, 0.0, opacity)
        canvas.draw_skinned(camera.view, mesh, bones, HAZE / 2, shift, finish)  # A texture can double the haze.
        if self.face and pixels >= _LOD_HEIGHTS[-1]:
            canvas.draw_skinned(camera.view, self.face(mood), bones, HAZE, shift, Finish(opacity=opacity))
