"""Draws the HUD's shapes, and notes where. A HUD that has a layer of its own is erased and shown only there."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

_Color = Sequence[int]

touched: list[Rect] = []  # in this frame


def disc(surface: Surface, color: _Color, center: Point, radius: float) -> None:
    touched.append(pygame.draw.aacircle(surface, color, center, radius))


def ring(surface: Surface, color: _Color, center: Point, radius: float, width: int) -> None:
    touched.append(pygame.draw.circle(surface, color, center, radius, width))


def polygon(surface: Surface, color: _Color, corners: Sequence[Point]) -> None:
    touched.append(pygame.draw.polygon(surface, color, corners))


def line(surface: Surface, color: _Color, start: Point, end: Point, width: int) -> None:
    touched.append(pygame.draw.line(surface, color, start, end, width))
