"""The replay viewer's timeline in the desktop window. The page has its own, in HTML."""

from collections.abc import Sequence

import pygame

from game.physics.units import TICK_RATE
from game.translation import N_, _
from game.ui.controls import Input
from game.ui.host_messages import ReplayMark, ReplayStatus
from game.ui.hud.text import GOLD, NAVY, SMALL, WHITE, draw_label, ui_scale

_MARGIN, _TOP = 0.04, 0.93  # as shares of the width and the height
_HELP = N_("Space plays, arrows skip, comma and full stop step. T speed, C camera, V player, K stars it")


def frame_at(inputs: Input, length: int) -> int | None:
    """The frame that the pointer is dragging the playhead to, if it is."""
    if "Mouse0" not in {*inputs.held, *inputs.pressed} or inputs.pressed_at[1] < _TOP * inputs.height:
        return None
    share = (inputs.pointer[0] / max(inputs.width, 1) - _MARGIN) / (1 - 2 * _MARGIN)
    return round(min(max(share, 0.0), 1.0) * (length - 1))


def draw_timeline(surface: pygame.Surface, status: ReplayStatus, length: int, marks: Sequence[ReplayMark]) -> None:
    unit, (width, height) = ui_scale(surface), surface.size
    middle = (1 + _TOP) / 2 * height

    def x_of(frame: int) -> float:
        return (_MARGIN + (1 - 2 * _MARGIN) * frame / max(length - 1, 1)) * width

    surface.fill(NAVY, (0, _TOP * height, width, height))
    pygame.draw.line(surface, WHITE, (x_of(0), middle), (x_of(length - 1), middle), max(round(unit), 1))
    for mark in marks:
        if mark.is_catch:
            pygame.draw.circle(surface, mark.color, (x_of(mark.frame), middle), 4 * unit)
        else:
            surface.fill(mark.color, (x_of(mark.frame) - unit, middle - 7 * unit, 2 * unit, 14 * unit))
    pygame.draw.circle(surface, GOLD, (x_of(status.frame), middle), 6 * unit)
    caption = f"{status.frame / TICK_RATE:.2f} s, {status.speed:g}x, {status.camera}.  {_(_HELP)}"
    draw_label(surface, caption, (SMALL - 2) * unit, midbottom=(width / 2, _TOP * height - 2 * unit))
