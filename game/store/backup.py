"""One file for all that a player keeps: a zip of the game's ordinary files, with an index.

docs/storage.md has the format. Any zip of levels reads as a backup that has no index.
"""

import io
import re
import time
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content import level as level_format
from game.content.level_reader import parse_level
from game.errors import UserError
from game.replay import replay_file
from game.store import bots
from game.store.arenas import split_name
from game.store.documents import MAX_BYTES as MAX_DOCUMENT_BYTES
from game.store.documents import Json, parse_document, read_leniently
from game.store.settings import ROLES, Settings
from game.store.storage import Item, Kind, StorageError
from game.store.store import Store
from game.store.zip_reader import Archive
from game.translation import _

FORMAT, INDEX, FILE_NAME = 1, "backup.json", "dodgeball-backup.zip"
MAX_MODEL_BYTES = 32 << 20
_MAX_INDEX_BYTES = 8 << 20
_MAX_TOTAL_BYTES = 16 << 30  # unpacked
_MAX_UNSAVED_BYTES = 64 << 20  # If the storage takes nothing, loading stops with this much in memory.
_EARLIEST = 315_705_600  # in seconds. A zip's dates begin in 1980.
_FRIENDS = "from friends/"

_BackedUp = Literal["arena", "bot", "model", "replay"]
_SUFFIXES: dict[_BackedUp, str] = {"arena": ".toml", "bot": ".py", "model": ".model", "replay": ".replay"}
_LIMITS = {
    "arena": level_format.MAX_BYTES,
    "bot": bots.MAX_BYTES,
    "model": MAX_MODEL_BYTES,
    "replay": replay_file.MAX_BYTES,
}


class _Entry(Struct):
    kind: str  # One that this release does not know is reported, and the rest still load.
    file: str
    key: str = ""  # by which the backup's settings refer to a model
    name: str = ""
    time: Annotated[int, Meta(ge=0, lt=2**50)] = 0
    marked: bool = False


class _Index(Struct):
    format: int
    items: list[_Entry] = []


class _Sink(io.RawIOBase):
    """Passes on what `zipfile` writes, so that the zip is never whole in Python's memory."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._write(bytes(data))
        return len(data)


async def write_backup(store: Store, write: Callable[[bytes], object]) -> list[str]:
    """Work that could not be saved is included, even an unstarred replay. Return what could not be read."""
    index, problems = _Index(FORMAT, []), []
    with zipfile.ZipFile(_Sink(write), "w") as archive:

        def add(name: str, data: bytes, milliseconds: int) -> None:
            seconds = min(max(milliseconds // 1000, _EARLIEST), store.clock() // 1000 + _EARLIEST)
            archive.writestr(zipfile.ZipInfo(name, time.localtime(seconds)[:6]), data, zipfile.ZIP_DEFLATED, 3)

        await store.refresh_documents()
        for document in (store.settings, store.progress):
            add(f"{document.schema.key}.json", document.to_file(), store.clock())
        for kind, suffix in _SUFFIXES.items():
            await (collection := store.collection(kind)).refresh()
            if collection.read_error:
                problems.append(str(collection.read_error))
            for number, listed in enumerate(collection.newest_first(), 1):
                if kind == "replay" and not listed.marked and not store.queue.is_pending(kind, listed.key):
                    continue
                try:
                    item = await store.queue.get(kind, listed.key)
                except StorageError as error:
                    problems.append(f"{listed.name or listed.key}: {error}")
                    continue
                if item:
                    name = _name_of(kind, item)
                    stem = re.sub(r"\W+", "-", f"{number} {name.lower():.60}").strip("-")
                    add(path := f"{kind}s/{stem}{suffix}", item.data, item.time)
                    index.items.append(_Entry(kind, path, item.key, name, item.time, item.marked))
        add(INDEX, msgspec.json.format(msgspec.json.encode(index), indent=1), store.clock())
    return problems


def _name_of(kind: Kind, item: Item) -> str:
    """The window keeps no name beside a file, so there it is read from the file itself."""
    try:
        if kind == "arena":
            return item.name or split_name(item.data)[0]
        if kind == "replay":
            return item.name or replay_file.unpack(item.data).title
    except UserError:  # A damaged file is backed up as it is.
        pass
    return item.name


def is_backup(archive: Archive) -> bool:
    return _folder_of_index(archive) is not None


def _folder_of_index(archive: Archive) -> str | None:
    """Safari unpacks a download, and packing it again puts everything in a folder."""
    paths = [name for name in archive.members if name.rpartition("/")[2] == INDEX]
    return min(paths, key=len).removesuffix(INDEX) if paths else None


def levels_in(archive: Archive) -> list[str]:
    return [name for name in archive.members if name.lower().endswith(".toml") and "/._" not in f"/{name}"]


@dataclass
class Restored:
    added: int = 0
    already_here: int = 0
    problems: list[str] = field(default_factory=list)  # one for each file that could not be read
    has_documents: bool = False


async def restore_backup(store: Store, archive: Archive) -> Restored:
    """Add what the store lacks, keep the better of each figure of progress, and take the backup's settings."""
    if sum(member.file_size for member in archive.members.values()) > _MAX_TOTAL_BYTES:
        raise UserError(_("it would unpack to over {size} GB").format(size=_MAX_TOTAL_BYTES >> 30))
    folder, restored = _folder_of_index(archive), Restored()
    entries = _entries_of_levels(archive) if folder is None else await _read_index(archive, folder)
    restorer = _ItemRestorer(store, archive, restored)
    for entry in entries:
        if store.queue.unsaved_bytes() > _MAX_UNSAVED_BYTES:
            raise UserError(_("the storage has no room for the rest of it. Make some, and open it again"))
        try:
            await restorer.restore(entry, is_indexed=folder is not None)
        except UserError as error:
            restored.problems.append(f"{entry.file:.80}: {error}")
    if folder is not None:
        await _restore_documents(store, archive, folder, restorer.model_keys, restored)
    return restored


