"""Plays a scripted guest over each WebSocket that a page opens to it. friends.py runs it as a process of its own.

The first few run the whole client: blue's catch, and orange's throw at them. The rest only send commands, which
leaves the host some of a small machine. It prints its port, and `GET /` gives the new verdicts on catches,
and whether a match is on.
"""

import asyncio
import socket
from itertools import count
from time import monotonic

from aiohttp import web

from game.net.client.connection import Client
from game.net.messages import Commands, Hello, Snapshot
from game.net.wire_format import pack_command
from game.physics.trig import facing, view_angles, wrapped
from game.physics.units import TICK, TICK_RATE
from game.sim.characters.player import BLUE, EYE, FULL_CHARGE, Player
from game.sim.command import Command
from game.sim.events import EventKind
from game.sim.match.match import Match
from game.vector import Vec3, length
from tools.light_pages import run_election
from tools.scripted_client import Catcher, ScriptedClient

_WHOLE_CLIENTS = [f"Guest {number}" for number in range(6)]
_REPEATS = 12  # commands in a message
_RANGE = 10, 13  # metres from which orange throws. A shorter throw arrives before a distant guest can press.
_CATCHING_SPOTS = Vec3(-4, 0, 5), Vec3(0, 0, 5), Vec3(4, 0, 5)  # on the Court, clear of those who run in circles


class _Bridge:
    """A Transport whose page passes each message on. A message's first byte says whether it is reliable."""

    closed = False

    def __init__(self) -> None:
        self.received, self.unsent = list[bytes](), list[bytes]()

    def send(self, data: bytes, reliable: bool) -> None:
        self.unsent.append(bytes([reliable]) + data)

    def receive(self) -> list[bytes]:
        received, self.received = self.received, []
        return received

    def close(self) -> None:
        pass

    async def flush(self, page: web.WebSocketResponse) -> None:
        unsent, self.unsent = self.unsent, []
        for data in unsent:
            await page.send_bytes(data)


class _Extra:
    """A guest who runs in circles, throws away any ball, and predicts nothing."""

    def __init__(self, number: int, page: web.WebSocketResponse) -> None:
        self.bridge, self._page, self._frames = _Bridge(), page, 0
        self._client = Client(lambda _: self.bridge, "", Hello(f"Guest {number}"))
        self._serial = self._tick = 0

    async def frame(self, seconds: float) -> None:
        self._tick, self._frames = self._tick + 1, self._frames + 1
        for message in self._client.poll():
            if isinstance(message, Snapshot):
                self._serial, self._tick = message.serial, message.tick
        if self._serial and self._frames % 2:  # as often as a real client sends, and as much
            ahead = facing(3.0 * self._frames)
            command = pack_command(Command((ahead.x, ahead.z), wrapped(3.0 * self._frames), -50, throw=True))
            self._client.send(Commands(self._serial, self._tick + _REPEATS // 2, command * _REPEATS))
        await self.bridge.flush(self._page)


class _Guest:
    def __init__(self, number: int, page: web.WebSocketResponse) -> None:
        self.bridge, self._page, self._catcher = _Bridge(), page, Catcher(number)
        self._client = ScriptedClient(Client(lambda _: self.bridge, "", Hello(f"Guest {number}")), self._plan)

    @property
    def playing(self) -> bool:
        view = self._client.client.view
        return bool(view and view.playing)

    async def frame(self, seconds: float) -> None:
        session = self._client.session
        self._client.frame(seconds)
        if self._client.session is not session:  # A new match counts its ticks from zero.
            self._catcher.presses, self._client.events = [], []
        await self.bridge.flush(self._page)

    def take_verdicts(self) -> list[bool]:
        """A press with neither a catch nor a hit after it has none, as someone else got in the ball's way."""
        if not (session := self._client.session):
            return []
        verdicts, presses = self._catcher.verdicts(self._client), self._catcher.presses
        hits = [
            tick for tick, event in self._client.events if event.kind == EventKind.HIT and event.who == session.seat
        ]
        self._catcher.presses = presses[len(verdicts) :]
        return [
            caught
            for caught, press in zip(verdicts, presses)
            if caught or any(0 <= hit - press < TICK_RATE for hit in hits)
        ]

    def _plan(self, match: Match, player: Player) -> Command:
        assert self._client.session
        names = self._client.session.names
        catchers = [each for each, name in zip(match.players, names) if each.team == BLUE and name in _WHOLE_CLIENTS]
        if player not in catchers:
            return self._fetch_and_throw(match, player, [each for each in catchers if _is_ready_to_catch(each)])
        spot = _CATCHING_SPOTS[catchers.index(player) % len(_CATCHING_SPOTS)]
        offset = (spot - player.controller.feet).horizontal()
        if length(offset) < 1:
            return self._catcher(match, player)
        move = offset / length(offset)
        return Command((move.x, move.z), view_angles(offset)[0])

    @staticmethod
    def _fetch_and_throw(match: Match, player: Player, catchers: list[Player]) -> Command:
        feet = player.controller.feet
        goals = (
            [each.chest for each in catchers]
            if player.armed
            else [match.balls[i].position for i in match.loose_balls()]
        )
        if not goals:
            return Command(yaw=player.yaw)
        offset = min(goals, key=lambda goal: length(goal - feet)) - feet
        yaw, pitch = view_angles(offset - EYE)
        move = facing(yaw) * (1 if not player.armed or length(offset) > _RANGE[1] else -(length(offset) < _RANGE[0]))
        throws = player.charge >= FULL_CHARGE // 2 and _RANGE[0] <= length(offset) <= _RANGE[1]
        return Command((move.x, move.z), yaw, pitch, charge=player.armed and not throws, throw=throws)


def _is_ready_to_catch(player: Player) -> bool:
    at_a_spot = any(length((spot - player.controller.feet).horizontal()) < 1 for spot in _CATCHING_SPOTS)
    return at_a_spot and not (player.out or player.shield or player.armed)


async def _serve() -> None:
    guests, numbers = list[_Guest | _Extra](), count()

    async def play(request: web.Request) -> web.WebSocketResponse:
        await (page := web.WebSocketResponse(compress=False)).prepare(request)
        number = next(numbers)
        guests.append(guest := (_Guest if number < len(_WHOLE_CLIENTS) else _Extra)(number, page))
        async for message in page:
            guest.bridge.received.append(message.data)
        guests.remove(guest)
        return page

    async def report(request: web.Request) -> web.Response:
        whole = [guest for guest in guests if isinstance(guest, _Guest)]
        verdicts = [verdict for guest in whole for verdict in guest.take_verdicts()]
        return web.json_response({"verdicts": verdicts, "playing": any(guest.playing for guest in whole)})

    (app := web.Application()).add_routes(
        [web.get("/play", play), web.get("/election", run_election), web.get("/", report)]
    )
    await (runner := web.AppRunner(app)).setup()
    await web.SockSite(runner, listener := socket.create_server(("127.0.0.1", 0))).start()
    print(listener.getsockname()[1], flush=True)
    last = monotonic()
    while True:
        await asyncio.sleep(last + TICK - monotonic())
        seconds, last = monotonic() - last, monotonic()
        for guest in guests.copy():
            await guest.frame(seconds)


if __name__ == "__main__":
    asyncio.run(_serve())
