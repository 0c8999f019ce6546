"""The last ten replays, and the starred ones."""

from hashlib import sha256

from msgspec.structs import replace

from game import tasks
from game.store.collection import Clock, Collection
from game.store.storage import Item, StorageError
from game.store.write_queue import WriteQueue

KEPT = 10  # besides the starred ones
_PART_MARK = "+"  # In a key, it parts the time at which a match began from the length that was saved.


class Replays(Collection):
    def __init__(self, queue: WriteQueue, clock: Clock) -> None:
        super().__init__("replay", queue, clock)
        self._last_start = 0

    def new_start(self) -> int:
        """The time that identifies a match which begins now."""
        self._last_start = max(self._clock(), self._last_start + 1)
        return self._last_start

    def new_key(self, name: str) -> str:
        return f"{self.new_start()}{_PART_MARK}0"

    def save(self, start: int, length: int, title: str, data: bytes) -> str:
        """Store a match as far as it has gone, in place of any shorter part of it. Return its key.

        Each part has a key of its own, so that a page which is closing can store it with a single call.
        """
        self.add(Item(key := f"{start}{_PART_MARK}{length:06}", data, start, title))
        tasks.start(self._prune_after(key))
        return key

    async def star(self, key: str, is_starred: bool) -> None:
        await self.update(key, lambda stored: replace(stored, marked=is_starred))

    async def keep_starred(self, title: str, data: bytes) -> None:
        """Star a replay, after storing it if it came from a file or a link."""
        if key := (await self.keys_by_digest()).get(sha256(data).digest()):
            await self.star(key, True)
        else:
            self.add(Item(self.new_key(title), data, self._last_start, title, marked=True))

    def newest_first(self) -> list[Item]:
        """A part of a match is left out if there is a longer one, unless it is starred."""
        items = super().newest_first()
        superseded = _superseded(items)
        return [item for item in items if item not in superseded]

    async def _prune_after(self, key: str) -> None:
        """What is stored gives way only to what is stored. What could not be stored has ten places of its own."""
        await self._queue.settled("replay", key)
        await self.refresh()
        items = super().newest_first()
        unsaved = [item for item in items if self._queue.is_pending("replay", item.key)]
        for group in (unsaved, [item for item in items if item not in unsaved]):
            superseded = _superseded(group)
            for item in superseded + [each for each in group if not each.marked and each not in superseded][KEPT:]:
                try:
                    await self._change(item.key, lambda stored: stored if stored and stored.marked else None)
                except StorageError:  # The next match tries again.
                    return


def _superseded(newest_first: list[Item]) -> list[Item]:
    seen, superseded = set[str](), []
    for item in newest_first:
        match = item.key.partition(_PART_MARK)[0]
        if match in seen and not item.marked:
            superseded.append(item)
        seen.add(match)
    return superseded
