"""A level's boxes, as padded blocks, and their shadows."""

import numpy as np

from game.physics.box import Course
from game.physics.rows import rows
from game.physics.units import Floats
from game.render import textures
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.light import HAZE, lit, rgb
from game.render.mesh import Mesh, homogeneous, repeated
from game.render.shadows import BoxShadows, Floor, shadow_lengths
from game.render.still import Still
from game.sim.arena import Arena

_STILL, _MOVING = "#3fb0a4", "#9a6fe0"
_PAD = 1.25  # metres: about the size of one pad

# For each of the six faces, the axes along u, along v and out of it.
_FRAMES = np.array([np.roll(np.eye(3), -axis, axis=0) * [[side], [1], [side]] for axis in range(3) for side in (1, -1)])
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_CORNERS = (np.insert(2 * _SQUARE - 1, 2, 1, axis=1) @ _FRAMES).reshape(24, 3)
_NORMALS = _FRAMES[:, 2].repeat(4, axis=0)
_TRIANGLES = repeated(np.array([(0, 1, 2), (0, 2, 3)], np.int32), 4, 6)


class _Group:
    def __init__(self, courses: list[Course], colors: list[str], floor: Floor) -> None:
        self._courses = courses
        self._halves = rows([course.half for course in courses])
        self._corners = _CORNERS * self._halves[:, None]
        self._triangles = repeated(_TRIANGLES, 24, len(courses))
        pads = np.maximum(np.round(np.einsum("fak,bk->bfa", abs(_FRAMES[:, :2]), 2 * self._halves) / _PAD), 1)
        paint = np.full((len(courses), 24, 6), 255, np.float32)
        paint[..., :3] = np.reshape([rgb(color) for color in colors], (-1, 1, 3)) * (0.95 + 0.05 * _CORNERS[:, 1:2])
        paint[..., 4:] = (pads[:, :, None] * _SQUARE).reshape(-1, 24, 2)
        self._paint = paint.reshape(-1, 6)
        travel = rows([course.travel for course in courses]) / 2  # a shadow is long enough for the whole journey
        extents = rows([course.extent() for course in courses]) + abs(travel)
        self._lengths = shadow_lengths(rows([course.center for course in courses]) + travel, extents, floor)

    def at(self, seconds: float) -> tuple[Mesh, BoxShadows]:
        centers = rows([course.center_at(seconds) for course in self._courses])
        axes: Floats = np.array([course.rotation_at(seconds).to_tuple() for course in self._courses]).reshape(-1, 3, 3)
        points = homogeneous((self._corners @ axes + centers[:, None]).reshape(-1, 3))
        normals = (_NORMALS @ axes).reshape(-1, 3).astype(np.float32)
        return Mesh(points, normals, self._paint, self._triangles), BoxShadows(
            centers, axes, self._halves, self._lengths
        )


class Boxes:
    def __init__(self, arena: Arena, floor: Floor) -> None:
        def group(moves: bool, color: str) -> _Group:
            chosen = [
                pair for pair in zip(arena.scenery.courses, arena.level.box, strict=True) if pair[0].moves == moves
            ]
            return _Group([course for course, _ in chosen], [box.color or color for _, box in chosen], floor)

        mesh, self._still_shadows = group(False, _STILL).at(0)
        self._still = Still([(mesh, textures.panel())])
        self._movers = group(True, _MOVING) if arena.scenery.moving.any() else None

    def draw(self, canvas: Canvas, camera: Camera, seconds: float) -> list[BoxShadows]:
        """Returns the shadows, to be drawn once everything that they fall on has been."""
        shadows = [self._still_shadows]
        if self._movers:
            mesh, moving_shadows = self._movers.at(seconds)
            canvas.fill(
                camera.project(mesh.points), lit(mesh.paint, mesh.normals), mesh.triangles, HAZE, textures.panel()
            )
            shadows.append(moving_shadows)
        self._still.draw(canvas, camera)
        return shadows
