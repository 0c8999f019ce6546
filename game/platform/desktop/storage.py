"""Keeps the store's items as files in the user's data folder. docs/storage.md has the layout."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from errno import EDQUOT, ENOSPC
from pathlib import Path

from filelock import FileLock
from msgspec.structs import replace
from platformdirs import user_data_path

from game.atomic_write import write_atomically
from game.store.arenas import name_in_header
from game.store.bots import name_of
from game.store.storage import Item, Kind, StorageError, StorageFull, is_same

_LOCK_TIMEOUT = 10  # seconds
_HEADER_BYTES = 4096
# Each kind's suffix, its folder, and the folder of those that are marked.
_PLACES: dict[Kind, tuple[str, ...]] = {
    "arena": (".toml", "drafts", "drafts/from friends"),
    "bot": (".py", "bots", "bots/from friends"),
    "replay": (".replay", "replays", "replays/starred"),
    "model": ("", ""),
}
_KEYS: dict[Kind, str] = {
    "arena": ".+",
    "bot": ".+",
    "replay": r"[\d+-]{14,}",  # the names that the game gives, so that it deletes no file that someone put there
    "model": r".+\.model",
}


def data_folder() -> Path:
    return Path(os.environ.get("DODGEBALL_DATA") or user_data_path("dodgeball", appauthor=False))


class FolderStorage:
    """Every call has finished when it returns. An item's time is its file's. No pictures or caches are kept."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()

    async def get(self, kind: Kind, key: str) -> Item | None:
        with self._reporting():
            return self._read(kind, key)

    async def list(self, kind: Kind) -> Sequence[Item]:
        if kind not in _PLACES:
            return []
        suffix, *folders = _PLACES[kind]
        with self._reporting():
            return [
                _described(kind, key, path, bool(is_marked))
                for is_marked, folder in enumerate(folders)
                for path in (self.folder / folder).glob(f"*{suffix}")
                if re.fullmatch(_KEYS[kind], key := path.name.removesuffix(suffix)) and path.is_file()
            ]

    async def put(self, kind: Kind, item: Item, expected: Item | None) -> bool:
        return self._swap(kind, item.key, item, expected)

    async def delete(self, kind: Kind, expected: Item) -> bool:
        return self._swap(kind, expected.key, None, expected)

    def model_key(self, time: int, name: str) -> str:
        return f"{time * 1_000_000}.model"

    def _paths(self, kind: Kind, key: str) -> Sequence[Path]:
        """Where an item is if it is not marked, and then where it is if it is."""
        if kind == "document":
            return [self.folder / (f"{key}.json" if key in ("settings", "progress") else key)]
        suffix, *folders = _PLACES.get(kind, ("",))
        return [self.folder / folder / f"{key}{suffix}" for folder in folders]

    def _read(self, kind: Kind, key: str) -> Item | None:
        for is_marked, path in enumerate(self._paths(kind, key)):
            if path.exists():
                return replace(_described(kind, key, path, bool(is_marked)), data=path.read_bytes())
        return None

    def _swap(self, kind: Kind, key: str, item: Item | None, expected: Item | None) -> bool:
        if not (paths := self._paths(kind, key)):
            return True
        with self._reporting():
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=_LOCK_TIMEOUT):
                if not is_same(self._read(kind, key), expected):
                    return False
                if item:
                    _write(paths[item.marked], item)
                if expected and (not item or item.marked != expected.marked):
                    paths[expected.marked].unlink()
        return True

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            kind = StorageFull if error.errno in (ENOSPC, EDQUOT) else StorageError
            raise kind(f"{error.filename or self.folder}: {error.strerror or error}.") from None


def _described(kind: Kind, key: str, path: Path, is_marked: bool) -> Item:
    name = ""
    if kind == "arena":
        with path.open("rb") as file:
            name = name_in_header(file.read(_HEADER_BYTES)) or ""
    elif kind == "bot":
        with path.open("rb") as file:
            name = name_of(file.read(_HEADER_BYTES).decode(errors="replace"))
    return Item(key, time=path.stat().st_mtime_ns // 1_000_000, name=name, marked=is_marked)


def _write(path: Path, item: Item) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, item.data)
    if item.time:
        os.utime(path, ns=(item.time * 1_000_000, item.time * 1_000_000))
