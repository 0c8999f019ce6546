"""Carries every change to the storage, and holds on to it for as long as that fails.

A change is a function from an item to its replacement. It shows in this tab at once. If another tab has written the
item meanwhile, the change is applied again to what is stored now, so it touches only what it means to.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from game import tasks
from game.store.storage import Item, Kind, Storage, StorageError, StorageFull, is_same
from game.translation import _

Change = Callable[[Item | None], Item | None]  # None stands for no item.
Observer = Callable[[str, Item | None], None]  # takes a key, and what this tab now has under it

_MAX_CONFLICTS = 50  # in a row, for one item
_EXPENDABLE: tuple[Kind, ...] = "cache", "picture"


@dataclass
class _Pending:
    """The changes to one item that are not yet stored."""

    stored: Item | None  # as far as this tab knows
    value: Item | None  # `stored`, after the changes
    changes: list[Change] = field(default_factory=list)
    in_flight: int = 0  # how many of the changes the platform is writing now
    attempt: tasks.Future[None] | None = None  # while a write is under way
    error: StorageError | None = None  # from the last attempt


class WriteQueue:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._pending: dict[tuple[Kind, str], _Pending] = {}
        self._observers: list[tuple[Kind, Observer]] = []
        self.written_kinds: set[Kind] = set()  # those of which this tab has stored something

    def observe(self, kind: Kind, observer: Observer) -> None:
        self._observers.append((kind, observer))

    async def get(self, kind: Kind, key: str) -> Item | None:
        """Read an item, with this tab's changes whether or not they are stored yet."""
        stored = None if (kind, key) in self._pending else await self.storage.get(kind, key)
        pending = self._pending.get((kind, key))
        return pending.value if pending else stored

    def with_changes(self, kind: Kind, stored: Iterable[Item]) -> dict[str, Item]:
        """A kind's items by key, likewise."""
        items: dict[str, Item | None] = {item.key: item for item in stored}
        items |= {key: pending.value for (its_kind, key), pending in self._pending.items() if its_kind == kind}
        return {key: item.without_data() for key, item in items.items() if item}

    def change(
        self, kind: Kind, key: str, known: Item | None, change: Change, superseded: Change | None = None
    ) -> None:
        """`known` is the item as the caller last saw it. `superseded` is a change that `can_withdraw` allows."""
        pending = self._pending.setdefault((kind, key), _Pending(known, known))
        if superseded:
            pending.changes[-1] = change
            self._reapply(kind, key, pending)
        else:
            pending.changes.append(change)
            self._set_value(kind, key, pending, change(pending.value))
        self._begin_writing(kind, key, pending)

    def can_withdraw(self, kind: Kind, key: str, change: Change) -> bool:
        """Whether a change is the last that waits for an item, and is not being written."""
        pending = self._pending.get((kind, key))
        return bool(pending and len(pending.changes) > pending.in_flight and pending.changes[-1] is change)

    async def settled(self, kind: Kind, key: str) -> bool:
        """Wait for the write that is under way, and return whether the item is stored."""
        if (pending := self._pending.get((kind, key))) and pending.attempt:
            await pending.attempt
        return not self.is_pending(kind, key)

    def is_pending(self, kind: Kind, key: str) -> bool:
        return (kind, key) in self._pending

    def failures(self) -> dict[Kind, StorageError]:
        return {kind: pending.error for (kind, _key), pending in self._pending.items() if pending.error}

    def unsaved_bytes(self) -> int:
        return sum(len(pending.value.data) for pending in self._pending.values() if pending.value)

    def retry(self) -> None:
        for (kind, key), pending in tuple(self._pending.items()):
            self._begin_writing(kind, key, pending)

    def _begin_writing(self, kind: Kind, key: str, pending: _Pending) -> None:
        if not pending.attempt and pending.changes:
            pending.attempt = attempt = tasks.Future[None]()
            tasks.start(self._attempt(kind, key, pending, attempt))

    async def _attempt(self, kind: Kind, key: str, pending: _Pending, attempt: tasks.Future[None]) -> None:
        try:
            await self._write_changes(kind, key, pending)
            del self._pending[kind, key]
        except StorageError as error:
            pending.error = error.with_traceback(None)
        pending.attempt, pending.in_flight = None, 0
        attempt.set_result(None)
        if not pending.changes and not pending.value:  # A deletion may have made room.
            self.retry()

    async def _write_changes(self, kind: Kind, key: str, pending: _Pending) -> None:
        conflicts = 0
        while pending.changes:
            pending.in_flight, value = len(pending.changes), pending.value
            if await self._swap(kind, pending.stored, value):
                del pending.changes[: pending.in_flight]
                pending.stored, pending.in_flight, conflicts = value, 0, 0
                continue
            pending.in_flight, conflicts = 0, conflicts + 1
            if conflicts > _MAX_CONFLICTS:
                raise StorageError(_("Something else keeps changing what the game has stored."))
            pending.stored = await self.storage.get(kind, key)
            self._reapply(kind, key, pending)

    async def _swap(self, kind: Kind, expected: Item | None, value: Item | None) -> bool:
        if value is None:
            return expected is None or await self.storage.delete(kind, expected)
        if value is expected:
            return is_same(await self.storage.get(kind, value.key), expected)
        while True:
            try:
                was_written = await self.storage.put(kind, value, expected)
            except StorageFull:
                if kind == "document" or not await self._free_some_cache():  # A browser gives those their own space.
                    raise
            else:
                self.written_kinds.add(kind)
                return was_written

    async def _free_some_cache(self) -> bool:
        """The player's work comes before anything that the game can make again."""
        for kind in _EXPENDABLE:
            for listed in await self.storage.list(kind):
                if (item := await self.storage.get(kind, listed.key)) and await self.storage.delete(kind, item):
                    return True
        return False

    def _reapply(self, kind: Kind, key: str, pending: _Pending) -> None:
        value = pending.stored
        for change in pending.changes:
            value = change(value)
        self._set_value(kind, key, pending, value)

    def _set_value(self, kind: Kind, key: str, pending: _Pending, value: Item | None) -> None:
        pending.value = value
        for its_kind, observer in self._observers:
            if its_kind == kind:
                observer(key, value)
