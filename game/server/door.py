"""One WebSocket from its first message to its last: finding its room, here or elsewhere, and carrying its requests."""

import asyncio
import logging
from contextlib import suppress
from hmac import compare_digest

from aiohttp import WSMsgType, web

from game.content.room_level import unpack_for_room
from game.errors import UserError
from game.net.messages import (
    MAX_BYTES,
    NEW,
    QUICK,
    REQUESTS,
    Bye,
    Hello,
    Moves,
    Ping,
    Refusal,
    Start,
    UseLevel,
    decode,
    encode,
)
from game.server.directory import Listing
from game.server.gate import Allowance, Gate, Refused
from game.server.hall import Hall
from game.server.member import Member
from game.server.outbox import Outbox
from game.server.relay import ADDRESS, HEARTBEAT, KEY, relay
from game.server.room import Room
from game.sim.arena import Arena
from game.sim.field import Field

_GREETING = 5.0  # seconds that a client has to say hello
_RATE, _BURST = 120, 800  # a client sends about 35 messages a second, and a stall brings some seconds' worth at once
_COSTS = {Moves: 1, Ping: 1, Start: 100, UseLevel: 300}  # in such messages
_USUAL_COST = 8
_log = logging.getLogger(__name__)


class Door:
    def __init__(self, hall: Hall, gate: Gate) -> None:
        self._hall, self._gate = hall, gate

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1, heartbeat=HEARTBEAT, compress=False, max_msg_size=MAX_BYTES)
        await socket.prepare(request)
        relayed = compare_digest(request.headers.get(KEY, "").encode(errors="replace"), self._hall.key.encode())
        address = request.headers.get(ADDRESS, "") if relayed else self._gate.address(request)
        try:
            if not self._gate.allows_origin(request):
                raise Refused("origin", "This server does not take players from this site")
            with self._gate.admit(address), suppress(TimeoutError):
                await self._receive(socket, request.query.get("room", QUICK), address, relayed)
        except UserError as error:
            _log.info("%s was turned away: %r", address, str(error))
            with suppress(ConnectionError):
                await socket.send_bytes(encode(Bye(str(error))))
        return socket

    async def _receive(self, socket: web.WebSocketResponse, asked: str, address: str, relayed: bool) -> None:
        async with asyncio.timeout(_GREETING):
            first = await socket.receive()
        if first.type != WSMsgType.BINARY:
            return
        if not isinstance(hello := decode(first.data, REQUESTS), Hello):
            raise Refused("malformed", "The first message must be a greeting")
        place = await self._find(asked, address, relayed)
        if isinstance(place, Listing):
            await relay(socket, first.data, address, place)
        elif place:
            await self._attend(socket, place, hello)

    async def _find(self, asked: str, address: str, relayed: bool) -> Room | Listing | None:
        """None if it cannot be known just now, so that the client tries again."""
        hall = self._hall
        if asked == QUICK:
            asked = next((each.code for each in hall.open_rooms() if each.free), QUICK)
        if asked in (QUICK, NEW):
            return await hall.open(asked == QUICK, address)
        code = asked.strip().upper()[:12]
        listing = None if relayed or code in hall.rooms or not code.isalnum() else await hall.directory.find(code)
        place = hall.rooms.get(code) or (listing if listing and listing.owner != hall.address else None)
        if not place and hall.directory.up:
            raise Refused(
                "unknown", f"There is no room {code}. Check the code: a room ends with its last player, or its server"
            )
        return place

    async def _attend(self, socket: web.WebSocketResponse, room: Room, hello: Hello) -> None:
        outbox = Outbox(socket)
        member = room.join(hello, outbox)
        _log.info("room %s: player %d connected", room.code, member.number)
        listening = asyncio.create_task(self._listen(socket, room, member, outbox))
        try:
            await outbox.deliver()
        finally:
            listening.cancel()
            room.drop(member, outbox)
            _log.info("room %s: player %d disconnected", room.code, member.number)

    async def _listen(self, socket: web.WebSocketResponse, room: Room, member: Member, outbox: Outbox) -> None:
        allowance = Allowance(_RATE, _BURST)
        try:
            while (received := await socket.receive()).type == WSMsgType.BINARY and not outbox.ended:
                message = decode(received.data, REQUESTS)
                if not allowance.spend(_COSTS.get(type(message), _USUAL_COST)):
                    raise Refused("rate", "Your game has sent too many messages")
                if isinstance(message, UseLevel):
                    await _use_level(room, member, message.packed)
                else:
                    with self._hall.guarding(room):
                        room.hear(member, message)
        except UserError as error:
            outbox.post(Bye(str(error)))
        finally:
            outbox.end()


async def _use_level(room: Room, member: Member, packed: bytes) -> None:
    try:
        room.check_host(member)
        if room.public:
            raise UserError("Only a private room can have a level of its own")
        room.use_level((await asyncio.to_thread(_prepare, packed), packed) if packed else None)
    except UserError as error:
        member.post(Refusal(str(error)))


def _prepare(packed: bytes) -> Field:
    field = Field(Arena(unpack_for_room(packed)))
    if problems := field.problems(halved=False):
        raise UserError(f"This level cannot be played: {'; '.join(problems[:3])}")
    return field
