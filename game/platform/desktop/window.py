"""The desktop window. It turns SDL's events into an Input, and shows each frame."""

import os
from math import dist, inf
from pathlib import Path
from time import monotonic

import pygame

from game.app.double_press import WINDOW
from game.errors import UserError
from game.platform.desktop.fonts import render_system_text
from game.platform.desktop.gamepad import Gamepad
from game.platform.desktop.keyboard_layout import KEY_CODES, key_labels, shortcut
from game.ui.controls import Device, Input
from game.ui.hud import text

_SIZE = (960, 540)
_BUTTONS = {1: "Mouse0", 2: "Mouse1", 3: "Mouse2", 6: "Mouse3", 7: "Mouse4"}  # 4 and 5 are the wheel
_DOUBLE_CLICK_PIXELS = 4


class Window:
    def __init__(self, title: str) -> None:
        try:
            pygame.display.init()
            if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("there is no display")
            pygame.display.set_caption("".join(filter(str.isprintable, title)))
            self.surface = pygame.display.set_mode(_SIZE, pygame.RESIZABLE)
        except pygame.error as error:
            raise UserError(f"cannot open a window: {error}. `dodgeball shot` and `sim` need none") from None
        text.fallback_text_renderer = render_system_text
        self.is_open, self.is_locked = True, False
        self.has_been_used = False  # since it last lost the focus
        self.dropped: list[Path] = []  # This and the next are since the last frame.
        self.typed = ""
        self._pointer = self._pressed_at = (0.0, 0.0)
        self._clicked_at, self._is_double_click = -inf, False
        self._gamepad, self._key_labels = Gamepad(), key_labels()
        self._device: Device = "mouse"
        self._held: set[str] = set()

    def read(self, seconds: float, cost: float) -> Input:
        pressed: list[str] = []
        self.dropped, self.typed = [], ""
        right = down = wheel = 0.0
        for event in pygame.event.get():
            key, is_down = self._gamepad.read(event) or _key_of(event)
            self._pointer = getattr(event, "pos", self._pointer)
            if event.type == pygame.MOUSEBUTTONDOWN and key:
                self._note_click()
            if event.type == pygame.QUIT:
                self.is_open = False
            elif event.type == pygame.DROPFILE:
                self.dropped.append(Path(event.file))
            elif event.type == pygame.KEYMAPCHANGED:
                self._key_labels = key_labels()
            elif event.type == pygame.TEXTINPUT:
                self.typed += event.text
            elif event.type == pygame.MOUSEWHEEL:
                wheel += event.precise_y
            elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
                self.has_been_used = False
            elif (
                event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not self.is_locked
            ):
                pressed.append(shortcut(event))
            elif is_down and key not in self._held:
                self._held.add(key)
                pressed.append(key)
                self._device, self.has_been_used = "pad" if key.startswith("Pad") else "mouse", True
            elif key and not is_down:
                self._held.discard(key)
            elif event.type == pygame.MOUSEMOTION and (self.is_locked or "Mouse2" in self._held):
                right, down = right + event.rel[0], down + event.rel[1]
        move_x, move_y, look_x, look_y = self._gamepad.sticks
        return Input(
            *pygame.display.get_window_size(),
            seconds,
            cost,
            device=self._device,
            held=frozenset(self._held),
            pressed=tuple(pressed),
            look=(right, down),
            sticks=(move_x, move_y, look_x, look_y),
            key_labels=self._key_labels,
            pointer=self._pointer,
            pressed_at=self._pressed_at,
            is_double_click=self._is_double_click,
            wheel=wheel,
        )

    def draw(self, image: pygame.Surface) -> None:
        image, size = image.convert(self.surface), self.surface.size
        self.surface.blit(image if image.size == size else pygame.transform.smoothscale(image, size))

    def lock(self, is_locked: bool) -> None:
        self.is_locked = is_locked
        # Only buttons need clearing, because SDL reports the release of every key.
        self._held = {key for key in self._held if not key.startswith(("Mouse", "Pad"))}
        pygame.mouse.set_relative_mode(is_locked)

    def _note_click(self) -> None:
        is_near, now = dist(self._pointer, self._pressed_at) <= _DOUBLE_CLICK_PIXELS, 1000 * monotonic()
        self._is_double_click = is_near and now < self._clicked_at + WINDOW
        self._pressed_at, self._clicked_at = self._pointer, now


def _key_of(event: pygame.Event) -> tuple[str, bool]:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        key = "Escape" if event.key == pygame.K_ESCAPE else KEY_CODES.get(event.scancode, "")
    else:
        key = _BUTTONS.get(event.button, "") if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) else ""
    return key, bool(key) and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
