"""Measures what a seat and a connection cost on this machine, before there is any player to measure."""

from statistics import median
from time import perf_counter

from aiohttp import ClientSession, web

from game.content.arenas import ARENAS
from game.match_setup import Setup
from game.net import wire_format
from game.net.messages import REQUESTS, Commands, MatchStart, Snapshot, decode, encode
from game.net.room.authoritative_match import AuthoritativeMatch
from game.net.room.tick_messages import TickInput
from game.physics.units import TICK
from game.server.client_socket import ClientSocket
from game.server.load_meter import Costs
from game.sim.arena import shipped_arena
from game.sim.command import Command
from game.sim.match.match import MAX_TEAM_SIZE, Phase

# Each figure is the median of several batches, so that one stall cannot spoil it.
_BATCHES, _TICKS_PER_BATCH, _EXCHANGES_PER_BATCH = 5, 6, 20
_EXCHANGES_PER_SECOND = 30  # A client sends about 35 messages a second, and receives about 25.
_SNAPSHOT_BYTES = 500
# Ticks that follow each other without a pause find the processor's caches warm, so they are faster than in service.
_MARGIN = 1.5


async def calibrate() -> Costs:
    seat = _MARGIN * max(map(_tick_seconds, ARENAS)) / TICK / (2 * MAX_TEAM_SIZE)
    return Costs(seat, await _exchange_seconds() * _EXCHANGES_PER_SECOND, seat)


def _tick_seconds(arena: str) -> float:
    """Time a tick at the start of a full match between bots, when everyone is in and running."""
    start = MatchStart(1, "0" * 16, Setup("brawl", arena, MAX_TEAM_SIZE, "hard"), b"", 0)
    authoritative, nobody = AuthoritativeMatch(shipped_arena(arena), start), TickInput([], {}, set())
    authoritative.match.phase = Phase.PLAY
    batches = []
    for _ in range(_BATCHES):
        began = perf_counter()
        for _ in range(_TICKS_PER_BATCH):
            authoritative.tick(nobody)
        batches.append((perf_counter() - began) / _TICKS_PER_BATCH)
    return median(batches)


async def _exchange_seconds() -> float:
    """Time commands going one way and a snapshot going the other, over a WebSocket on the loopback interface.

    Both ends are timed. The client's half stands in for the queueing and the waking from sleep of a real connection.
    """
    commands = encode(Commands(1, 0, wire_format.pack_command(Command()) * 2))
    snapshot = Snapshot(1, 0, bytes(_SNAPSHOT_BYTES), b"", [])

    async def answer(request: web.Request) -> web.WebSocketResponse:
        socket = await ClientSocket.accept(request)
        async for message in socket:
            decode(message.data, REQUESTS)
            await socket.send_bytes(encode(snapshot))
        return socket

    app, batches = web.Application(), []
    app.router.add_get("/", answer)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        async with ClientSession() as session, session.ws_connect(f"http://127.0.0.1:{runner.addresses[0][1]}") as ws:
            for _ in range(_BATCHES):
                began = perf_counter()
                for _ in range(_EXCHANGES_PER_BATCH):
                    await ws.send_bytes(commands)
                    await ws.receive_bytes()
                batches.append((perf_counter() - began) / _EXCHANGES_PER_BATCH)
    finally:
        await runner.cleanup()
    return median(batches)
