"""The crosshair, with the charge round it and a mark for a hit."""

from math import cos, sin, tau

import pygame

from game.app.text import INK, PAPER

_CHARGING, _CHARGED = (255, 226, 120), (255, 125, 26)
_MARK_SECONDS = 0.3


def draw_crosshair(surface: pygame.Surface, charge: float, since_hit: float) -> None:
    unit = max(min(surface.get_size()) / 540, 0.6)
    x, y = surface.get_width() / 2, surface.get_height() / 2

    def around(turn: float, radius: float) -> tuple[float, float]:
        return x + sin(turn * tau) * radius * unit, y - cos(turn * tau) * radius * unit

    pygame.draw.aacircle(surface, INK, (x, y), 3.6 * unit)
    pygame.draw.aacircle(surface, PAPER, (x, y), 2.4 * unit)
    if charge > 0.08:  # a plain click shows no ring
        turns = [charge * step / 28 for step in range(29)]
        for color, inner, outer in ((INK, 14, 20), (_CHARGED if charge >= 1 else _CHARGING, 15, 19)):
            pygame.draw.polygon(
                surface, color, [around(t, outer) for t in turns] + [around(t, inner) for t in turns[::-1]]
            )
    if since_hit < _MARK_SECONDS:
        spread = 8 + 20 * since_hit
        for color, width in ((INK, 5), (PAPER, 3)):
            for turn in (1 / 8, 3 / 8, 5 / 8, 7 / 8):
                pygame.draw.line(surface, color, around(turn, spread), around(turn, spread + 8), round(width * unit))
