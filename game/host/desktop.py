"""The game in a desktop window."""

import os
from pathlib import Path
from textwrap import wrap
from time import perf_counter

import pygame

from game.app.controls import Input
from game.app.game import Game
from game.app.text import write
from game.content.level import Level
from game.errors import UserError
from game.host.wardrobe import Wardrobe
from game.models.stored import Model

_SIZE = (960, 540)
_MOST_FRAMES = 120  # per second
_KEYS = {
    **{getattr(pygame, f"KSCAN_{letter}"): f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{getattr(pygame, f"KSCAN_{way.upper()}"): f"Arrow{way}" for way in ("Up", "Down", "Left", "Right")},
    pygame.KSCAN_RETURN: "Enter",
    pygame.KSCAN_DELETE: "Delete",
    pygame.KSCAN_SPACE: "Space",
    pygame.KSCAN_BACKSPACE: "Backspace",
}
_HELP = (
    "Mouse looks, WASD walks, Space jumps",
    "Click to throw, and hold to charge",
    "G shows the physics, P freezes, N steps, T slows, Backspace restarts",
    "Drop a model here to make it the dummy, and M adjusts it",
)


class Window:
    def __init__(self, title: str) -> None:
        try:
            pygame.display.init()
            if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("there is no display")
            pygame.display.set_caption(title)
            pygame.display.set_mode(_SIZE, pygame.RESIZABLE)
        except pygame.error as error:
            raise UserError(f"cannot open a window: {error}. `dodgeball shot` and `sim` need none") from None
        self.open = True
        self.dropped: list[Path] = []  # since the last frame
        self._locked = self._paused = False
        self._held: set[str] = set()

    def read(self, seconds: float, cost: float) -> Input:
        pressed: list[str] = []
        self.dropped = []
        right = down = 0.0
        for event in pygame.event.get():
            key = _KEYS.get(event.scancode) if hasattr(event, "scancode") else f"Mouse{getattr(event, 'button', 0) - 1}"
            if event.type == pygame.QUIT:
                self.open = False
            elif event.type == pygame.DROPFILE:
                self.dropped.append(Path(event.file))
            elif event.type == pygame.MOUSEBUTTONDOWN and not self._locked:  # this click throws nothing
                self._lock(True)
            elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED) or (
                event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            ):
                self._lock(False)
            elif event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and key:
                self._held.add(key)
                pressed.append(key)
            elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP) and key:
                self._held.discard(key)
            elif event.type == pygame.MOUSEMOTION and self._locked:
                right, down = right + event.rel[0], down + event.rel[1]
        width, height = pygame.display.get_window_size()
        return Input(
            width, height, seconds, cost, 1.0, self._paused, frozenset(self._held), tuple(pressed), (right, down)
        )

    def show(self, picture: pygame.Surface, invite: bool, notes: list[str]) -> None:
        screen = pygame.display.get_surface()
        assert screen is not None
        picture = picture.convert(screen)
        screen.blit(picture if picture.size == screen.size else pygame.transform.smoothscale(picture, screen.size))
        middle, unit = screen.width / 2, min(screen.height / 540, screen.width / 720)
        for row, line in enumerate(reversed([line for note in notes for line in wrap(note, 80)])):
            write(screen, line, 17 * unit, midbottom=(middle, screen.height - (12 + 22 * row) * unit))
        if invite and not self._locked:
            write(
                screen,
                "Paused: click to go on" if self._paused else "Click to play",
                40 * unit,
                center=(middle, 70 * unit),
            )
            for row, line in enumerate(_HELP):
                write(screen, line, 19 * unit, center=(middle, (115 + 26 * row) * unit))
        pygame.display.flip()

    def _lock(self, locked: bool) -> None:
        self._paused = not locked and (self._locked or self._paused)
        self._locked = locked
        self._held.clear()
        pygame.mouse.set_relative_mode(locked)


def play(level: Level, model: Model | None, scale: float | None) -> None:
    game = Game(level, scale)
    wardrobe = Wardrobe(game, model)
    window, clock = Window(f"Dodgeball: {level.name}" if level.name else "Dodgeball"), pygame.Clock()
    last, cost = perf_counter(), 0.0
    while window.open:
        now = perf_counter()
        given = window.read(now - last, cost)
        picture = game.frame(given).surface
        last, cost = now, (perf_counter() - now) * 1000  # showing it is left out, as that may wait for the screen
        if window.dropped:
            wardrobe.drop(window.dropped)
        wardrobe.update(given.pressed)
        window.show(picture, not game.previewing, wardrobe.lines())
        clock.tick(_MOST_FRAMES)
    pygame.quit()
