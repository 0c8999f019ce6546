"""What waits to be sent to one client: at most one message of each kind, so a slow reader holds nothing up."""

import asyncio
from contextlib import suppress

from aiohttp import web

from game.net.messages import Bye, Reply, encode
from game.server import metrics

_PARTING = 3  # seconds that a client has to take its Bye


class Outbox:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket, self._ready = socket, asyncio.Event()
        self.waiting: dict[type, Reply] = {}
        self.ended = False
        self._deadline = asyncio.timeout(None)

    def post(self, message: Reply) -> None:
        if self.ended:
            return
        self.waiting.pop(type(message), None)  # the newer one goes to the back
        self.waiting[type(message)] = message
        self._ready.set()
        if isinstance(message, Bye):
            self.end()

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self._ready.set()
            with suppress(RuntimeError):  # delivery has not begun, or is over
                self._deadline.reschedule(asyncio.get_running_loop().time() + _PARTING)

    async def deliver(self) -> None:
        """Until it has ended and all has gone, or the connection has."""
        with suppress(ConnectionError, TimeoutError):
            async with self._deadline:
                while self.waiting or not self.ended:
                    await self._ready.wait()
                    self._ready.clear()
                    while self.waiting:
                        data = encode(self.waiting.pop(next(iter(self.waiting))))
                        metrics.SENT.inc(len(data))
                        await self._socket.send_bytes(data)
                await self._socket.close()
