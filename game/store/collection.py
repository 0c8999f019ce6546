"""A player's items of one kind: their list, adding one, and a deletion that can be undone."""

from collections.abc import Callable
from hashlib import sha256
from os import urandom

from msgspec.structs import replace

from game.errors import UserError
from game.store.storage import Item, Kind, StorageError
from game.store.write_queue import Change, WriteQueue
from game.translation import _

Clock = Callable[[], int]  # milliseconds since 1970
_MAX_UNDO_BYTES = 96 << 20  # Past this, the earliest deletions can no longer be undone.


class Collection:
    def __init__(self, kind: Kind, queue: WriteQueue, clock: Clock) -> None:
        self.kind, self._queue, self._clock = kind, queue, clock
        self._listed: dict[str, Item] = {}
        self.deleted: dict[str, Item] = {}  # by key, the earliest first
        self.read_error: StorageError | None = None  # from the last `refresh`
        queue.observe(kind, self._on_change)

    def newest_first(self) -> list[Item]:
        """The items as of the last `refresh`, with this tab's changes since. They come without their data."""
        return sorted(self._listed.values(), key=lambda item: (item.time, item.key), reverse=True)

    def with_deleted(self) -> list[Item]:
        """Those that this tab has deleted keep their places, so that a list can offer to undo that."""
        deleted = [item.without_data() for key, item in self.deleted.items() if key not in self]
        return sorted(self.newest_first() + deleted, key=lambda item: (item.time, item.key), reverse=True)

    def __contains__(self, key: str) -> bool:
        return key in self._listed

    async def refresh(self) -> None:
        """If the storage cannot be read, the list stays as it was."""
        try:
            stored, self.read_error = await self._queue.storage.list(self.kind), None
        except StorageError as error:
            stored, self.read_error = list(self._listed.values()), error.with_traceback(None)
        self._listed = self._queue.with_changes(self.kind, stored)

    async def read(self, key: str) -> Item:
        if item := await self._queue.get(self.kind, key):
            return item
        self._on_change(key, None)
        raise UserError(_("It is no longer stored. Another tab or window may have deleted it."))

    async def keys_by_digest(self) -> dict[bytes, str]:
        """Tell what is here already, by the SHA-256 of each item's data. Only one is in memory at a time."""
        await self.refresh()
        digests: dict[bytes, str] = {}
        for listed in self.newest_first():
            if item := await self._queue.get(self.kind, listed.key):
                digests.setdefault(sha256(item.data).digest(), item.key)
        return digests

    def new_key(self, name: str) -> str:
        return urandom(6).hex()

    def add(self, item: Item) -> None:
        """Store a new item. If another has its key, both are kept."""
        has_moved = False

        def create(stored: Item | None) -> Item | None:
            nonlocal has_moved
            if stored and stored.data != item.data and not has_moved:
                has_moved = True
                self.add(replace(item, key=self.new_key(item.name)))
            return stored if stored or has_moved else item

        self._queue.change(self.kind, item.key, None, create)

    async def update(self, key: str, update: Callable[[Item], Item]) -> None:
        """Change an item as it is stored now. If another tab deletes it first, it stays deleted."""
        await self._change(key, lambda stored: stored and update(stored))

    async def delete(self, key: str) -> None:
        known, is_first_try = await self._queue.get(self.kind, key), True

        def remove(stored: Item | None) -> Item | None:
            if not is_first_try and key not in self.deleted:  # It was undone before it could be stored.
                return stored
            if stored:
                self.deleted[key] = stored
            return None

        self._queue.change(self.kind, key, known, remove)
        is_first_try = False
        while sum(len(item.data) for item in self.deleted.values()) > _MAX_UNDO_BYTES:
            del self.deleted[next(iter(self.deleted))]

    def undelete(self, key: str) -> None:
        if item := self.deleted.pop(key, None):
            self.add(item)

    async def _change(self, key: str, change: Change) -> None:
        self._queue.change(self.kind, key, await self._queue.get(self.kind, key), change)

    def _on_change(self, key: str, item: Item | None) -> None:
        if item:
            self._listed[key] = item.without_data()
        else:
            self._listed.pop(key, None)
