"""The settings and the progress: JSON objects that are read key by key, and changed key by key.

Another release may have written one. So a key that this release does not know, or a value that it cannot use, is passed
over when it reads, and left as it is when it writes.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from game.errors import UserError
from game.store.storage import Item, StorageError
from game.store.write_queue import WriteQueue
from game.translation import _

MAX_BYTES = 64 * 1024
_MAX_DEPTH = 3  # of the objects in which a single bad value is looked for

Json = dict[str, Any]
T = TypeVar("T", bound=msgspec.Struct)


class Schema(NamedTuple, Generic[T]):
    key: str  # in the storage
    struct: type[T]
    format: int
    upgrade: Callable[[Json], Json]  # fills in what an earlier release did not store


def parse_document(data: bytes, version: int) -> Json:
    if len(data) > MAX_BYTES:
        raise UserError(_("it is over {size} kB, which is the most that it may be").format(size=MAX_BYTES >> 10))
    try:
        document = msgspec.json.decode(data.decode("utf-8-sig"), type=Json)
    except (UnicodeDecodeError, msgspec.DecodeError, RecursionError):
        raise UserError(_("it is damaged, or is not one of this game's files")) from None
    if (found := document.get("format")) != version:
        message = _("its `format` is {found}, and this game reads format {version}")
        raise UserError(message.format(found=f"{found!r:.20}", version=version))
    return document


def read_leniently(document: Json, schema: Schema[T]) -> tuple[T, list[str]]:
    """Return the value that a document holds, and the paths of the known keys whose values had to be passed over."""
    passed_over: list[str] = []

    def is_valid(candidate: Json) -> bool:
        try:
            msgspec.convert(candidate, schema.struct)
        except msgspec.ValidationError:
            return False
        return True

    def usable_part(table: Json, path: tuple[str, ...]) -> Json:
        kept = {}
        for key, value in table.items():
            if is_valid(_nested((*path, key), value)):
                kept[key] = value
            elif isinstance(value, dict) and len(path) < _MAX_DEPTH and is_valid(_nested((*path, key), {})):
                kept[key] = usable_part(value, (*path, key))
            elif _is_known((*path, key), msgspec.to_builtins(schema.struct())):
                passed_over.append(".".join((*path, key)))
        return kept

    usable = document if is_valid(document) else usable_part(document, ())
    return msgspec.convert(schema.upgrade(usable), schema.struct), passed_over


def _is_known(path: tuple[str, ...], defaults: object) -> bool:
    """A table that is empty by default takes any key."""
    if not path or not defaults or not isinstance(defaults, dict):
        return True
    return path[0] in defaults and _is_known(path[1:], defaults[path[0]])


def _nested(path: tuple[str, ...], value: object) -> Json:
    return {path[0]: _nested(path[1:], value) if path[1:] else value}


def _patched(document: Json, before: Json, after: Json) -> Json:
    """The document, with just the differences between `before` and `after` written into it."""
    patched = {key: value for key, value in document.items() if key in after or key not in before}
    for key, value in after.items():
        if key in before and before[key] == value:
            continue
        if isinstance(value, dict):
            inner = document.get(key)
            patched[key] = _patched(inner if isinstance(inner, dict) else {}, before.get(key, {}), value)
        else:
            patched[key] = value
    return patched


def _filled_in(document: Json, extra: Json) -> Json:
    """The document, with the keys of `extra` that it lacks."""
    shared = {
        key: _filled_in(value, extra[key])
        for key, value in document.items()
        if isinstance(value, dict) and isinstance(extra.get(key), dict)
    }
    return extra | document | shared


def _without(document: Json, known: Json) -> Json:
    return {key: value for key, value in document.items() if key not in known}


def _encoded(document: Json) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


class Document(Generic[T]):
    def __init__(self, queue: WriteQueue, schema: Schema[T]) -> None:
        self._queue, self.schema = queue, schema
        self._item: Item | None = None
        self.value, self.passed_over = read_leniently({}, schema)
        self.defaults = self.value
        self.damage = ""  # why nothing could be read, if that is so
        queue.observe("document", self._on_change)

    async def refresh(self) -> None:
        """Read what is stored now, which another tab may have changed."""
        try:
            self._on_change(self.schema.key, await self._queue.get("document", self.schema.key))
        except StorageError as error:
            self.damage = str(error)

    def change(self, change: Callable[[T], T], extra: Json | None = None) -> None:
        """`change` may be called again later, on a value from another tab. Unknown keys of `extra` are added."""

        def apply(stored: Item | None) -> Item | None:
            document, damage = self._parsed(stored)
            before = read_leniently(document, self.schema)[0]
            known = msgspec.to_builtins(before)
            after = _without(extra or {}, known) | _patched(document, known, msgspec.to_builtins(change(before)))
            if stored and after == document:
                return stored
            if stored and damage:
                self._put_aside(stored.data, 1)
            return Item(self.schema.key, _encoded(after))

        self._queue.change("document", self.schema.key, self._item, apply)

    def undoing(self, before: T) -> Callable[[], None]:
        """Return a function that puts back what has changed since the value was `before`, and nothing else."""
        now, then = msgspec.to_builtins(self.value), msgspec.to_builtins(before)

        def undo(value: T) -> T:
            return msgspec.convert(_patched(msgspec.to_builtins(value), now, then), self.schema.struct)

        return lambda: self.change(undo)

    def to_file(self) -> bytes:
        """Every key, with its default if none is stored, and all that this release does not know."""
        return _encoded(_filled_in(self._parsed(self._item)[0], msgspec.to_builtins(self.value)))

    def _parsed(self, item: Item | None) -> tuple[Json, str]:
        empty = {"format": self.schema.format}
        try:
            return (parse_document(item.data, self.schema.format) if item else empty), ""
        except UserError as error:
            return empty, str(error)

    def _on_change(self, key: str, item: Item | None) -> None:
        if key == self.schema.key and item != self._item:
            self._item = item
            document, self.damage = self._parsed(item)
            self.value, self.passed_over = read_leniently(document, self.schema)

    def _put_aside(self, data: bytes, number: int) -> None:
        """Keep what could not be read, under the first name that is free."""
        key = f"{self.schema.key}.damaged" if number == 1 else f"{self.schema.key}.damaged-{number}"

        def keep(stored: Item | None) -> Item:
            if stored and stored.data != data:
                self._put_aside(data, number + 1)
            return stored or Item(key, data)

        self._queue.change("document", key, None, keep)
