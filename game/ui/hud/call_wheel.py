"""The wheel of calls. While its key is held, looking points at a call, and letting go makes it."""

from math import hypot

import pygame
from msgspec.structs import replace

from game.net.messages import CALLS
from game.store.settings import Settings
from game.translation import _
from game.ui.controls import Input, actions_by_key
from game.ui.hud import ink
from game.ui.hud.layout import UP, Layout
from game.ui.hud.text import GOLD, NAVY, SMALL, WHITE

_DIRECTIONS = (0, -1), (1, 0), (0, 1), (-1, 0)  # of each call on the screen
_SHORTCUTS = {"Pad12": 0, "Pad15": 1, "Pad13": 2, "Pad14": 3} | {f"Digit{call + 1}": call for call in range(4)}
_DEAD_ZONE, _REACH = 20.0, 70.0  # of the pointer, in mouse counts
_RADIUS = 74, 46  # in HUD units


class CallWheel:
    def __init__(self) -> None:
        self._pointer: tuple[float, float] | None = None  # None while the wheel is closed

    def read(self, inputs: Input, settings: Settings) -> tuple[Input, int | None]:
        """Return the input that is left for play, and the call that was made, if any."""
        if not (inputs.held or inputs.pressed or self._pointer):
            return inputs, None
        actions = actions_by_key(settings)
        call = next((_SHORTCUTS[key] for key in inputs.pressed if key in _SHORTCUTS and key not in actions), None)
        if inputs.paused or call is not None:
            self._pointer = None
        elif any(actions.get(key) == "call" for key in inputs.held):
            self._move_pointer(inputs)
            return replace(inputs, look=(0.0, 0.0), sticks=(*inputs.sticks[:2], 0.0, 0.0)), None
        elif self._pointer:
            call, self._pointer = self._chosen(), None
        return inputs, call

    def draw(self, layout: Layout) -> None:
        if not self._pointer:
            return
        surface, unit = layout.surface, layout.unit
        center, chosen = pygame.Vector2(surface.get_rect().center), self._chosen()
        for call, (x, y) in enumerate(_DIRECTIONS):
            position = center.x + x * _RADIUS[0] * unit, center.y + y * _RADIUS[1] * unit
            size, color = (19, GOLD) if call == chosen else (SMALL + 2, WHITE)
            layout.place(layout.label_image(f"{call + 1}  {_(CALLS[call])}", size, color), UP, center=position)
        dot = center + pygame.Vector2(self._pointer) * (22 * unit / _REACH)
        for color, radius in ((NAVY, 6), (GOLD, 4)):
            ink.disc(surface, color, dot, radius * unit)

    def _move_pointer(self, inputs: Input) -> None:
        x, y = self._pointer or (0.0, 0.0)
        x, y = x + inputs.look[0], y + inputs.look[1]
        if hypot(*inputs.sticks[2:]) > 0.5:
            x, y = inputs.sticks[2] * _REACH, inputs.sticks[3] * _REACH
        scale = _REACH / max(hypot(x, y), _REACH)
        self._pointer = x * scale, y * scale

    def _chosen(self) -> int | None:
        x, y = self._pointer or (0.0, 0.0)
        alignments = [x * right + y * down for right, down in _DIRECTIONS]
        return alignments.index(max(alignments)) if hypot(x, y) > _DEAD_ZONE else None
