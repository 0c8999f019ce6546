"""The player's arenas, and the autosave of the one that is being edited."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from weakref import WeakSet

from msgspec.structs import replace

from game.content.level import FORMAT, MAX_BYTES, MAX_NAME, Level
from game.content.level_reader import parse_level
from game.content.level_writer import to_toml
from game.errors import UserError
from game.store.collection import Clock, Collection
from game.store.storage import Item
from game.store.write_queue import WriteQueue
from game.translation import _

# How the editor begins a file. Parsing a large level takes seconds, and its name can be changed without that.
_HEADER = re.compile(rb'format = \d+\n(?:name = ("(?:[^"\\\n]|\\["\\bfnrt]|\\u[0-9a-fA-F]{4})*")\n|(?=\n|\Z|setting))')
_JOINERS = "\u200c\u200d"


def split_name(data: bytes) -> tuple[str, bytes]:
    """Return a level's name, and all that follows it when the editor writes the level."""
    if not (header := _HEADER.match(data)):
        return split_name(to_toml(parse_level(data)).encode())
    return json.loads((header[1] or b'""').decode(errors="replace"), strict=False), data[header.end() :]


def name_in_header(start: bytes) -> str | None:
    """The name at the start of a file, if that is as the editor writes it."""
    return split_name(header[0])[0] if (header := _HEADER.match(start)) else None


def _joined(name: str, body: bytes) -> bytes:
    return to_toml(Level(FORMAT, name)).encode() + body


def clean_name(typed: str) -> str:
    """Joiners stay, since emoji and several scripts need them."""
    return "".join(char for char in typed if char.isprintable() or char in _JOINERS).strip(f" {_JOINERS}")[:MAX_NAME]


@dataclass(eq=False)
class Draft:
    """An arena that is open in the editor. Its key changes if it has to be kept apart from another version."""

    key: str
    name: str  # The gallery or another tab may change this, and the editor then follows.
    body: bytes
    known: Item | None = None  # as last seen in the store
    last_edit: "_Edit | None" = None
    is_deleted: bool = False  # in this tab


@dataclass(eq=False)
class _Edit:
    """A change that takes an arena from one body to another, unless something else has changed that body."""

    arenas: "Arenas"
    draft: Draft
    key: str
    before: bytes
    after: bytes
    name: str
    is_rename: bool
    time: int

    def __call__(self, stored: Item | None) -> Item | None:
        if self.draft.key != self.key:
            return stored
        name = self.name
        if stored:
            stored_name, body = _split_even_if_damaged(stored)
            if stored.marked or body not in (self.before, self.after):
                self.arenas.keep_apart(self.draft)
                return stored
            name = self.name if self.is_rename else stored_name
        return Item(self.key, _joined(name, self.after), max(self.time, stored.time + 1 if stored else 0), name)


def _split_even_if_damaged(item: Item) -> tuple[str, bytes]:
    try:
        return split_name(item.data)
    except UserError:
        return item.name, item.data


class Arenas(Collection):
    def __init__(self, queue: WriteQueue, clock: Clock) -> None:
        super().__init__("arena", queue, clock)
        self._drafts = WeakSet[Draft]()  # those that are open

    def titles(self) -> dict[str, str]:
        """A title for each key that no other arena has. The oldest keeps its name."""
        counts, titles = Counter[str](), {}
        for item in reversed(self.newest_first()):
            name = item.name or _("No name")
            counts[name] += 1
            titles[item.key] = name if counts[name] == 1 else f"{name} ({counts[name]})"
        return titles

    def new_draft(self, level: Level) -> Draft:
        """Begin an arena that is stored only once it is changed."""
        self._drafts.add(draft := Draft(self.new_key(level.name), *split_name(to_toml(level).encode())))
        return draft

    async def level(self, key: str) -> Level:
        return parse_level((await self.read(key)).data)

    async def open(self, key: str, level: Level | None = None) -> tuple[Level, Draft]:
        """`level` is what `keep` has just been given, if it was, and need not be parsed again."""
        item = await self.read(key)
        level = level if level and item.data == to_toml(level).encode() else parse_level(item.data)
        self._drafts.add(draft := Draft(key, *split_name(item.data), item))
        return level, draft

    async def keep(self, level: Level, from_friend: bool) -> str:
        """Store a level from a file or a link, unless it is here already. Return its key."""
        if len(data := to_toml(level).encode()) > MAX_BYTES:
            raise UserError(
                _("The editor would save this level as over {size} MB, which it could not open again.").format(
                    size=MAX_BYTES >> 20
                )
            )
        try:
            key = (await self.keys_by_digest()).get(sha256(data).digest())
        except UserError:  # The storage cannot be read, and the write will say so.
            key = None
        if not key:
            self.add(Item(key := self.new_key(level.name), data, self._clock(), level.name, from_friend))
        elif not from_friend:
            await self.update(key, lambda stored: replace(stored, time=self._clock(), marked=False))
        return key

    def save(self, draft: Draft, level: Level) -> None:
        name, body = split_name(to_toml(level).encode())
        if (name, body) == (draft.name, draft.body):
            return
        edit = _Edit(self, draft, draft.key, draft.body, body, name, name != draft.name, self._clock())
        superseded = draft.last_edit
        if superseded and self._queue.can_withdraw("arena", draft.key, superseded):  # so that few are held in memory
            edit.before, edit.is_rename = superseded.before, edit.is_rename or superseded.is_rename
        else:
            superseded = None
        draft.name, draft.body, draft.last_edit, draft.is_deleted = name, body, edit, False
        self._queue.change("arena", draft.key, draft.known, edit, superseded)

    def keep_apart(self, draft: Draft) -> None:
        """Go on under a new key, and leave a friend's version or another tab's as it is."""
        draft.key, draft.last_edit = self.new_key(draft.name), None
        self.add(Item(draft.key, _joined(draft.name, draft.body), self._clock(), draft.name))

    async def rename(self, key: str, typed: str) -> None:
        def renamed(stored: Item) -> Item:
            return replace(stored, name=name, data=_joined(name, _split_even_if_damaged(stored)[1]))

        if name := clean_name(typed):
            split_name((await self.read(key)).data)  # A damaged arena is refused, with the cause.
            await self.update(key, renamed)

    async def copy(self, key: str) -> None:
        name, body = split_name((await self.read(key)).data)
        name = _("{name} copy").format(name=self.titles().get(key, name))[:MAX_NAME]
        self.add(Item(self.new_key(name), _joined(name, body), self._clock(), name))

    async def delete(self, key: str) -> None:
        await super().delete(key)
        for draft in self._drafts_of(key):
            draft.is_deleted = True

    def _drafts_of(self, key: str) -> list[Draft]:
        return [draft for draft in self._drafts if draft.key == key]

    def _on_change(self, key: str, item: Item | None) -> None:
        super()._on_change(key, item)
        for draft in self._drafts_of(key):
            draft.known = item
            if item:
                draft.name, draft.is_deleted = _split_even_if_damaged(item)[0], False
