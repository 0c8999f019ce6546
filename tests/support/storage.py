"""A storage that several tabs share, whose calls finish only when a test lets them, and may fail."""

from collections import deque
from itertools import count

from msgspec.structs import replace

from game import tasks
from game.store.documents import parse_document, read_leniently
from game.store.storage import MemoryStorage, StorageError, StorageFull
from game.store.store import PROGRESS, SETTINGS, Store
from game.translation import _

now = tasks.run


class Disk(MemoryStorage):
    """It takes `capacity` bytes. While `is_blocked`, it neither reads nor writes."""

    def __init__(self, capacity=float("inf")):
        super().__init__()
        self.capacity, self.is_blocked = capacity, False
        self.clock = count(1_800_000_000_000, 1000).__next__

    def open_store(self, storage=None):
        now((store := Store(storage or self, clock=self.clock)).refresh_documents())
        return store

    def data(self, kind):
        return [item.data for (its_kind, _key), item in self.items.items() if its_kind == kind]

    async def get(self, kind, key):
        self._check()
        return await super().get(kind, key)

    async def list(self, kind):
        self._check()
        return await super().list(kind)

    async def put(self, kind, item, expected):
        self._check()
        others = sum(len(each.data) for key, each in self.items.items() if key != (kind, item.key))
        if others + len(item.data) > self.capacity:
            raise StorageFull(_("The browser's storage is full."))
        return await super().put(kind, item, expected)

    async def delete(self, kind, expected):
        self._check()
        return await super().delete(kind, expected)

    def _check(self):
        if self.is_blocked:
            raise StorageError("The storage is blocked.")


class Connection:
    """One tab's way to a disk. Its calls wait in line until `step` lets the first through."""

    def __init__(self, disk):
        self._disk, self.waiting, self.model_key = disk, deque(), disk.model_key

    def step(self):
        self.waiting.popleft().set_result(None)

    def drain(self):
        while self.waiting:
            self.step()

    def __getattr__(self, name):
        async def call(*arguments):
            self.waiting.append(turn := tasks.Future())
            await turn
            return await getattr(self._disk, name)(*arguments)

        return call


class BytesFile:
    """A player's file, which notes the largest read."""

    def __init__(self, name, data):
        self.name, self.size, self._data, self.largest_read = name, len(data), data, 0

    async def read(self, start, length):
        chunk = self._data[start : start + length]
        self.largest_read = max(self.largest_read, len(chunk))
        return chunk


def parse_settings(text):
    return read_leniently(parse_document(text.encode(), SETTINGS.format), SETTINGS)[0]


def parse_progress(data):
    return read_leniently(parse_document(data, PROGRESS.format), PROGRESS)[0]


def stored(context, kind):
    """The items that a game's store has of a kind, the newest first."""
    collection = context.store.collection(kind)
    return [now(collection.read(item.key)) for item in collection.newest_first()]


def change_settings(context, **fields):
    context.store.settings.change(lambda settings: replace(settings, **fields))
