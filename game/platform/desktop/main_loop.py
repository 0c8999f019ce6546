"""The window's main loop. It has no main menu: a command starts one activity, and leaving that closes the window."""

import sys
from collections.abc import Callable
from time import perf_counter

import pygame
from msgspec.structs import replace

from game import tasks
from game.app.actions import Action, InputReleased, StorageChanged
from game.app.app import App
from game.app.menus.editing import Editing
from game.app.platform import Environment
from game.content.level_reader import load_level
from game.errors import UserError
from game.platform.desktop.audio import init_audio
from game.platform.desktop.files import DiskFile
from game.platform.desktop.gamepad import START
from game.platform.desktop.menus import WindowMenus
from game.platform.desktop.platform import DesktopPlatform
from game.platform.desktop.storage import FolderStorage
from game.platform.desktop.window import Window

_MAX_FPS = 120
_STORAGE_INTERVAL = 2.0  # seconds between looks at what other windows have stored


class MainLoop:
    def __init__(self, environment: Environment, scale: float | None = None) -> None:
        self.platform = DesktopPlatform(environment, FolderStorage())
        self.app = App(self.platform, scale)
        tasks.run(self.app.open())
        self._reported = ""

    def run(self, title: str, on_frame: Callable[[], object] | None = None) -> None:
        """Call this once the application's stack has an activity. An error that ends that is raised."""
        app, menus, clock = self.app, WindowMenus(), pygame.Clock()
        window = self.platform.window = Window(f"Dodgeball: {title}" if title else "Dodgeball")
        init_audio()
        last, cost, screen, refresh_at = perf_counter(), 0.0, app.screen(), _STORAGE_INTERVAL
        while window.is_open and app.stack:
            now = perf_counter()
            inputs = window.read(now - last, cost)
            if (actions := menus.read(screen, inputs, window.typed)) is not None:
                inputs = replace(inputs, pressed=(), held=frozenset())
            actions = actions or list[Action]()
            if window.is_locked and (START in inputs.pressed or not window.has_been_used):
                actions.append(InputReleased())
            if window.dropped:
                self.platform.open_paths(window.dropped)
            if app.seconds > refresh_at and not window.is_locked:
                actions.append(StorageChanged())
                refresh_at = app.seconds + _STORAGE_INTERVAL
            while actions := actions + self.platform.take_actions():
                app.dispatch(actions.pop(0))
            if not app.stack:
                break
            image = app.frame(inputs).surface
            last, cost = now, (perf_counter() - now) * 1000  # This excludes presenting, which may wait for vsync.
            app.attempt(self.reload_edited_file)
            if on_frame:
                app.attempt(on_frame)
            screen = app.screen()
            window.draw(image)
            menus.draw(window.surface, screen, inputs)
            pygame.display.flip()
            if app.stack:
                self._print_error()
            clock.tick(_MAX_FPS)
        app.game.activity.end()
        pygame.quit()
        if not app.stack and app.notices.is_error and app.notices.text != self._reported:
            raise UserError(app.notices.text)

    def reload_edited_file(self) -> None:
        """The editor follows its level's file, when another program saves that."""
        editing, editor = self.app.activity, self.app.game.editor
        source = editing.source if isinstance(editing, Editing) else None
        if editor and isinstance(source, DiskFile) and source.has_been_saved():
            editor.reload(load_level(source.path))
            self.app.notices.clear()

    def _print_error(self) -> None:
        notices = self.app.notices
        error = self.app.store.unsaved() or (notices.text if notices.is_error else "")
        if error and error != self._reported:
            print(f"dodgeball: {error}", file=sys.stderr, flush=True)
        self._reported = error