async def _read_index(archive: Archive, folder: str) -> list[_Entry]:
    try:
        document = msgspec.json.decode(await archive.read(folder + INDEX, _MAX_INDEX_BYTES), type=Json)
        if document.get("format") != FORMAT:
            raise UserError(_("it is a backup from a newer version of the game: update the game"))
        entries = msgspec.convert(document, _Index).items
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise UserError(_("the backup's index is damaged. Unpack the zip, and open its files one by one")) from None
    return list({entry.file: replace(entry, file=folder + entry.file) for entry in entries}.values())


def _entries_of_levels(archive: Archive) -> list[_Entry]:
    def milliseconds(name: str) -> int:
        try:
            return max(round(1000 * time.mktime((*archive.members[name].date_time, 0, 0, -1))), 0)
        except (OverflowError, ValueError):
            return 0

    return [_Entry("arena", name, time=milliseconds(name), marked=_FRIENDS in name) for name in levels_in(archive)]


class _ItemRestorer:
    def __init__(self, store: Store, archive: Archive, restored: Restored) -> None:
        self._store, self._archive, self._restored = store, archive, restored
        self._digests: dict[Kind, dict[bytes, str]] = {}
        self.model_keys: dict[str, str] = {}  # from the backup's keys to the store's

    async def restore(self, entry: _Entry, is_indexed: bool) -> None:
        kind = next((each for each in _SUFFIXES if each == entry.kind), None)
        if not kind:
            raise UserError(_("it is from a newer version of the game"))
        if entry.file not in self._archive.members:
            raise UserError(_("it is missing from the zip"))
        data, collection = await self._archive.read(entry.file, _LIMITS[kind]), self._store.collection(kind)
        name = entry.name[: level_format.MAX_NAME] if is_indexed else parse_level(data).name
        if kind == "arena":
            split_name(data := data.decode("utf-8-sig", "replace").encode())  # It refuses what is no level at all.
        digests, digest = await self._digests_of(kind), sha256(data).digest()
        if key := digests.get(digest):
            self._restored.already_here += 1
            if kind == "replay":
                await self._store.replays.star(key, True)
        else:
            digests[digest] = key = collection.new_key(name)
            collection.add(Item(key, data, entry.time, name, entry.marked or kind == "replay"))
            self._restored.added += 1
            await self._store.queue.settled(kind, key)
        if kind == "model":
            self.model_keys[entry.key] = key

    async def _digests_of(self, kind: Kind) -> dict[bytes, str]:
        if kind not in self._digests:
            self._digests[kind] = await self._store.collection(kind).keys_by_digest()
        return self._digests[kind]


async def _restore_documents(
    store: Store, archive: Archive, folder: str, model_keys: dict[str, str], restored: Restored
) -> None:
    for document in (store.progress, store.settings):
        if (name := f"{folder}{document.schema.key}.json") not in archive.members:
            continue
        try:
            parsed = parse_document(await archive.read(name, MAX_DOCUMENT_BYTES), document.schema.format)
        except UserError as error:
            restored.problems.append(f"{name:.80}: {error}")
            continue
        restored.has_documents = True
        if document is store.progress:
            add_progress(store, parsed)
        else:
            take_settings(store, parsed, model_keys)


def add_progress(store: Store, document: Json) -> None:
    loaded = read_leniently(document, store.progress.schema)[0]
    store.progress.change(lambda progress: progress.merged_with(loaded), document)


def take_settings(store: Store, document: Json, model_keys: dict[str, str]) -> None:
    """A role whose model did not come along keeps the one that it has."""
    loaded = read_leniently(document, store.settings.schema)[0]
    worn = {role: getattr(loaded.models, role) for role in ROLES}
    roles = {role: model_keys.get(key, "") for role, key in worn.items() if key in model_keys or not key}

    def taken(settings: Settings) -> Settings:
        return replace(loaded, models=replace(settings.models, **roles))

    store.settings.change(taken, document)
