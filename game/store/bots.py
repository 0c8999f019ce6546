"""The bots that a player has written or been sent. Each is its source, whose first line may name it."""

from dataclasses import dataclass
from hashlib import sha256

from game.errors import UserError
from game.store.arenas import clean_name
from game.store.collection import Clock, Collection
from game.store.storage import Item
from game.store.write_queue import Change, WriteQueue

MAX_BYTES = 512 * 1024
_MAX_NAME = 30


def name_of(source: str) -> str:
    """The comment on its first line, if there is one."""
    first = source[:200].partition("\n")[0]
    return clean_name(first[1:])[:_MAX_NAME] if first.startswith("#") and not first.startswith("#!") else ""


@dataclass(eq=False)
class BotDraft:
    """A bot that is open. Its key changes if it has to be kept apart from another version."""

    key: str
    source: str  # as last saved
    known: Item | None = None
    last_edit: tuple[Change, bytes] | None = None  # with the data that it expects to replace


class Bots(Collection):
    def __init__(self, queue: WriteQueue, clock: Clock) -> None:
        super().__init__("bot", queue, clock)

    async def open(self, key: str) -> BotDraft:
        item = await self.read(key)
        return BotDraft(key, item.data.decode(errors="replace"), item)

    async def keep(self, source: str, from_friend: bool) -> BotDraft:
        """Store a bot from a file or a link, unless it is here already."""
        try:
            key = (await self.keys_by_digest()).get(sha256(source.encode()).digest())
        except UserError:  # The storage cannot be read, and the write will say so.
            key = None
        if key:
            return await self.open(key)
        self.add(item := self._item(self.new_key(""), source, from_friend))
        return BotDraft(item.key, source, item)

    def save(self, draft: BotDraft, source: str) -> None:
        """A friend's version, or one that another tab has changed, stays as it is, and this goes on beside it."""
        if source == draft.source:
            return
        key, before, edited, superseded = draft.key, draft.source.encode(), self._item(draft.key, source), None
        if draft.last_edit and self._queue.can_withdraw("bot", key, draft.last_edit[0]):
            superseded, before = draft.last_edit

        def edit(stored: Item | None) -> Item | None:
            if draft.key != key:
                return stored
            if stored and (stored.marked or stored.data not in (before, edited.data)):
                draft.key, draft.last_edit = self.new_key(""), None
                draft.known = self._item(draft.key, draft.source)
                self.add(draft.known)
                return stored
            draft.known = edited
            return edited

        draft.source, draft.last_edit = source, (edit, before)
        self._queue.change("bot", key, draft.known, edit, superseded)

    def _item(self, key: str, source: str, from_friend: bool = False) -> Item:
        return Item(key, source.encode(), self._clock(), name_of(source), from_friend)
