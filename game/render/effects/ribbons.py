"""The ribbon that a live ball leaves along its path, in its team's colour."""

from typing import Final, final

from game.render.effects.sprites import WHITE, Color, Sprites
from game.vector import Vec3, cross, length, normalize

_TICKS: Final = 15.0  # for which a part of a ribbon lasts
_SPACING: Final = 1.5  # ticks between the points that are kept
_JUMP: Final = 4.0  # metres per tick, beyond which the ball has been put somewhere else
_FADE_FROM: Final = 3.5  # metres from the eye, within which it fades so as not to hide the throw
_CORE: Final = 0.36  # of the width


@final
class Ribbon:
    def __init__(self, color: Color, half_width: float) -> None:
        self.color, self._half_width = color, half_width
        self._path: list[tuple[float, Vec3]] = []  # the tick of each point, the oldest first

    def extend(self, ticks: float, center: Vec3) -> None:
        path = self._path
        if path and (ticks < path[-1][0] or length(center - path[-1][1]) > _JUMP * (1 + ticks - path[-1][0])):
            path.clear()
        if len(path) > 1 and path[-1][0] - path[-2][0] < _SPACING:
            path.pop()
        path.append((ticks, center))

    def is_over(self, ticks: float) -> bool:
        return not (self._path and 0 <= ticks - self._path[-1][0] < _TICKS)

    def draw(self, sprites: Sprites, ticks: float) -> None:
        self._path = [each for each in self._path if ticks - each[0] < _TICKS]
        if len(self._path) > 1:
            self._draw_band(sprites, ticks, self._half_width, self.color)
            self._draw_band(sprites, ticks, self._half_width * _CORE, WHITE)

    def _draw_band(self, sprites: Sprites, ticks: float, half_width: float, color: Color) -> None:
        path = self._path
        sprites.begin_ribbon()
        for index, (made, point) in enumerate(path):
            ahead = path[min(index + 1, len(path) - 1)][1] - path[max(index - 1, 0)][1]
            offset, life = point - sprites.camera.eye, 1 - (ticks - made) / _TICKS
            side = normalize(cross(ahead, offset)) * (half_width * life)
            opacity = min(1.5 * life, 0.85) * min(max((length(offset) - 0.8) / _FADE_FROM, 0.0), 1.0)
            sprites.add_rung(point - side, point + side, color, opacity, opacity)
