"""The desktop window. It turns SDL events into an Input, and presents each frame with a text overlay."""

import os
from collections.abc import Sequence
from pathlib import Path

import pygame

from game.errors import UserError
from game.host.desktop.fonts import render_system_text
from game.host.desktop.gamepad import START, Gamepad
from game.host.desktop.keyboard_layout import KEY_CODES, key_labels, shortcut
from game.ui.controls import Device, Input
from game.ui.hud import text
from game.ui.hud.text import SMALL, draw_label, ui_scale

_SIZE = (960, 540)
_BUTTONS = {1: "Mouse0", 2: "Mouse1", 3: "Mouse2", 6: "Mouse3", 7: "Mouse4"}  # 4 and 5 are the wheel


class Window:
    def __init__(self, title: str) -> None:
        try:
            pygame.display.init()
            if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("there is no display")
            pygame.display.set_caption("".join(filter(str.isprintable, title)))
            pygame.display.set_mode(_SIZE, pygame.RESIZABLE)
        except pygame.error as error:
            raise UserError(f"cannot open a window: {error}. `dodgeball shot` and `sim` need none") from None
        text.fallback_text_renderer = render_system_text
        self.open = True
        self.dropped: list[Path] = []  # the files dropped since the last frame
        self.locked = self.paused = self.editing = False
        self._pointer = self._pressed_at = (0.0, 0.0)
        self._gamepad = Gamepad()
        self._device: Device = "mouse"
        self._held: set[str] = set()
        self._key_labels = key_labels()

    def read(self, seconds: float, cost: float) -> Input:
        pressed: list[str] = []
        self.dropped = []
        right = down = wheel = 0.0
        typed = ""
        for event in pygame.event.get():
            key, is_down = self._gamepad.read(event) or _key_of(event)
            self._pointer = getattr(event, "pos", self._pointer)
            self._pressed_at = self._pointer if event.type == pygame.MOUSEBUTTONDOWN else self._pressed_at
            if event.type == pygame.QUIT:
                self.open = False
            elif event.type == pygame.DROPFILE:
                self.dropped.append(Path(event.file))
            elif event.type == pygame.KEYMAPCHANGED:
                self._key_labels = key_labels()
            elif event.type == pygame.TEXTINPUT:
                typed += event.text
            elif event.type == pygame.MOUSEWHEEL:
                wheel += event.precise_y
            elif self.editing and event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
                pressed.append(shortcut(event))
            elif self.editing and is_down:
                self._held.add(key)
                pressed.append(key)
            elif is_down and (key == START or (key.startswith(("Mouse", "Pad")) and not self.locked)):
                self.lock(not self.locked)  # This press is consumed, so it throws no ball.
            elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED) or (is_down and key == "Escape"):
                self.lock(False)
            elif is_down and key not in self._held:
                self._held.add(key)
                pressed.append(key)
                self._device = "pad" if key.startswith("Pad") else "mouse"
            elif key and not is_down:
                self._held.discard(key)
            elif event.type == pygame.MOUSEMOTION and (self.locked or (self.editing and "Mouse2" in self._held)):
                right, down = right + event.rel[0], down + event.rel[1]
        move_x, move_y, look_x, look_y = self._gamepad.sticks
        return Input(
            *pygame.display.get_window_size(),
            seconds,
            cost,
            paused=self.paused,
            waiting=not self.locked,
            device=self._device if self.locked else "",
            held=frozenset(self._held),
            pressed=tuple(pressed),
            look=(right, down),
            sticks=(move_x, move_y, look_x, look_y),
            key_labels=self._key_labels,
            pointer=self._pointer,
            pressed_at=self._pressed_at,
            wheel=wheel,
            typed=typed,
        )

    def show(self, image: pygame.Surface, overlay: Sequence[str], notes: Sequence[str]) -> None:
        """`overlay` is a headline and lines for the centre, and `notes` go at the bottom."""
        screen = pygame.display.get_surface()
        assert screen is not None
        image = image.convert(screen)
        screen.blit(image if image.size == screen.size else pygame.transform.smoothscale(image, screen.size))
        center, unit = screen.width / 2, ui_scale(screen)
        bottom = screen.height - (10 + 60 * self.editing) * unit
        for note in filter(None, reversed(notes)):
            bottom = draw_label(screen, note, SMALL * unit, midbottom=(center, bottom)).top - 2 * unit
        top = min(0.47 * screen.height, screen.height - (50 + 21 * len(overlay)) * unit)  # below the HUD's banners
        for row, line in enumerate(overlay):
            if line:
                top = draw_label(screen, line, (SMALL if row else 24) * unit, midtop=(center, top)).bottom + unit
        pygame.display.flip()

    def edit(self, editing: bool) -> None:
        """Free the mouse for editing, or lock it for a playtest."""
        self.lock(not editing)
        self.editing, self.paused = editing, False

    def lock(self, locked: bool) -> None:
        self.paused = not locked and (self.locked or self.paused)
        self.locked = locked
        # Only buttons need clearing, because SDL reports the release of every key.
        self._held = {key for key in self._held if not key.startswith(("Mouse", "Pad"))}
        pygame.mouse.set_relative_mode(locked)


def _key_of(event: pygame.Event) -> tuple[str, bool]:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        key = "Escape" if event.key == pygame.K_ESCAPE else KEY_CODES.get(event.scancode, "")
    else:
        key = _BUTTONS.get(event.button, "") if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) else ""
    return key, bool(key) and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
