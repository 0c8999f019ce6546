"""What the store needs of a platform: get, put, list and delete, for items of a few kinds."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from game.errors import UserError

# A picture or a cache can be made again. A platform lists its caches with the least useful first.
Kind = Literal["document", "arena", "bot", "model", "replay", "picture", "cache"]


class Item(Struct, frozen=True):
    key: str
    data: bytes = b""
    time: int = 0  # milliseconds since 1970
    name: str = ""  # for a list to show. A platform that shows no lists need not keep it.
    marked: bool = False  # An arena or a bot is marked if it is as a friend sent it, and a replay if it is starred.

    def without_data(self) -> "Item":
        return replace(self, data=b"")


class StorageError(UserError):
    """The platform could not read or write. The message is a sentence for the player."""


class StorageFull(StorageError):
    pass


class Storage(Protocol):
    """Calls about one kind finish in the order in which they were made. Any of them may raise StorageError.

    Several tabs or windows share the storage. So a write names the item that it expects to replace, and does nothing
    but return False if `is_same` would find another there. The check and the write are one atomic step.
    """

    async def get(self, kind: Kind, key: str) -> Item | None: ...

    async def put(self, kind: Kind, item: Item, expected: Item | None) -> bool: ...

    async def list(self, kind: Kind) -> Sequence[Item]:
        """The items come without their data."""

    async def delete(self, kind: Kind, expected: Item) -> bool: ...

    def model_key(self, time: int, name: str) -> str:
        """The key for a new model. The settings refer to it, so its form is part of what each platform stores."""


class PlayerFile(Protocol):
    """A file that the player has chosen or dropped."""

    @property
    def name(self) -> str: ...

    @property
    def size(self) -> int: ...

    async def read(self, start: int, length: int) -> bytes:
        """It may raise UserError."""


def is_same(first: Item | None, second: Item | None) -> bool:
    if first is None or second is None:
        return first is second
    return first.data == second.data and first.marked == second.marked


class MemoryStorage:
    """Keeps items for as long as the process lasts, for a game that should leave nothing behind."""

    def __init__(self) -> None:
        self.items: dict[tuple[Kind, str], Item] = {}

    async def get(self, kind: Kind, key: str) -> Item | None:
        return self.items.get((kind, key))

    async def put(self, kind: Kind, item: Item, expected: Item | None) -> bool:
        if not is_same(self.items.get((kind, item.key)), expected):
            return False
        self.items[kind, item.key] = item
        return True

    async def list(self, kind: Kind) -> Sequence[Item]:
        return [item.without_data() for (its_kind, _key), item in self.items.items() if its_kind == kind]

    async def delete(self, kind: Kind, expected: Item) -> bool:
        if not is_same(self.items.get((kind, expected.key)), expected):
            return False
        del self.items[kind, expected.key]
        return True

    def model_key(self, time: int, name: str) -> str:
        return f"{time}.{name}"
