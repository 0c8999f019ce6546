"""Real servers on loopback: limits, bad messages, stopping, and several processes on one Redis."""

import asyncio
import json
import shutil
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from subprocess import DEVNULL
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest
from aiohttp import ClientSession, WSMsgType

from game.content.room_level import pack_for_room
from game.content.setup import Setup
from game.host.desktop.link import SocketLink
from game.net.client import Client
from game.net.messages import (
    MAX_BYTES,
    NEW,
    QUICK,
    RELOAD,
    REPLIES,
    Bye,
    Configure,
    Hello,
    Moves,
    Ping,
    Pong,
    Remove,
    Rename,
    Side,
    Start,
    UseLevel,
    decode,
    encode,
)
from game.server.hall import Hall
from game.server.options import Options
from game.server.outbox import Outbox
from tests.conftest import need
from tests.matches import court
from tests.processes import eventually, free_port, running
from tools.pilot import Pilot
from tools.server import game_server


def run(coroutine):
    with ThreadPoolExecutor(1) as pool:  # Playwright may have this thread's event loop
        return pool.submit(asyncio.run, coroutine).result()


class Crowd:
    def __init__(self):
        self.pilots, self._last = [], time.monotonic()

    def join(self, server, room, name="Ann"):
        self.pilots.append(pilot := Pilot(Client(partial(SocketLink, server.address), room, Hello(name))))
        self.until(lambda: pilot.client.view or pilot.words)
        return pilot

    def until(self, condition):
        def attempt():
            seconds, self._last = time.monotonic() - self._last, time.monotonic()
            for pilot in self.pilots:
                if not (pilot.words and pilot.client._link.closed):
                    pilot.frame(seconds)
            return condition()

        return eventually(attempt)

    def see_play(self, pilot, ticks=30):
        self.until(lambda: pilot.session)
        start = pilot.session._told
        self.until(lambda: pilot.session._told > max(start, 0) + ticks)


@pytest.fixture
def crowd():
    yield (crowd := Crowd())
    for pilot in crowd.pilots:
        pilot.client.leave()


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(game_server(tmp_path, *options))


async def last_words(server, *messages, room=NEW, headers=None):
    """Why the server ended the connection: nothing if it did not say, and None if it went on answering."""
    async with ClientSession() as session, session.ws_connect(f"{server.address}ws?room={room}", headers=headers) as ws:
        try:
            for message in (*messages, encode(Ping(12345, 0))):
                await (ws.send_str if isinstance(message, str) else ws.send_bytes)(message)
        except ConnectionError:
            pass
        while (got := await ws.receive(20)).type == WSMsgType.BINARY:
            if isinstance(reply := decode(got.data, REPLIES), Bye):
                return reply.words
            if reply == Pong(12345):
                return None
        return ""


HELLO = encode(Hello("Ann"))


def test_quick_play_fills_one_open_room_which_goes_when_it_is_empty(serve, crowd):
    server = serve()
    ann, bo, private = crowd.join(server, QUICK), crowd.join(server, QUICK, "Bo"), crowd.join(server, NEW)
    crowd.see_play(bo)
    [listed] = json.loads(server.get("rooms"))
    assert (listed["code"], listed["people"], listed["free"]) == (ann.client.view.code, 2, 4)
    assert server.get("healthz") == "ok\n"
    assert server.metrics()["dodgeball_rooms"] == 2
    for pilot in (ann, bo, private):
        pilot.client.leave()
    eventually(lambda: server.metrics()["dodgeball_rooms"] == 0)


def test_the_door_turns_away_with_a_reason(serve):
    server = serve("--origin", "https://friend.example", "--max-per-address", "200", "--max-rooms", "50")

    def words(*messages, **options):
        return run(last_words(server, *messages, **options))

    assert words(b"\x09" + HELLO[1:]) == RELOAD
    assert "There is no room ZZZZZ" in words(HELLO, room="zzzzz")
    assert "this site" in words(HELLO, headers={"Origin": "https://stranger.example"})
    assert words(HELLO, headers={"Origin": "https://friend.example"}) is None
    assert words(HELLO, headers={"Origin": server.address.rstrip("/")}) is None
    assert words(HELLO, bytes(MAX_BYTES + 1)) == ""
    assert words(HELLO, "text") == ""
    assert "too many messages" in words(HELLO, *[encode(Rename("x"))] * 400)


def test_addresses_behind_a_proxy_are_counted_apart(serve):
    server = serve("--proxies", "1", "--max-per-address", "2", "--max-rooms", "2")

    async def third_connection(forwarded):
        async with ClientSession() as session:
            connect = partial(session.ws_connect, f"{server.address}ws", headers={"X-Forwarded-For": "192.0.2.1"})
            async with connect(), connect():
                return await last_words(server, HELLO, headers={"X-Forwarded-For": forwarded})

    assert "too many connections" in run(third_connection("192.0.2.9, 192.0.2.1"))
    assert run(third_connection("192.0.2.2")) is None
    assert "from your address" in run(last_words(server, HELLO, headers={"X-Forwarded-For": "192.0.2.2"}))
    assert run(last_words(server, HELLO, headers={"X-Forwarded-For": "192.0.2.3"})) is None
    assert "no space" in run(last_words(server, HELLO, headers={"X-Forwarded-For": "192.0.2.4"}))


