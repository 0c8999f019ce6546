"""The page's ways to a room: through the site's server, or among peers."""

from __future__ import annotations

from contextlib import suppress
from typing import ClassVar

import page
from pyodide.ffi import JsProxy, create_proxy, to_js

from game import tasks
from game.app.platform import Platform, RoomListener
from game.platform.browser.election import PageElection
from game.platform.browser.promises import Rejection, settled
from game.store.storage import Item, StorageError
from game.translation import _

_HOSTED = "hosted"  # the document that has the code and the generation of the last room that this browser hosted


class PageTransport:
    def __init__(self, connection: JsProxy) -> None:
        self._connection = connection

    @property
    def closed(self) -> bool:
        return bool(self._connection.isClosed())

    def send(self, data: bytes, reliable: bool) -> None:
        self._connection.send(to_js(data), reliable)

    def receive(self) -> list[bytes]:
        return [message.to_bytes() for message in self._connection.take()]

    def close(self) -> None:
        self._connection.close()


class ServerLink:
    is_open, problem, failure = True, "", ""

    def connect(self, room: str) -> PageTransport:
        return PageTransport(page.connectToServer(room))

    def close(self) -> None:
        pass


class PeerLink:
    """Owns a PeerRoom of web/page/peers/peer-room.mjs."""

    _leaving: ClassVar[tasks.Future[object] | None] = None  # The others must see this page go before it comes again.

    def __init__(self, platform: Platform, code: str, is_new: bool, listener: RoomListener) -> None:
        self._platform, self._code, self._listener = platform, code, listener
        self._room: JsProxy | None = None
        self._problem = self.failure = ""
        self._is_closed = False
        tasks.start(self._open(is_new))

    @property
    def is_open(self) -> bool:
        return bool(self._room and self._room.isOpen)

    @property
    def problem(self) -> str:
        if self._room and self._room.isHost and not self._room.hasRelay and not self._problem:
            return _("No relay answers now, so nobody new can join. Check your connection.")
        return self._problem

    def connect(self, room: str) -> PageTransport:
        assert self._room
        return PageTransport(self._room.connect())

    def close(self) -> None:
        if self._room and not self._is_closed:
            PeerLink._leaving = settled(self._room.leave.bind(self._room))
        self._is_closed = True

    async def _open(self, is_new: bool) -> None:
        try:
            peers = await settled(page.loadPeers)
            if leaving := PeerLink._leaving:
                PeerLink._leaving = None
                await leaving
        except Rejection as error:
            self.failure = _("The room could not be opened: {cause}. Reload the page.").format(cause=error)
            return
        callbacks = {
            "createElection": lambda arrival: PageElection(arrival, self._listener.is_in_match, self._listener.say),
            "remember": lambda generation: tasks.start(self._remember_hosting(generation)),
            "onProblem": self._on_problem,
            "onNotice": self._listener.notify,
            "onFailure": self._on_failure,
        }
        facts = {"isNew": is_new, "lastGeneration": await self._last_generation(), "archive": page.archive}
        owner = facts | {name: create_proxy(callback) for name, callback in callbacks.items()}
        if not self._is_closed:
            self._room = peers.PeerRoom.new(self._code, to_js(owner, dict_converter=page.toObject))

    def _on_problem(self, text: str) -> None:
        self._problem = text

    def _on_failure(self, text: str) -> None:
        self.failure = text

    async def _remember_hosting(self, generation: int) -> None:
        """A tab remembers each room that it has hosted, and the browser the last one, for when that tab is closed."""
        storage = self._platform.storage
        self._platform.set_tab_value(f"{_HOSTED}.{self._code}", str(generation))
        with suppress(StorageError):
            item = Item(_HOSTED, f"{self._code} {generation}".encode())
            await storage.put("document", item, await storage.get("document", _HOSTED))

    async def _last_generation(self) -> int | None:
        text = self._platform.tab_value(f"{_HOSTED}.{self._code}")
        with suppress(StorageError):
            if not text and (last := await self._platform.storage.get("document", _HOSTED)):
                text = last.data.decode().removeprefix(f"{self._code} ")
        return int(text) if text.isdecimal() and len(text) < 7 else None
