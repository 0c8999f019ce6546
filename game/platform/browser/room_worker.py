"""Hosts a room in a web worker, whose timers run even in a hidden tab. web/page/peers/room-worker.mjs calls it."""

from typing import Any

import msgspec
from pyodide.ffi import JsBuffer, to_js

from game.errors import UserError
from game.net.election.messages import Handover
from game.net.room.peer_host import PeerHost


class _Link:
    def __init__(self, link: Any) -> None:  # noqa: ANN401  (a JavaScript object)
        self._send, self.close = link.send, link.close

    def send(self, data: bytes, reliable: bool) -> None:
        self._send(to_js(data), reliable)


class WorkerRoom:
    """The methods that the worker calls, with types that can cross into JavaScript. A Handover crosses as JSON."""

    def __init__(self, code: str, own_peer: str, handover: str) -> None:
        saved = msgspec.json.decode(handover, type=Handover)
        self._host = PeerHost(code, own_peer)
        try:
            if saved.checkpoint:
                self._host.restore(saved.checkpoint, saved.level or b"")
        except UserError as error:  # The last host sent nonsense, so the room goes on from an empty lobby.
            print(error)
            self._host = PeerHost(code, own_peer)
        self.tick, self.disconnect = self._host.room.tick, self._host.disconnect

    def connect(self, peer: str, link: object) -> None:
        self._host.connect(peer, _Link(link))

    def receive(self, peer: str, data: JsBuffer) -> None:
        self._host.receive(peer, data.to_bytes())

    def changed_handover(self) -> str | None:
        handover = self._host.changed_handover()
        return msgspec.json.encode(handover).decode() if handover else None
