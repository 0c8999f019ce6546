"""A client's outgoing queue. It keeps only the newest message of each kind, so a slow reader blocks nothing."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress

from game.net.messages import Disconnect, Reply, encode, kind_of
from game.server import metrics
from game.server.client_socket import CLOSE_TIMEOUT, ClientSocket


class SendQueue:
    def __init__(self, client: ClientSocket) -> None:
        self._socket, self._ready = client, asyncio.Event()
        self.pending: dict[bytes, bytes] = {}
        self.ended = False
        self._deadline = asyncio.timeout(None)

    def post(self, message: Reply) -> None:
        self.forward(encode(message))
        if isinstance(message, Disconnect):
            self.end()

    def forward(self, data: bytes) -> None:
        if not self.ended and (self.pending or not self._socket.send_now(data)):
            self.pending.pop(kind := kind_of(data), None)  # The newer message goes to the back of the queue.
            self.pending[kind] = data
            self._ready.set()

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self._ready.set()
            with suppress(RuntimeError):  # Delivery has not begun, or is over.
                self._deadline.reschedule(asyncio.get_running_loop().time() + CLOSE_TIMEOUT)

    async def deliver(self, *readers: Coroutine[None, None, None]) -> None:
        """Send messages until the queue has ended and is empty, or the connection is lost, and then close the socket.

        The `readers` run meanwhile, and are stopped first: aiohttp skips the closing handshake while a task is reading.
        The client's next command would then draw a TCP reset, which discards a Disconnect that it has yet to read.
        """
        with suppress(TimeoutError):
            async with self._deadline:
                async with asyncio.TaskGroup() as group:
                    reading = [group.create_task(reader) for reader in readers]
                    await self._send_until_ended()
                    for task in reading:
                        task.cancel()
                await self._socket.close()

    async def _send_until_ended(self) -> None:
        with suppress(ConnectionError):
            while self.pending or not self.ended:
                await self._ready.wait()
                self._ready.clear()
                while self.pending:
                    data = self.pending.pop(next(iter(self.pending)))
                    metrics.SENT.inc(len(data))
                    await self._socket.send_bytes(data)
