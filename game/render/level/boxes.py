"""Draws a level's boxes as padded blocks, and casts their shadows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.content.level import Box
from game.physics.shapes.box import BoxMotion
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.geometry import textures
from game.render.geometry.buffers import SkinnedMesh, Submesh
from game.render.geometry.mesh import Mesh, bound_to, homogeneous, repeated
from game.render.geometry.static_geometry import bake_static
from game.render.geometry.transforms import Transform, pack_transforms, vector_rows
from game.render.lighting import DAYLIGHT, Lighting, rgb
from game.render.shadows import Floor, draw_box_shadows, shadow_lengths
from game.sim.level_geometry import box_motion_of

STATIC_COLOR, MOVING_COLOR = "#3fb0a4", "#9a6fe0"
_PAD_SIZE = 1.25  # the approximate size of one pad, in metres

# The u axis, v axis and normal of each of the six faces.
_FRAMES = np.array([np.roll(np.eye(3), -axis, axis=0) * [[side], [1], [side]] for axis in range(3) for side in (1, -1)])
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_CORNERS = (np.insert(2 * _SQUARE - 1, 2, 1, axis=1) @ _FRAMES).reshape(24, 3)
_NORMALS = _FRAMES[:, 2].repeat(4, axis=0)
_TRIANGLES = repeated(np.array([(0, 1, 2), (0, 2, 3)], np.int32), 4, 6)


class _Batch:
    def __init__(self, motions: list[BoxMotion], colors: list[str], floor: Floor, lighting: Lighting) -> None:
        self._motions = motions
        half_sizes = vector_rows([motion.half for motion in motions])
        triangles = repeated(_TRIANGLES, 24, len(motions))
        pads = np.maximum(np.round(np.einsum("fak,bk->bfa", abs(_FRAMES[:, :2]), 2 * half_sizes) / _PAD_SIZE), 1)
        attribs = np.full((len(motions), 24, 6), 255, np.float32)
        attribs[..., :3] = np.reshape([rgb(color) for color in colors], (-1, 1, 3)) * (0.95 + 0.05 * _CORNERS[:, 1:2])
        attribs[..., 4:] = (pads[:, :, None] * _SQUARE).reshape(-1, 24, 2)
        corners, normals = homogeneous(_CORNERS * half_sizes[:, None]), np.tile(_NORMALS, (len(motions), 1))
        self.mesh = Mesh(corners.reshape(-1, 4), normals.astype(np.float32), attribs.reshape(-1, 6), triangles)
        travel = vector_rows([motion.travel for motion in motions]) / 2  # A shadow must suit the box's whole path.
        extents = vector_rows([motion.extent() for motion in motions]) + abs(travel)
        lengths = shadow_lengths(
            vector_rows([motion.center for motion in motions]) + travel, extents, floor, lighting.sun
        )
        self.sizes = np.column_stack([half_sizes, lengths]).astype(np.float32)
        self.move_to(0)

    def move_to(self, seconds: float) -> None:
        self.poses = pack_transforms(
            [Transform(box.rotation_at(seconds), box.center_at(seconds)) for box in self._motions]
        )


class Boxes:
    def __init__(self, boxes: Sequence[Box], floor: Floor, lighting: Lighting = DAYLIGHT) -> None:
        pairs = [(box_motion_of(box), box) for box in boxes]

        def batch(moves: bool, color: str) -> _Batch:
            chosen = [pair for pair in pairs if pair[0].moves == moves]
            return _Batch([motion for motion, _ in chosen], [box.color or color for _, box in chosen], floor, lighting)

        self._batches = fixed, self._movers = batch(False, STATIC_COLOR), batch(True, MOVING_COLOR)
        matrices = np.frombuffer(fixed.poses, np.float32).reshape(-1, 4, 4)
        points = fixed.mesh.points.reshape(-1, 24, 4) @ matrices
        normals = fixed.mesh.normals.reshape(-1, 24, 3) @ matrices[:, :3, :3]
        mesh = replace(fixed.mesh, points=points.reshape(-1, 4), normals=normals.reshape(-1, 3))
        self._static = bake_static([(mesh, textures.panel())], lighting)
        mesh = self._movers.mesh
        bones = np.arange(len(mesh.points)) // 24
        self._moving = SkinnedMesh(bound_to(mesh, bones), [Submesh(mesh.triangles, textures.panel())])

    def draw(self, canvas: Canvas, camera: Camera, seconds: float) -> None:
        self._movers.move_to(seconds)
        canvas.draw_skinned(camera.view, self._moving, self._movers.poses)
        canvas.draw_tiles(camera.view, self._static)

    def draw_shadows(self, canvas: Canvas, camera: Camera) -> None:
        """Cast the boxes' shadows. Call this after drawing everything that receives them."""
        for batch in self._batches:
            draw_box_shadows(canvas, camera, batch.poses, batch.sizes)
