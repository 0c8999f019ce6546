"""Handles one WebSocket: finds its room on this process or another, and passes its requests on."""

import asyncio
import logging
from contextlib import suppress
from hmac import compare_digest

from aiohttp import WSMsgType
from aiohttp.web import Request

from game.net.messages import NEW, QUICK, REQUESTS, Disconnect, Hello, decode, encode
from game.net.room.member import Member
from game.net.room.request_reader import RequestReader
from game.net.room.room import Room
from game.problems import Code, ProblemError
from game.server import metrics
from game.server.admission import Admission, Refused
from game.server.client_socket import ClientSocket
from game.server.room_manager import RoomManager
from game.server.room_proxy import ADDRESS_HEADER, KEY_HEADER, RemoteRoom, relay
from game.server.send_queue import SendQueue

_HELLO_TIMEOUT = 5.0  # seconds within which a client must send Hello
_log = logging.getLogger(__name__)


class ConnectionHandler:
    def __init__(self, manager: RoomManager, admission: Admission, site: str) -> None:
        """`site` is where other machines reach this server, if they can."""
        self._manager, self._admission, self._site = manager, admission, site

    async def handle(self, request: Request) -> ClientSocket:
        socket = await ClientSocket.accept(request)
        key = request.headers.get(KEY_HEADER, "").encode(errors="replace")
        relayed = compare_digest(key, self._manager.key.encode())
        address = request.headers.get(ADDRESS_HEADER, "") if relayed else self._admission.address(request)
        try:
            if not self._admission.allows_origin(request):
                raise Refused("origin", Code.WRONG_ORIGIN, origin=request.headers["Origin"])
            with self._admission.admit(address), suppress(TimeoutError):
                await self._handshake(socket, request, address, relayed)
        except ProblemError as error:
            _log.warning("%s was turned away: %r", address, str(error))
            with suppress(ConnectionError):
                await socket.send_bytes(encode(Disconnect(error.problem)))
        return socket

    async def _handshake(self, socket: ClientSocket, request: Request, address: str, relayed: bool) -> None:
        async with asyncio.timeout(_HELLO_TIMEOUT):
            first = await socket.receive()
        if first.type != WSMsgType.BINARY:
            return
        if not isinstance(hello := decode(first.data, REQUESTS), Hello):
            raise Refused("malformed", Code.NO_GREETING)
        room = await self._find_room(request.query.get("room", QUICK), hello, address, relayed)
        if isinstance(room, RemoteRoom):
            with self._manager.relaying(returning=bool(hello.token) and room.room not in (QUICK, NEW)):
                await relay(socket, first.data, address, room)
        elif room:
            await self._join(socket, room, hello, self._site if self._admission.is_local(request) else "")

    async def _find_room(self, requested: str, hello: Hello, address: str, relayed: bool) -> Room | RemoteRoom | None:
        """Return None if the directory is unavailable, so that the client tries again."""
        manager, requested = self._manager, requested.strip().lower()
        if requested == QUICK:
            codes = (each.code for each in manager.public_listings() if each.free)
            requested = next((code for code in codes if code in manager.rooms or not relayed), QUICK)
        if requested in (QUICK, NEW):
            if not relayed and (peer := manager.take_peer_vacancy()):
                return RemoteRoom(peer.owner, peer.key, requested)
            return await manager.open(requested == QUICK, address)
        code = requested.upper()[:12]
        may_be_remote = not relayed and code not in manager.rooms and code.isalnum()
        listing = await manager.directory.find(code) if may_be_remote else None
        if code in manager.rooms:
            return manager.rooms[code]
        if listing and listing.owner != manager.address:
            return RemoteRoom(listing.owner, listing.key, code)
        if not manager.directory.up:
            return None
        if hello.token:  # A token shows that the room once existed.
            raise Refused("ended", Code.ROOM_ENDED, room=code)
        raise Refused("unknown", Code.NO_SUCH_ROOM, room=code)

    async def _join(self, socket: ClientSocket, room: Room, hello: Hello, site: str) -> None:
        queue = SendQueue(socket)
        member = room.join(hello, queue, site)
        _log.info("room %s: player %d connected", room.code, member.number)
        try:
            await queue.deliver(self._read_requests(socket, room, member, queue))
        finally:
            room.drop(member, queue)
            _log.info("room %s: player %d disconnected", room.code, member.number)

    async def _read_requests(self, socket: ClientSocket, room: Room, member: Member, queue: SendQueue) -> None:
        reader = RequestReader()
        try:
            while (received := await socket.receive()).type == WSMsgType.BINARY and not queue.ended:
                self._manager.handle_request(room, member, reader.read(received.data))
        except ProblemError as error:
            if error.problem.code == Code.TOO_MANY_REQUESTS:
                metrics.REFUSED.labels("rate").inc()
            queue.post(Disconnect(error.problem))
        finally:
            queue.end()
