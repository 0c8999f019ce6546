"""Paints the spectators of a stadium, as cut-out textures: sitting still, and two frames of cheering."""

from functools import cache
from random import Random

import numpy as np
import pygame

from game.content.cast import CAST
from game.render.geometry.buffers import Texture

CELLS = 4  # spectators along each side of a texture
POSES = 3
_CELL = 64  # texels
_MIST, _MISTINESS = (112, 112, 150), 0.42  # They are faceless and faded, so that they stay behind the play.
# Duller than the kits, so that no spectator is taken for a player.
_SHIRTS = ("#46609c", "#a8703f", "#8f93a3", "#566b74", "#7c5a78", "#3f568c", "#9a6438", "#b0aa98")


@cache
def crowd_texture(pose: int) -> Texture:
    surface, random = pygame.Surface((CELLS * _CELL,) * 2, pygame.SRCALPHA), Random(4)
    surface.fill((*_MIST, 0))
    for index, character in enumerate(CAST.values()):
        cell = surface.subsurface(index % CELLS * _CELL, index // CELLS * _CELL, _CELL, _CELL)
        x, y, shirt = 32 + random.randint(-4, 4), 26 + random.randint(0, 6), random.choice(_SHIRTS)
        if pose:
            is_up = (index + index // CELLS + pose) % 2
            y -= 10 if is_up else 3
            for side in (-1, 1):
                hand = x + side * (23 if is_up else 19), y - (10 if is_up else 0)
                pygame.draw.line(cell, shirt, (x + 13 * side, y + 22), hand, 8)
                pygame.draw.circle(cell, character.skin, hand, 5)
        pygame.draw.rect(cell, shirt, (x - 18, y + 13, 36, 60), border_radius=12)
        pygame.draw.circle(cell, character.hair_color, (x, y - 3), 13)
        pygame.draw.circle(cell, character.skin, (x, y + 2), 11)
    rgba = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8).reshape(*surface.size, 4).astype(np.float32)
    rgba[..., :3] += (np.array(_MIST) - rgba[..., :3]) * _MISTINESS
    return Texture(rgba)
