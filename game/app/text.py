"""Lettering for the HUD."""

from functools import cache, lru_cache

import pygame
from font_fredoka_one import font_files

INK, PAPER = (18, 34, 58), (255, 255, 255)


@cache
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_files["FredokaOne"], size)


@lru_cache(128)
def _lettering(words: str, size: int) -> pygame.Surface:
    """With a shadow, so that it reads against sky and grass alike."""
    font, drop = _font(size), max(size // 14, 1)
    shadow = font.render(words, True, INK)
    picture = pygame.Surface((shadow.get_width() + drop, shadow.get_height() + drop), pygame.SRCALPHA)
    picture.blit(shadow, (drop, drop))
    picture.blit(font.render(words, True, PAPER), (0, 0))
    return picture


def write(surface: pygame.Surface, words: str, size: float, **place: tuple[float, float]) -> None:
    """`place` is one of a Rect's anchors, such as `topleft` or `center`."""
    picture = _lettering(words, max(round(size), 6))
    surface.blit(picture, picture.get_rect(**place))
