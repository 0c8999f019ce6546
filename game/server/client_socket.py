"""The server's end of a player's WebSocket."""

import asyncio
import socket
from contextlib import suppress
from struct import Struct

from aiohttp import web

from game.net.messages import MAX_BYTES
from game.server import metrics

HEARTBEAT = 10.0  # seconds
CLOSE_TIMEOUT = 3.0  # seconds that a client has to read its Disconnect
_SEND_BUFFER = 16 * 1024  # bytes: about a second of snapshots
# The header of a whole binary message whose length needs 16 bits, from RFC 6455, section 5.2. Snapshots are like that.
_HEADER, _FINAL_BINARY, _LENGTH_FOLLOWS = Struct("!BBH"), 0x82, 126


class ClientSocket(web.WebSocketResponse):
    _transport: asyncio.Transport | None = None

    @classmethod
    async def accept(cls, request: web.Request) -> "ClientSocket":
        """Its buffers are small, so that sending blocks as soon as the reader falls behind."""
        self = cls(timeout=CLOSE_TIMEOUT, heartbeat=HEARTBEAT, compress=False, max_msg_size=MAX_BYTES, writer_limit=0)
        await self.prepare(request)
        if transport := request.transport:
            self._transport = transport
            transport.set_write_buffer_limits(0)
            with suppress(OSError):  # The socket may have closed already.
                transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        return self

    def send_now(self, data: bytes) -> bool:
        """Send a snapshot-sized message if the reader is keeping up, and return whether it went.

        aiohttp sends only from a coroutine, and to wake one costs several times as much as the sending.
        """
        transport = self._transport
        if not transport or self.closed or transport.is_closing() or transport.get_write_buffer_size():
            return False
        if not _LENGTH_FOLLOWS <= len(data) < 2**16:
            return False
        transport.write(_HEADER.pack(_FINAL_BINARY, _LENGTH_FOLLOWS, len(data)) + data)
        metrics.SENT.inc(len(data))
        return True
