"""Gathers one frame's shapes and ribbons, and draws all the copies of each shape in one call."""

from math import cos, sin
from typing import Final, final

from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.effects.shapes import shape
from game.vector import Vec3, dot

Color = tuple[int, ...]
WHITE: Final = (255, 255, 255)

_NEAREST: Final = 0.45  # metres ahead of the eye, from where a sprite fades in
_LARGEST: Final = 0.5  # a sprite's greatest radius over its distance, so that none covers the view


@final
class Sprites:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._placements: dict[str, list[float]] = {}
        self._ribbons: list[list[float]] = []

    def face(
        self,
        name: str,
        center: Vec3,
        radius: float,
        color: Color,
        opacity: float = 1.0,
        angle: float = 0.0,
        width: float = 1.0,
    ) -> None:
        """Add a shape that faces the camera. It is turned anticlockwise by `angle` radians, and `width` narrows it."""
        camera = self.camera
        depth = dot(center - camera.eye, camera.forward)
        if depth > _NEAREST and camera.may_see(center, radius):
            opacity *= min((depth - _NEAREST) / (0.5 + radius), 1.0)
            radius = min(radius, _LARGEST * depth)
            right, up, cosine, sine = camera.right * radius, camera.up * radius, cos(angle), sin(angle)
            self.lay(name, center, (right * cosine + up * sine) * width, up * cosine - right * sine, color, opacity)

    def lay(self, name: str, center: Vec3, across: Vec3, up: Vec3, color: Color, opacity: float = 1.0) -> None:
        """Add a shape whose own x and y go along two vectors in the world."""
        if opacity > 0.02:
            numbers = self._placements.setdefault(name, [])
            numbers += [center.x, center.y, center.z, 0.0, across.x, across.y, across.z, 0.0, up.x, up.y, up.z, 0.0]
            numbers += [color[0] / 255, color[1] / 255, color[2] / 255, opacity]

    def begin_ribbon(self) -> None:
        self._ribbons.append([])

    def add_rung(self, start: Vec3, end: Vec3, color: Color, start_opacity: float, end_opacity: float) -> None:
        """Go on with the latest ribbon, up to a line across it."""
        numbers = self._ribbons[-1]
        numbers += [start.x, start.y, start.z, 0.0, end.x, end.y, end.z, 0.0]
        numbers += [color[0], color[1], color[2], 255 * start_opacity, color[0], color[1], color[2], 255 * end_opacity]

    def draw(self, canvas: Canvas) -> None:
        for rungs in self._ribbons:
            canvas.blend_ribbon(self.camera.view, rungs)
        for name, placements in self._placements.items():
            canvas.blend_shapes(self.camera.view, shape(name), placements)
