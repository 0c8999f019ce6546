"""The store's Storage in the browser. web/page/platform/storage.mjs keeps the bytes."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
import page
from msgspec.structs import asdict, replace
from pyodide.ffi import JsProxy, to_js

from game.platform.browser.promises import Rejection, settled
from game.store.storage import Item, Kind, StorageError, StorageFull
from game.translation import _

_MODEL_KEY = re.compile(r"model\.(\d{1,15})\.(.*)", re.DOTALL)


class BrowserStorage:
    async def get(self, kind: Kind, key: str) -> Item | None:
        if not (found := await _result_of(page.storage.get, kind, key)):
            return None
        fields = {name: getattr(found, name) for name in ("time", "name", "marked") if hasattr(found, name)}
        return _described(kind, Item(key, found.data.to_bytes(), **fields))

    async def list(self, kind: Kind) -> Sequence[Item]:
        listed = msgspec.json.decode(await _result_of(page.storage.list, kind), type=tuple[Item, ...])
        return [_described(kind, item) for item in listed]

    async def put(self, kind: Kind, item: Item, expected: Item | None) -> bool:
        return bool(await _result_of(page.storage.swap, kind, item.key, _to_js(item), _to_js(expected)))

    async def delete(self, kind: Kind, expected: Item) -> bool:
        return bool(await _result_of(page.storage.swap, kind, expected.key, None, _to_js(expected)))

    def model_key(self, time: int, name: str) -> str:
        return f"model.{time}.{name:.80}"


def _described(kind: Kind, item: Item) -> Item:
    """A model's key has its time and its name, so that the models can be listed without being read."""
    if kind == "model" and (parts := _MODEL_KEY.fullmatch(item.key)):
        return replace(item, time=int(parts[1]), name=parts[2])
    return item


def _to_js(item: Item | None) -> JsProxy | None:
    return to_js(asdict(item), dict_converter=page.toObject) if item else None


async def _result_of(function: JsProxy, *arguments: object) -> Any:  # noqa: ANN401
    try:
        return await settled(function, *arguments)
    except Rejection as error:
        if error.name == "QuotaExceededError":
            raise StorageFull(_("The browser's storage is full.")) from None
        raise StorageError(_("The browser's storage is blocked.")) from None
