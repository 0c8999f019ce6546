"""Level files on the desktop: reloading one when it is saved, and the editor's opening, saving and sharing."""

import os
import subprocess
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from time import monotonic

import pygame

from game.app.game import Game
from game.app.news import Autosave, Wish
from game.content.heightmap import is_picture
from game.content.level import Level
from game.content.level_file import load_level
from game.content.level_text import LINK_MARK
from game.editor.editor import Editor
from game.errors import UserError
from game.host.desktop.store import data_file, write_whole

_LOOK_EVERY = 0.25  # seconds
# In a process of its own, because Tk and SDL cannot share one on macOS.
_PICKER = "import tkinter as t, tkinter.filedialog as f; t.Tk().withdraw(); print(f.askopenfilename() or '')"


class Watch:
    """Notices when a file has been saved, and has then been left alone for a moment."""

    def __init__(self, path: Path) -> None:
        self.path, self._looked = path, monotonic()
        self.accept()

    def accept(self) -> None:
        self._loaded = self._seen = self._stamp()

    def saved(self) -> bool:
        if monotonic() < self._looked + _LOOK_EVERY:
            return False
        before, self._seen, self._looked = self._seen, self._stamp(), monotonic()
        if not self._seen or self._seen != before or self._seen == self._loaded:
            return False
        self._loaded = self._seen
        return True

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:  # an editor may take it away while saving
            return None
        return status.st_mtime_ns, status.st_size


def latest_draft() -> tuple[Level, str] | None:
    """With its key."""
    path = max(data_file("drafts").glob("*.toml"), key=lambda each: each.stat().st_mtime_ns, default=None)
    return (load_level(path), path.stem) if path else None


class Desk:
    def __init__(self, game: Game, site: str, say: Callable[[str], None]) -> None:
        self._game, self._site, self._say = game, site, say
        self._files: dict[str, Watch] = {}  # by the key of their draft
        self._written: dict[Path, str] = {}

    def edit(self, path: Path) -> None:
        """A level, or a picture of heights for the one that is open."""
        editor = self._game.activity
        if not is_picture(path):
            self._files[self._game.edit(load_level(path)).bench.draft.key] = Watch(path)
        elif isinstance(editor, Editor):
            editor.use_picture(path)

    def reload(self, editor: Editor) -> None:
        key = editor.bench.draft.key
        if (watch := self._files.get(key)) and watch.saved():
            editor.open(load_level(watch.path), key)
            self._say("")

    def autosave(self, news: Autosave) -> None:
        """If another window has changed it meanwhile, that version stays, and this one goes on beside it."""
        for path in (data_file(f"drafts/{news.key}{suffix}.toml") for suffix in ("", f"-{os.getpid()}")):
            if not path.exists() or self._written.setdefault(path, text := path.read_text("utf-8")) == text:
                break
        self._write(path, news.text)

    def grant(self, wish: Wish, editor: Editor) -> None:
        if wish.what == "save":
            self._save(wish, editor.bench.draft.key)
        elif wish.what == "share":
            print(link := f"{self._site}{LINK_MARK}{wish.text}", flush=True)
            pygame.scrap.put_text(link)
            self._say(f"The link is on the clipboard. It opens the game at {self._site}, which --site changes")
        elif wish.what == "leave":
            pygame.event.post(pygame.Event(pygame.QUIT))
        else:
            picked = subprocess.run(
                [sys.executable, "-X", "utf8", "-c", _PICKER], capture_output=True, encoding="utf-8"
            )
            if picked.returncode:
                raise UserError("This Python has no tkinter for a file picker. Drop the file on the window")
            if picked.stdout.strip():
                self.edit(Path(picked.stdout.strip()))

    def _save(self, wish: Wish, key: str) -> None:
        """To the file that it came from, or a new one here. Comments are not kept, so a typed file is put aside."""
        if key not in self._files:
            self._files[key] = Watch(_unused(Path(wish.name)))
        path, words = self._files[key].path, ""
        if path.exists() and self._written.get(path) != (old := path.read_bytes().decode(errors="replace")):
            self._write(aside := _unused(path.with_suffix(".old.toml")), old)
            words = f". What it held is in {aside.name}"
        self._write(path, wish.text)
        self._files[key].accept()
        self._say(f"Saved as {path.resolve()}{words}")

    def _write(self, path: Path, text: str) -> None:
        try:
            write_whole(path, text.encode())
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}") from None
        self._written[path] = text


def _unused(path: Path) -> Path:
    paths = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in paths if not each.exists())
