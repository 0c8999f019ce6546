"""Lettering for the HUD."""

from functools import cache, lru_cache

import pygame
from font_fredoka_one import font_files

Color = tuple[int, ...]
INK, PAPER, GOLD, DANGER = (18, 34, 58), (255, 255, 255), (255, 226, 120), (255, 70, 60)
TEAM_INKS = (125, 190, 255), (255, 165, 85)  # light enough to read on INK


def unit_of(surface: pygame.Surface) -> float:
    """Pixels to one of the HUD's units, of which there are at least 480 across and 440 down."""
    return min(surface.width / 480, surface.height / 440, max(surface.size) / 760)


def sheet(width: float, height: float) -> pygame.Surface:
    """A clear picture, with its bytes in the canvas's order, which SDL blends several times as fast."""
    return pygame.Surface((width, height), pygame.SRCALPHA, 32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000))


@cache
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_files["FredokaOne"], size)


@lru_cache(256)
def lettering(words: str, size: int, color: Color = PAPER) -> pygame.Surface:
    """With a shadow, so that it reads against sky and grass alike."""
    font, drop = _font(max(size, 6)), max(size // 14, 1)
    words = "".join(letter if letter.isprintable() else " " for letter in words) or " "
    shadow = font.render(f"{words} ", True, INK)
    picture = sheet(shadow.width + drop - font.size(" ")[0], shadow.height + drop)
    picture.blit(shadow, (drop, drop))
    picture.blit(font.render(f"{words} ", True, color), (0, 0))
    return picture


@lru_cache(64)
def plaque(parts: tuple[tuple[str, Color], ...], size: int) -> pygame.Surface:
    """One line of words in several colours, on a dark ground."""
    pictures, margin = [lettering(words, size, color) for words, color in parts], size // 2
    plate = sheet(sum(each.width for each in pictures) + 2 * margin, round(size * 1.6))
    pygame.draw.rect(plate, (*INK, 190), plate.get_rect(), border_radius=margin)
    for picture in pictures:
        margin = plate.blit(picture, picture.get_rect(midleft=(margin, plate.height / 2))).right
    return plate


def write(surface: pygame.Surface, words: str, size: float, color: Color = PAPER, **place: tuple[float, float]) -> None:
    """`place` is one of a Rect's anchors, such as `topleft` or `center`."""
    show(surface, lettering(words, round(size), color), **place)


def post(surface: pygame.Surface, words: str, size: float, color: Color = PAPER, **place: tuple[float, float]) -> None:
    """The same on a plaque, and smaller if it would not fit."""
    size = min(size, 1.85 * surface.width / (len(words) + 3))
    show(surface, plaque(((words, color),), round(size)), **place)


def show(surface: pygame.Surface, picture: pygame.Surface, **place: tuple[float, float]) -> None:
    """Onto something opaque."""
    surface.blit(picture, picture.get_rect(**place), special_flags=pygame.BLEND_ALPHA_SDL2)
