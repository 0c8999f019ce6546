"""Gleams in a polished floor: a soft smear where a mirror would show each lamp, player and ball."""

from typing import Final, final

from game.render.effects.sprites import Color, Sprites
from game.vector import UP, Vec3, cross, normalize

_LIFT: Final = 0.012  # metres above the floor
_STOREY: Final = 2.8  # metres above which a player or a ball is likely to have a floor under it
_EDGE: Final = 1.0  # metres within which a gleam fades out at the floor's edge


@final
class Gleam:
    """Something upright that the floor reflects."""

    def __init__(self, center: Vec3, half_width: float, half_height: float, color: Color, opacity: float) -> None:
        self.center, self.half_width, self.half_height = center, half_width, half_height
        self.color, self.opacity = color, opacity


@final
class PolishedFloor:
    def __init__(self, center: Vec3, half_x: float, half_z: float, lamps: list[Gleam]) -> None:
        self._center, self._half_x, self._half_z, self._lamps = center, half_x, half_z, lamps

    def reflect(self, sprites: Sprites, others: list[Gleam]) -> None:
        eye = sprites.camera.eye
        if eye.y < self._center.y + 0.2:
            return
        for gleam in self._lamps + [each for each in others if each.center.y < self._center.y + _STOREY]:
            top, scale = self._mirrored(eye, gleam.center + UP * gleam.half_height)
            bottom, _ = self._mirrored(eye, gleam.center - UP * gleam.half_height)
            middle = (top + bottom) / 2
            inside = min(self._half_x - abs(middle.x - self._center.x), self._half_z - abs(middle.z - self._center.z))
            if inside > 0 and sprites.camera.may_see(middle, gleam.half_width):
                across = normalize(cross(middle - eye, UP)) * (gleam.half_width * scale)
                sprites.lay("glow", middle, across, top - middle, gleam.color, gleam.opacity * min(inside / _EDGE, 1.0))

    def _mirrored(self, eye: Vec3, point: Vec3) -> tuple[Vec3, float]:
        """Where on the floor a point is reflected, and how much of the way to it that is."""
        floor = self._center.y
        share = (eye.y - floor) / (eye.y - floor + max(point.y - floor, 0.0))
        return (eye + (point - eye) * share).with_component(1, floor + _LIFT), share
