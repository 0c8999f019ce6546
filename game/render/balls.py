"""Balls. A sphere is lit the same however it has turned, so only its band is worked out for each."""

import numpy as np

from game.physics.rows import row_cross, row_dot
from game.physics.units import Floats, Indices
from game.render import textures
from game.render.camera import Camera
from game.render.canvas import NEAR, Canvas
from game.render.light import HAZE, lit, rgb
from game.render.mesh import homogeneous, repeated, sphere

_COLORS = ("#f6f6f4", "#ffd21f", "#ff62ae", "#34343c")  # by the Kind last met
_SIDES = (24, 14, 10, 6)
_DISTANCES = 1 / np.array([45, 16, 8])  # each shape but the last serves down to a radius of so many pixels


class _Shape:
    def __init__(self, sides: int) -> None:
        mesh = sphere(sides, "#ffffff")
        self.points = np.ascontiguousarray(mesh.points[:, :3])
        self.paints = np.array(
            [
                lit(mesh.paint * np.array([*np.divide(rgb(color), 255), 1, 1, 1], np.float32), self.points)
                for color in _COLORS
            ]
        )
        self._one = self._many = mesh.triangles

    def triangles(self, copies: int) -> np.ndarray:
        if len(self._many) < copies * len(self._one):
            self._many = repeated(self._one, len(self.points), 2 * copies)
        return self._many[: copies * len(self._one)]


class BallPainter:
    def __init__(self) -> None:
        self._shapes = [_Shape(sides) for sides in _SIDES]
        self._poles: Floats = np.zeros((0, 3))  # of each ball's band

    def turn(self, spins: Floats, seconds: float) -> Floats:
        """Roll each ball's band on by its spin. The band is only for show, so it is no part of the world."""
        if len(self._poles) != len(spins):
            self._poles = np.concatenate([self._poles, np.tile((0.6, 0.64, 0.48), (len(spins), 1))])[: len(spins)]
        poles = self._poles + row_cross(spins * seconds, self._poles)  # a fast spin looks a little slower than it is
        self._poles = poles / np.sqrt(row_dot(poles, poles))[:, None]
        return self._poles

    def draw(self, canvas: Canvas, camera: Camera, centers: Floats, radii: Floats, met: Indices, poles: Floats) -> None:
        points, sizes = homogeneous(centers), radii.astype(np.float32)
        clip = camera.project(points)
        offsets = centers - camera.eye.to_tuple()
        seen = camera.sees(points, sizes) & (
            row_dot(offsets, offsets) > np.square(radii + 2 * NEAR)
        )  # none from inside
        details = np.where(seen, _DISTANCES.searchsorted(clip[:, 2] / (sizes * camera.focal)), -1)
        for detail in sorted(set(details.tolist()) - {-1}):
            shape, chosen = self._shapes[detail], (details == detail).nonzero()[0]
            corners = sizes.take(chosen)[:, None, None] * (shape.points @ camera.to_clip[:3])
            corners += clip.take(chosen, axis=0)[:, None]
            self._fill(canvas, shape, corners, met.take(chosen), poles.take(chosen, axis=0))

    def draw_held(self, canvas: Canvas, clip_of_unit: np.ndarray, center: np.ndarray, pole: Floats) -> None:
        """One white ball, given the matrix from a unit sphere to the screen and its centre there."""
        shape = self._shapes[0]
        self._fill(canvas, shape, (shape.points @ clip_of_unit + center)[None], np.zeros(1, np.int32), pole[None])

    def _fill(self, canvas: Canvas, shape: _Shape, corners: np.ndarray, met: Indices, poles: Floats) -> None:
        paint = shape.paints.take(met, axis=0)
        paint[..., 4] = (poles * 0.49).astype(np.float32) @ shape.points.T + 0.5
        canvas.fill(corners.reshape(-1, 3), paint.reshape(-1, 6), shape.triangles(len(met)), HAZE, textures.band())
