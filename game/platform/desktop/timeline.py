"""The replay viewer's timeline, along the bottom of the window."""

from collections.abc import Sequence

import pygame

from game.app.activities.replay import ReplayMark
from game.app.widgets import Slider
from game.ui.controls import Input
from game.ui.hud.text import GOLD, NAVY, SMALL, WHITE, draw_label, ui_scale

TOP, _MARGIN = 0.93, 0.08  # as shares of the height and the width


def frame_at(inputs: Input, playhead: Slider) -> int | None:
    """The frame that the pointer is dragging the playhead to, if it is."""
    if "Mouse0" not in {*inputs.held, *inputs.pressed} or inputs.pressed_at[1] < TOP * inputs.height:
        return None
    share = (inputs.pointer[0] / max(inputs.width, 1) - _MARGIN) / (1 - 2 * _MARGIN)
    return round(min(max(share, 0.0), 1.0) * playhead.high)


def draw(surface: pygame.Surface, playhead: Slider, marks: Sequence[ReplayMark]) -> None:
    unit, (width, height) = ui_scale(surface), surface.size
    middle = (1 + TOP) / 2 * height

    def x_of(frame: float) -> float:
        return (_MARGIN + (1 - 2 * _MARGIN) * frame / max(playhead.high, 1)) * width

    surface.fill(NAVY, (0, TOP * height, width, height))
    pygame.draw.line(surface, WHITE, (x_of(0), middle), (x_of(playhead.high), middle), max(round(unit), 1))
    for mark in marks:
        if mark.is_catch:
            pygame.draw.circle(surface, mark.color, (x_of(mark.frame), middle), 4 * unit)
        else:
            surface.fill(mark.color, (x_of(mark.frame) - unit, middle - 7 * unit, 2 * unit, 14 * unit))
    pygame.draw.circle(surface, GOLD, (x_of(playhead.value), middle), 6 * unit)
    draw_label(surface, playhead.shown, (SMALL - 2) * unit, midleft=(0, middle))