def test_seeded_malformed_messages_harm_nobody(serve, crowd):
    server = serve("--max-per-address", "4000", "--max-rooms", "500")
    bystander, random = crowd.join(server, QUICK), Random(6)
    sound = [Hello("Bo"), Moves(1, 5, bytes(14)), Ping(1, 2), Rename("Cy"), Side(1), Configure(Setup()), Remove(7)]
    sound.append(UseLevel(pack_for_room(court())))

    def mangled():
        data = bytearray(encode(random.choice(sound)))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(1, len(data) + 1)
            data[at : at + random.choice((0, 1, 1, 1, 4))] = random.choice(
                (random.randbytes(1), b"\x91" * 3000, b"\xcb\x7f\xf8" + bytes(6))
            )
        return bytes(data)

    async def barrage():
        openings = [[], [HELLO], [HELLO, encode(Start())]]
        return [await last_words(server, *random.choices(openings, (3, 20, 1))[0], mangled()) for _ in range(150)]

    answers = run(barrage())
    assert sum("could not be read" in (words or "") for words in answers) > 60
    assert None in answers
    assert server.metrics()["dodgeball_room_errors_total"] == 0
    crowd.see_play(bystander)


def test_a_reader_that_takes_nothing_has_one_message_of_each_kind_waiting():
    class Blocked:
        async def send_bytes(self, data):
            await asyncio.Event().wait()

    async def play():
        hall, outbox = Hall(Options(), ""), Outbox(Blocked())
        member = (room := await hall.open(True, "here")).join(Hello("Slow"), outbox)
        delivering = asyncio.create_task(outbox.deliver())
        for _ in range(300):
            room.hear(member, Ping(0, 0))
            hall.tick()
            await asyncio.sleep(0)
        delivering.cancel()
        return room.contest.match.tick, {kind.__name__ for kind in outbox.waiting}

    assert run(play()) == (300, {"RoomView", "Pong", "Snapshot"})


def test_an_error_in_one_room_leaves_the_others_running():
    async def play():
        hall, ears = Hall(Options(), ""), []
        rooms = []
        for line in (SimpleNamespace(post=ears.append), SimpleNamespace(post=[].append)):
            rooms.append(await hall.open(True, "here"))
            rooms[-1].join(Hello("Ann"), line)
        rooms[0].contest.match.players = None
        for _ in range(5):
            hall.tick()
        return ears[-1], list(hall.rooms.values()) == rooms[1:], rooms[1].contest.match.tick

    assert run(play()) == (Bye("The room has stopped with an error"), True, 5)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_sigterm_stops_new_rooms_and_lets_matches_run_until_the_deadline(serve, crowd):
    server = serve("--drain", "4")
    playing, waiting = crowd.join(server, QUICK), crowd.join(server, NEW)
    server.process.send_signal(signal.SIGTERM)
    assert "restarting" in crowd.until(lambda: waiting.words)[0]
    assert "restarting" in crowd.join(server, NEW).words[0]
    with pytest.raises(HTTPError, match="503"):
        server.get("healthz")
    crowd.see_play(playing, 10)
    assert "restarting" in crowd.until(lambda: playing.words)[0]
    assert server.process.wait(10) == 0


@contextmanager
def redis(port):
    program = need(shutil.which("redis-server"), "needs redis-server")
    with running([program, "--port", str(port), "--bind", "127.0.0.1", "--save", ""], stdout=DEVNULL):
        eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        yield


def test_two_processes_share_rooms_outlive_redis_and_notice_a_death(serve, crowd):
    port = free_port()
    with redis(port):
        first, second = (serve("--redis", f"redis://127.0.0.1:{port}") for _ in range(2))
        ann = crowd.join(first, NEW)
        bo = crowd.join(second, code := ann.client.view.code, "Bo")
        ann.client.send(Configure(Setup("brawl", size=1)))
        ann.client.send(Start())
        crowd.see_play(bo)
        assert (first.metrics()["dodgeball_people"], second.metrics()["dodgeball_rooms"]) == (2, 0)

    crowd.until(lambda: not second.metrics()["dodgeball_directory_up"])
    bo.client._link.close()
    crowd.see_play(bo, 90)
    assert (bo.session.seat, len(bo.client.view.people)) == (1, 2)

    with redis(port):
        crowd.until(lambda: all(each.metrics()["dodgeball_directory_up"] for each in (first, second)))
        opener = crowd.join(second, QUICK, "Cy")
        crowd.until(lambda: opener.client.view.code in first.get("rooms"))
        assert crowd.join(second, code, "Di").client.view.code == code

        first.process.kill()
        assert f"There is no room {code}" in crowd.until(lambda: bo.words)[0]
        crowd.see_play(opener)
