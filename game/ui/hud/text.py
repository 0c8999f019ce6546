"""Text rendering for the HUD. Labels have a dark background, since the scene behind them may be any colour."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from tempfile import TemporaryDirectory

import pygame
from font_fredoka_one import font_files
from pygame import Surface

from game.render.overlays import RGBA_MASKS, blend, copy
from game.render.team_colors import TEAM_TINTS
from game.ui.hud import ink
from game.ui.hud.fit import fit

Color = tuple[int, ...]
Point = tuple[float, float]
Spans = tuple[tuple[str, Color], ...]
NAVY, WHITE, GOLD, DANGER = (18, 34, 58), (255, 255, 255), (255, 226, 120), (255, 70, 60)
GREEN = (120, 240, 130)
TEAM_COLORS = TEAM_TINTS
BACKGROUND = (*NAVY, 226)  # the lowest opacity that keeps each text colour at 4.5:1 contrast over white
# Those that the game's own font has.
LETTERS = frozenset([*map(chr, [*range(0x20, 0x7F), *range(0xA1, 0xAD), 0xAE, *range(0xB0, 0x100)]), *"…•Œœ‘’“”„–—"])  # noqa: RUF001
SMALL = 12.5  # the smallest font size in HUD units, which is 12 pixels on a small phone

# A line may break after a space, or between two characters of Chinese or Japanese unless the second closes something.
_WIDE, _OPENING, _CLOSING = "\u3000-\u9fff\uff00-\uffef", "「（", "、。，！？：；」）ー"  # noqa: RUF001
_WORD = re.compile(f"[{_OPENING}]?(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]* *| +")
_typeface: tuple[Path, frozenset[str]] | None = None  # the file of a language's own font, and its letters

layer: Surface | None = None  # that of the HUD, while it has one

# The platform sets this to render text that the game's font has no glyphs for, given a size and a colour.
fallback_text_renderer: Callable[[str, int, Color], Surface] | None = None


def ui_scale(surface: Surface) -> float:
    """Return the pixels per HUD unit. At the usual size, the screen is at least 380 units wide and 335 high."""
    usual = min(surface.width / 380, surface.height / 335, max(surface.size) / 760)
    return min(usual * fit.size, max(usual, min(surface.width / 330, surface.height / 270)))


def transparent_surface(width: float, height: float) -> Surface:
    """Return a transparent surface in the canvas's byte order, which blends several times faster."""
    return Surface((width, height), pygame.SRCALPHA, 32, RGBA_MASKS)


@cache
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_typeface[0] if _typeface else font_files["FredokaOne"], size)


def use_typeface(font: bytes, letters: str) -> None:
    """With no font, it goes back to the game's own."""
    global _typeface
    for cached in (_font, render_text, label_image):
        cached.cache_clear()
    _typeface = None
    if font:  # In the browser, pygame can only load from a path.
        (path := Path(_font_folder().name, "language.ttf")).write_bytes(font)
        _typeface = path, frozenset(letters)


@cache
def _font_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(ignore_cleanup_errors=True)


@lru_cache(256)
def render_text(text: str, size: int, color: Color = WHITE) -> Surface:
    size, text = max(size, 6), "".join(char if char.isprintable() else " " for char in text) or " "
    if fallback_text_renderer and not (_typeface[1] if _typeface else LETTERS).issuperset(text):
        return fallback_text_renderer(text, size, color)
    return _font(size).render(text, True, color)


def spans_of(sentence: str, color: Color, **fields: tuple[str, Color]) -> Spans:
    """Fill in a sentence's named fields, each in a colour of its own."""
    spans = []
    for words, name, *_ in Formatter().parse(sentence):
        if words:
            spans.append((words, color))
        if name:
            spans.append(fields[name])
    return tuple(spans)


@lru_cache(64)
def label_image(spans: Spans, size: int, max_width: int) -> Surface:
    """Render coloured spans on a dark background, wrapped to `max_width` pixels."""
    margin, line_height = min(size // 2, 16 + size // 8), round(size * 1.25)
    lines = [[render_text(text, size, color) for text, color in spans]]
    if _width(lines[0]) > max_width - 2 * margin:
        lines = [[]]
        tokens = [(word, color) for text, color in spans for word in _WORD.findall(text)]
        for image in (render_text(word, size, color) for word, color in tokens):
            if lines[-1] and _width([*lines[-1], image]) > max_width - 2 * margin:
                lines.append([])
            lines[-1].append(image)
    label = transparent_surface(max(map(_width, lines)) + 2 * margin, line_height * len(lines) + 2 * (size // 6))
    pygame.draw.rect(label, BACKGROUND, label.get_rect(), border_radius=margin)
    for row, line in enumerate(lines):
        left = (label.width - _width(line)) // 2
        for image in line:
            left = label.blit(image, image.get_rect(midleft=(left, size // 6 + line_height * (row + 0.5)))).right
    return label


def _width(line: list[Surface]) -> int:
    return sum(image.width for image in line)


def draw_text(surface: Surface, text: str, size: float, color: Color = WHITE, **anchor: Point) -> None:
    """Draw text without a background. `anchor` is a Rect attribute, such as `topleft` or `center`."""
    image = render_text(text, round(size), color)
    ink.touched.append(surface.blit(image, image.get_rect(**anchor)))


def draw_label(surface: Surface, text: str, size: float, color: Color = WHITE, **anchor: Point) -> pygame.Rect:
    """Draw text on a dark background, and return the area that it covers."""
    return blit_image(surface, label_image(((text, color),), round(size), round(0.97 * surface.width)), **anchor)


def blit_image(surface: Surface, image: Surface, **anchor: Point) -> pygame.Rect:
    """Blend an image onto the picture or the HUD's layer, and return the area that it covers."""
    area = image.get_rect(**anchor)
    if surface is not layer:
        blend(surface, image, area)
    elif area.collidelist(ink.touched) < 0:  # Nothing is under it, and to copy is far quicker.
        copy(surface, image, area)
    else:
        surface.blit(image, area)
    ink.touched.append(area)
    return area
