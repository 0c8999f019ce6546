"""The editor's autosaves, in the user's data folder."""

import os
from pathlib import Path

from game.app.news import Autosave
from game.content.level import Level
from game.content.level_file import load_level
from game.errors import UserError
from game.host.desktop.store import data_file, write_whole


class Drafts:
    def __init__(self) -> None:
        self._seen: dict[Path, bytes] = {}  # as this window last read or wrote each

    def latest(self) -> tuple[Level, str] | None:
        """With its key."""
        path = max(data_file("drafts").glob("*.toml"), key=lambda each: each.stat().st_mtime_ns, default=None)
        if not path:
            return None
        level = load_level(path)
        self._seen[path] = path.read_bytes()
        return level, path.stem

    def keep(self, news: Autosave) -> None:
        """If another window has changed it meanwhile, that version stays, and this one goes on beside it."""
        path = data_file(f"drafts/{news.key}.toml")
        try:
            if path.exists() and path.read_bytes() != self._seen.get(path):
                path = path.with_stem(f"{news.key}-{os.getpid()}")
            write_whole(path, data := news.text.encode())
        except OSError as error:
            raise UserError(f"There is no autosave, so use Save. {path}: {error.strerror}") from None
        self._seen[path] = data
