"""A clear layer over the picture, on which the HUD stays sharp while the picture is drawn with fewer pixels."""

import numpy as np
import pygame
from pygame import Rect

from game.ui.hud import ink

_MAX_DENSITY, _MAX_PIXELS = 2.0, 2560 * 1440
_SHARP_ENOUGH = 0.95  # A picture with this share of the layer's width needs none.


def layer_size(width: int, height: int, density: float, picture_width: int) -> tuple[int, int] | None:
    """For a window of that size, or None if the picture is fine enough to draw the HUD on."""
    scale = min(density, _MAX_DENSITY, (_MAX_PIXELS / max(width * height, 1)) ** 0.5)
    size = round(width * scale), round(height * scale)
    return size if picture_width < _SHARP_ENOUGH * size[0] and min(size) > 0 else None


class HudLayer:
    def __init__(self, size: tuple[int, int]) -> None:
        self.pixels = np.zeros((size[1], size[0], 4), np.uint8)
        self.surface = pygame.image.frombuffer(self.pixels.data, size, "RGBA")
        self._drawn: list[Rect] = []
        self.changed: list[Rect] = []  # the areas that differ from the frame before

    def erase(self) -> None:
        for area in self._drawn:
            self.surface.fill((0, 0, 0, 0), area)

    def finish(self) -> None:
        whole = self.surface.get_rect()
        drawn = _merged([area.inflate(2, 2).clip(whole) for area in ink.touched if area])
        self._drawn, self.changed = drawn, _merged(self._drawn + drawn)


def _merged(areas: list[Rect]) -> list[Rect]:
    merged: list[Rect] = []
    for area in filter(None, areas):
        if (index := area.collidelist(merged)) >= 0:
            merged[index] = merged[index].union(area)
        else:
            merged.append(area)
    return merged
