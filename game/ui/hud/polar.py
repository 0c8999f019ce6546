"""Geometry for the marks round the crosshair, and for those that follow something in the world."""

from math import atan2, cos, sin, tau

import pygame

from game.render.camera import Camera
from game.ui.hud import ink
from game.ui.hud.text import NAVY, Color, Point, ui_scale
from game.vector import Vec3, dot


def to_screen(camera: Camera, point: Vec3) -> tuple[float, float] | None:
    x, y, w = camera.clip(point)
    return (x / w, y / w) if 0 < x < w * camera.width and 0 < y < w * camera.height else None


def bearing(camera: Camera, offset: Vec3) -> float:
    """Return a direction's bearing, in turns clockwise from straight ahead."""
    return atan2(dot(offset, camera.right), offset.x * camera.right.z - offset.z * camera.right.x) / tau


class Polar:
    """Polar coordinates around the crosshair: turns clockwise from the top, and a radius in HUD units."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._surface, self.unit, self.center = surface, ui_scale(surface), (surface.width / 2, surface.height / 2)

    def at(self, turn: float, radius: float) -> tuple[float, float]:
        radius *= self.unit
        return self.center[0] + sin(turn * tau) * radius, self.center[1] - cos(turn * tau) * radius

    def arc(self, start: float, end: float, inner: float, outer: float, color: Color) -> None:
        steps = int(24 * (end - start)) + 4
        turns = [start + (end - start) * step / steps for step in range(steps + 1)]
        for paint, edge in ((NAVY, 1), (color, 0)):
            outline = [self.at(t, outer + edge) for t in turns] + [self.at(t, inner - edge) for t in reversed(turns)]
            ink.polygon(self._surface, paint, outline)

    def arrow(self, turn: float, color: Color, inner: float) -> None:
        """Point away from the crosshair."""
        for paint, border in ((NAVY, 2), (color, 0)):
            base = [(turn + side * (0.04 + border / 400), inner - border) for side in (-1, 1)]
            ink.polygon(self._surface, paint, [self.at(*each) for each in (*base, (turn, inner + 24 + 1.5 * border))])

    def ring(self, center: Point, radius: float, width: float, color: Color) -> None:
        """`radius` is the inner one in pixels, and `width` is in HUD units."""
        edge, pixels = max(round(self.unit), 1), max(round(width * self.unit), 1)
        ink.ring(self._surface, NAVY, center, radius + pixels + edge, pixels + 2 * edge)
        ink.ring(self._surface, color, center, radius + pixels, pixels)
