"""The HUD's small pictures: the score bar, hearts, and the bar that times a catch."""

from functools import lru_cache

import pygame

from game.sim.characters.player import CATCH_WINDOW, PERFECT_WINDOW
from game.translation import _
from game.ui.hud.text import (
    BACKGROUND,
    DANGER,
    GOLD,
    GREEN,
    NAVY,
    SMALL,
    TEAM_COLORS,
    WHITE,
    draw_text,
    render_text,
    transparent_surface,
)

_EMPTY = (70, 84, 108)
_MAX_NOTCHES = 10  # A higher goal has a track with none.
_EARLIEST, _LATEST = -CATCH_WINDOW - 30, 24  # ticks from a ball's arrival, at the ends of the timing bar
_CUP = (-4, -5), (4, -5), (3.4, -1), (1, 1.4), (1, 3), (3, 5), (-3, 5), (-1, 3), (-1, 1.4), (-3.4, -1)


@lru_cache(4)
def score_bar(
    score: tuple[int, ...], goal: int, standing: tuple[int, int], size: int, clock: str, unit: float
) -> pygame.Surface:
    """Blue's players are discs and orange's are diamonds, coloured while they are in. Both scores race to the cup."""
    board = transparent_surface((146 + 28 * size) * unit, 48 * unit)
    pygame.draw.rect(board, BACKGROUND, board.get_rect(), border_radius=round(11 * unit))
    center_x, y = board.width / 2, 17 * unit
    draw_text(board, clock, 17 * unit, center=(center_x, y))
    board.blit(cup := goal_image(goal, 12 * unit), cup.get_rect(center=(center_x, 38 * unit)))
    for team, side in enumerate((-1, 1)):
        _draw_track(board, team, side, score[team], goal, unit)
        tile = pygame.Rect(0, 0, 34 * unit, 26 * unit).move_to(center=(center_x + side * 46 * unit, y))
        pygame.draw.rect(board, TEAM_COLORS[team], tile, border_radius=round(7 * unit))
        points = str(score[team])
        draw_text(board, points, min(20, 48 / len(points)) * unit, NAVY, center=tile.center)
        for index in range(size):
            x, radius = center_x + side * (74 + 14 * index) * unit, 5 * unit
            color = TEAM_COLORS[team] if index < standing[team] else _EMPTY
            if team:
                corners = ((-1, 0), (0, -1), (1, 0), (0, 1))
                pygame.draw.polygon(board, color, [(x + a * radius * 1.2, y + b * radius * 1.2) for a, b in corners])
            else:
                pygame.draw.aacircle(board, color, (x, y), radius)
    return board


def _draw_track(board: pygame.Surface, team: int, side: int, points: int, goal: int, unit: float) -> None:
    """It fills from the board's end toward its middle."""
    span, steps = board.width / 2 - 32 * unit, goal if goal <= _MAX_NOTCHES else 1
    start = board.width / 2 + side * (span + 22 * unit)
    for step in range(steps):
        for color, share in ((_EMPTY, 1), (TEAM_COLORS[team], min(points * steps / goal - step, 1))):
            if share > 0:
                notch = pygame.FRect(
                    start - side * span * step / steps, 35 * unit, -side * (share * span / steps - 2 * unit), 6 * unit
                )
                notch.normalize()
                pygame.draw.rect(board, color, notch, border_radius=round(3 * unit))


@lru_cache(4)
def goal_image(goal: int, height: float) -> pygame.Surface:
    """A cup, and the score that wins it."""
    cup, number = transparent_surface(56, 48), render_text(str(goal), round(1.1 * height), GOLD)
    pygame.draw.polygon(cup, GOLD, [(28 + 4.4 * x, 24 + 4.4 * y) for x, y in _CUP])
    for side in (-1, 1):
        pygame.draw.circle(cup, GOLD, (28 + 17 * side, 14), 9, 3)
    cup = pygame.transform.smoothscale_by(cup, height / 48)
    image = transparent_surface(cup.width + number.width + 2, max(cup.height, number.height))
    image.blit(cup, cup.get_rect(midleft=(0, image.height / 2)))
    image.blit(number, number.get_rect(midright=(image.width, image.height / 2)))
    return image


def timing_bar(press: int, window: int, unit: float) -> pygame.Surface:
    """`press` is in ticks from when the ball arrived. A catch needed one in the `window` of ticks before that."""
    return _timing_bar(press, window, unit, (_("Early"), _("Late")))


@lru_cache(2)
def _timing_bar(press: int, window: int, unit: float, words: tuple[str, str]) -> pygame.Surface:
    early, late = (render_text(word, round(SMALL * unit)) for word in words)
    track = pygame.FRect(early.width + 16 * unit, 9 * unit, 170 * unit, 10 * unit)
    bar = transparent_surface(track.right + late.width + 16 * unit, 28 * unit)
    pygame.draw.rect(bar, BACKGROUND, bar.get_rect(), border_radius=round(9 * unit))
    bar.blit(early, early.get_rect(midleft=(8 * unit, track.centery)))
    bar.blit(late, late.get_rect(midleft=(track.right + 8 * unit, track.centery)))

    def across(tick: int) -> float:
        return track.left + track.width * (min(max(tick, _EARLIEST), _LATEST) - _EARLIEST) / (_LATEST - _EARLIEST)

    pygame.draw.rect(bar, _EMPTY, track, border_radius=round(5 * unit))
    for color, ticks in ((GREEN, window), (GOLD, min(PERFECT_WINDOW, window // 3))):
        pygame.draw.rect(bar, color, (across(-ticks), track.top, across(0) - across(-ticks), track.height))
    mark = pygame.FRect(0, 0, 5 * unit, 22 * unit).move_to(center=(across(press), track.centery))
    pygame.draw.rect(bar, WHITE, mark, border_radius=round(2 * unit))
    return bar


@lru_cache(12)
def hearts_image(left: int, total: int, unit: float) -> pygame.Surface:
    row = transparent_surface(120 * total, 112)
    for index in range(total):
        for color, border in ((NAVY, 8), (DANGER if index < left else (90, 100, 120), 0)):
            x = 60 + 120 * index
            for side in (-1, 1):
                pygame.draw.circle(row, color, (x + 22 * side, 38), 26 + border)
            half, top = 42 + border, 55 + border / 3
            pygame.draw.polygon(row, color, [(x - half, top), (x, 30), (x + half, top), (x, 98 + 1.4 * border)])
    return pygame.transform.smoothscale_by(row, unit / 4)
