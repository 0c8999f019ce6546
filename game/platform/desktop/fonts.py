"""Renders text in a system font when the game's font lacks its glyphs."""

from contextlib import suppress
from functools import cache, lru_cache

import pygame
import pygame.freetype

from game.ui.hud.text import Color


def render_system_text(text: str, size: int, color: Color) -> pygame.Surface:
    return pygame.font.Font(_font_for(text), size).render(text, True, color)


@lru_cache(256)
def _font_for(text: str) -> str | None:
    """Return the first installed font that has every glyph, or None for pygame's default."""
    pygame.freetype.init()
    for path in _installed():
        with suppress(OSError, pygame.error):
            if all(pygame.freetype.Font(path, 12).get_metrics(text)):
                return path
    return None


@cache
def _installed() -> list[str]:
    names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, "mono" in name, name))
    return list(filter(None, (pygame.font.match_font(name, bold=True) for name in names)))
