"""Fills a server's rooms with clients that run, throw and catch, and send as often as real ones.

A client predicts nothing, unpacks no state, and replays commands that were packed beforehand. So it does less for each
message than the server does, and one core can drive all the rooms that another can carry.
"""

import asyncio
from functools import cache
from math import cos, radians, sin
from random import Random

from aiohttp import ClientSession, ClientWebSocketResponse, WSMsgType

from game.match_setup import Setup
from game.net import messages
from game.net.messages import (
    Commands,
    Configure,
    Hello,
    Leave,
    Ping,
    Request,
    RequestRefused,
    RoomState,
    Snapshot,
    Start,
)
from game.net.wire_format import pack_command
from game.sim.command import Command

ROOM_SIZE = 12
# Each arena and each mode comes up as early as it can.
_SETUPS = [
    Setup(("classic", "brawl")[index % 2], ("court", "park", "works")[index % 3], ROOM_SIZE // 2) for index in range(6)
]
_LEAD = 10  # ticks by which commands run ahead of the last snapshot
_SCRIPT_LENGTH = 1800  # messages of two ticks each, after which a client repeats itself


class LoadGenerator:
    def __init__(self, session: ClientSession, address: str) -> None:
        self._session, self._address = session, address
        self._rooms: list[list[_Client]] = []

    @property
    def connected(self) -> bool:
        """Whether the server has kept every client."""
        return all(client.connected for room in self._rooms for client in room)

    async def resize(self, count: int) -> int:
        """Open or leave rooms until `count` are playing, or the server refuses one. Return how many are playing."""
        for room in self._rooms.copy():
            if len(self._rooms) > count or not all(client.connected for client in room):
                self._rooms.remove(room)
                await _leave(room)
        while len(self._rooms) < count:
            room = []
            if not await self._fill(room):
                await _leave(room)
                break
            self._rooms.append(room)
        return len(self._rooms)

    async def _fill(self, room: list["_Client"]) -> bool:
        """Return whether the server took all the clients, and started their match."""
        code: str | None = "new"
        for number in range(ROOM_SIZE):
            socket = await self._session.ws_connect(f"{self._address}ws?room={code}")
            room.append(client := _Client(socket, ROOM_SIZE * len(self._rooms) + number))
            if not (code := await client.join()):
                return False
        await room[0].send(Configure(_SETUPS[len(self._rooms) % len(_SETUPS)]))
        return await room[0].start()


async def _leave(room: list["_Client"]) -> None:
    await asyncio.gather(*(client.leave() for client in room))


class _Client:
    def __init__(self, socket: ClientWebSocketResponse, number: int) -> None:
        self._socket, self._number = socket, number
        self._team = self._serial = self._next_tick = 0
        self._code: asyncio.Future[str | None] = asyncio.Future()
        self._started: asyncio.Future[bool] = asyncio.Future()
        self._task = asyncio.create_task(self._listen())

    @property
    def connected(self) -> bool:
        return not self._task.done()

    async def join(self) -> str | None:
        """Return the room's code, or None if the server refuses."""
        await self.send(Hello("Guest"))
        return await self._code

    async def start(self) -> bool:
        """Return whether the server started the match."""
        await self.send(Start())
        return await self._started

    async def leave(self) -> None:
        await self.send(Leave())
        await self._task  # which the server ends

    async def send(self, request: Request) -> None:
        try:
            await self._socket.send_bytes(messages.encode(request))
        except ConnectionError:
            await self._socket.close()

    async def _listen(self) -> None:
        try:
            while (received := await self._socket.receive()).type == WSMsgType.BINARY:
                reply = messages.decode(received.data, messages.REPLIES)
                if isinstance(reply, Snapshot):
                    await self._on_snapshot(reply)
                elif isinstance(reply, RoomState):
                    await self._on_room_state(reply)
                elif isinstance(reply, RequestRefused) and not self._started.done():
                    self._started.set_result(False)
        finally:
            if not self._code.done():
                self._code.set_result(None)
            if not self._started.done():
                self._started.set_result(False)

    async def _on_room_state(self, room: RoomState) -> None:
        self._team = room.own.team or 0
        await self.send(Ping(0, 0))
        if not self._code.done():
            self._code.set_result(room.code)
        if room.playing and not self._started.done():
            self._started.set_result(True)
        elif not room.playing and self._serial and room.host == room.you:
            await self.send(Start())  # a rematch

    async def _on_snapshot(self, snapshot: Snapshot) -> None:
        tick = snapshot.tick
        self._next_tick = max(self._next_tick, tick) if snapshot.serial == self._serial else tick
        self._serial, script = snapshot.serial, _script(self._team)
        while self._next_tick < tick + _LEAD:
            step = self._next_tick // 2 + 97 * self._number  # Each client is at its own place in the script.
            await self.send(Commands(self._serial, self._next_tick, script[step % _SCRIPT_LENGTH]))
            self._next_tick += 2


@cache
def _script(team: int) -> list[bytes]:
    """Pairs of packed commands that make for the other team, and throw and catch at random."""
    random, script, aim, heading = Random(team), [], 180.0 * team, 0.0
    for _ in range(_SCRIPT_LENGTH):
        if random.random() < 0.05:
            aim = 180 * team + random.uniform(-25, 25)
            heading = radians(aim + random.uniform(-130, 130))
        move, act = (-sin(heading), -cos(heading)), random.random()
        command = Command(move, aim, 3, jump=act < 0.01, charge=True, throw=act > 0.98, catch=0.5 < act < 0.503)
        script.append(pack_command(command) * 2)
    return script
