"""The desktop's WebSocket transport, which runs on a background thread."""

import asyncio
import ssl
from collections import deque
from contextlib import suppress
from threading import Thread

import truststore
from aiohttp import ClientError, ClientSession, ClientTimeout, ClientWebSocketResponse, WSMsgType


class ServerLink:
    is_open, problem, failure = True, "", ""

    def __init__(self, server: str) -> None:
        self._server = server

    def connect(self, room: str) -> "WebSocketTransport":
        return WebSocketTransport(self._server, room)

    def close(self) -> None:
        pass


class WebSocketTransport:
    def __init__(self, server: str, room: str) -> None:
        """`server` is the page's address, ending in a slash."""
        self.closed = False
        self._received: deque[bytes] = deque()
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()  # None closes the socket.
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._run, args=(f"{server}ws", room), daemon=True)
        self._thread.start()

    def send(self, data: bytes | None, reliable: bool = True) -> None:
        with suppress(RuntimeError):  # The connection may have ended.
            self._loop.call_soon_threadsafe(self._unsent.put_nowait, data)

    def receive(self) -> list[bytes]:
        return [self._received.popleft() for _ in range(len(self._received))]

    def close(self) -> None:
        self.send(None)
        self._thread.join(0.05)  # This lets a final message go out if the game is about to exit.

    def _run(self, url: str, room: str) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, suppress(ClientError, OSError):
            runner.run(self._connect(url, room))
        self.closed = True

    async def _connect(self, url: str, room: str) -> None:
        tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        async with (
            ClientSession(timeout=ClientTimeout(connect=3, sock_read=None)) as session,
            session.ws_connect(url, params={"room": room}, ssl=tls) as socket,
        ):
            sending = asyncio.create_task(self._send_loop(socket))
            while (message := await socket.receive()).type == WSMsgType.BINARY:
                self._received.append(message.data)
            sending.cancel()

    async def _send_loop(self, socket: ClientWebSocketResponse) -> None:
        with suppress(ConnectionError):
            while (data := await self._unsent.get()) is not None:
                await socket.send_bytes(data)
            await socket.close()
