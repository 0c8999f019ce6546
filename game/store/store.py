"""Everything that a player keeps, over one platform's storage."""

import time
from contextlib import suppress
from os import urandom

from msgspec.structs import replace

from game.career import progress
from game.store import settings
from game.store.arenas import Arenas
from game.store.bots import Bots
from game.store.collection import Clock, Collection
from game.store.documents import Document, Json, Schema
from game.store.migrations import upgrade_progress, upgrade_settings
from game.store.replays import Replays
from game.store.storage import Item, Kind, Storage, StorageError
from game.store.write_queue import WriteQueue
from game.translation import N_, _

_FIRST_RETRY, _LAST_RETRY = 2.0, 16.0  # seconds. The wait doubles from one to the other.
_UNSAVED: dict[Kind, str] = {
    "arena": N_("An arena is not saved."),
    "bot": N_("A bot is not saved."),
    "model": N_("A model is not saved."),
    "replay": N_("A replay is not saved."),
    "document": N_("Your settings or progress are not saved."),
}
_MAX_SECRET = 64  # characters

PROGRESS = Schema("progress", progress.Progress, progress.FORMAT, upgrade_progress)
SETTINGS = Schema("settings", settings.Settings, settings.FORMAT, upgrade_settings)


def _wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Models(Collection):
    def __init__(self, queue: WriteQueue, clock: Clock, storage: Storage) -> None:
        super().__init__("model", queue, clock)
        self._storage, self._last_time = storage, 0

    def new_key(self, name: str) -> str:
        self._last_time = max(self._clock(), self._last_time + 1)
        return self._storage.model_key(self._last_time, name)

    def keep(self, name: str, data: bytes) -> str:
        key = self.new_key(name)
        self.add(Item(key, data, self._last_time, name))
        return key


class Store:
    def __init__(self, storage: Storage, defaults: Json | None = None, clock: Clock = _wall_clock) -> None:
        """`defaults` has the settings whose default the platform decides. Await `open` before the first read."""
        self._storage, self.queue, self.clock = storage, WriteQueue(storage), clock
        schema = SETTINGS._replace(upgrade=lambda document: upgrade_settings((defaults or {}) | document))
        self.settings, self.progress = Document(self.queue, schema), Document(self.queue, PROGRESS)
        self.arenas, self.replays = Arenas(self.queue, clock), Replays(self.queue, clock)
        self.models, self.bots = Models(self.queue, clock, storage), Bots(self.queue, clock)
        self._retry_wait, self._waited = _FIRST_RETRY, 0.0

    async def open(self) -> list[str]:
        """Read the settings and the progress. Return a sentence for each thing that could not be read."""
        await self.refresh_documents()
        problems = []
        if cause := self.settings.damage:
            message = _("The settings are the defaults, because the stored ones cannot be read: {cause}")
            problems.append(message.format(cause=cause))
        if cause := self.progress.damage:
            message = _("Your stored progress cannot be read, and will be put aside: {cause}")
            problems.append(message.format(cause=cause))
        if keys := self.settings.passed_over + self.progress.passed_over:
            message = _("This version cannot use what is stored for {keys}. All the rest is as you left it.")
            problems.append(message.format(keys=f"{', '.join(keys[:5]):.120}"))
        return problems

    async def refresh_documents(self) -> None:
        await self.settings.refresh()
        await self.progress.refresh()

    def collection(self, kind: Kind) -> Collection:
        return {each.kind: each for each in (self.arenas, self.bots, self.models, self.replays)}[kind]

    def unsaved(self) -> str:
        """Say what is not saved and why, or nothing if all is."""
        failures = self.queue.failures()
        return " ".join([*(_(_UNSAVED[kind]) for kind in failures), *dict.fromkeys(map(str, failures.values()))])

    def advance(self, seconds: float) -> None:
        """Call this each frame, so that failed writes are tried again."""
        if not self.queue.failures():
            self._retry_wait, self._waited = _FIRST_RETRY, 0.0
            return
        self._waited += seconds
        if self._waited >= self._retry_wait:
            self._retry_wait, self._waited = min(2 * self._retry_wait, _LAST_RETRY), 0.0
            self.queue.retry()

    async def device_secret(self) -> str:
        """The random text by which a room recognises this player in a new tab or window."""
        secret = Item("device", urandom(16).hex().encode())
        with suppress(StorageError):
            await self._storage.put("document", secret, None)
            secret = await self._storage.get("document", secret.key) or secret
        return secret.data.decode(errors="replace")[:_MAX_SECRET]

    async def is_first_time(self, name: str) -> bool:
        """True once for each name, for a notice that should not be repeated."""
        try:
            return await self._storage.put("document", Item(name, b"yes"), None)
        except StorageError:
            return False

    async def cached_picture(self, arena: Item) -> bytes | None:
        with suppress(StorageError):
            if (picture := await self._storage.get("picture", arena.key)) and picture.time == arena.time:
                return picture.data
        return None

    async def cache_picture(self, arena: Item, data: bytes) -> None:
        """A picture is not the player's work, so it is dropped if there is no room, and so are those of no arena."""
        with suppress(StorageError):
            for listed in await self._storage.list("picture"):
                is_stale = listed.key == arena.key or listed.key not in self.arenas
                if is_stale and (picture := await self._storage.get("picture", listed.key)):
                    await self._storage.delete("picture", picture)
            if not self.queue.failures():
                await self._storage.put("picture", replace(arena, data=data, marked=False), None)
