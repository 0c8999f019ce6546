"""Tests real servers on loopback: limits, bad messages, shutdown, and several processes on one Redis."""

import asyncio
import json
import os
import shutil
import signal
import socket
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE, check_output
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest
from aiohttp import ClientSession, WSMsgType, web
from aiohttp.test_utils import TestServer

from game.cli import main
from game.errors import UserError
from game.match_setup import Setup
from game.net import messages
from game.net.client.connection import Client
from game.net.messages import NEW, QUICK, Configure, Disconnect, Hello, Ping, Pong, Start, UseLevel, decode, encode
from game.net.room.level_limits import pack_for_room
from game.platform.desktop.websocket import WebSocketTransport
from game.problems import Code, Problem
from game.server.admission import Admission
from game.server.client_socket import ClientSocket
from game.server.load_meter import Costs, LoadMeter
from game.server.machine_info import network_address
from game.server.main import listen
from game.server.options import Options
from game.server.room_manager import RoomManager
from game.server.send_queue import SendQueue
from tests.conftest import need
from tests.server.support import run
from tests.support.matches import court
from tests.support.processes import eventually, free_port, running
from tools.scripted_client import ScriptedClient
from tools.server_fixture import game_server


class ClientPool:
    def __init__(self):
        self.peers, self._last = [], time.monotonic()

    def join(self, server, room, name="Ann"):
        peer = ScriptedClient(Client(partial(WebSocketTransport, server.address), room, Hello(name)))
        self.peers.append(peer)
        self.until(lambda: peer.client.view or peer.errors)
        return peer

    def until(self, condition):
        def attempt():
            seconds, self._last = time.monotonic() - self._last, time.monotonic()
            for peer in self.peers:
                if not (peer.errors and peer.client._transport.closed):
                    peer.frame(seconds)
            return condition()

        return eventually(attempt)

    def wait_for_ticks(self, peer, ticks=30):
        self.until(lambda: peer.session)
        target = peer.snapshot_tick + ticks
        self.until(lambda: peer.snapshot_tick > target)


@pytest.fixture
def pool():
    yield (pool := ClientPool())
    for peer in pool.peers:
        peer.client.leave()


@pytest.fixture
def serve(tmp_path):
    """Admission by load is off unless a test sets it, so that no test depends on the speed of the machine."""
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(game_server(tmp_path, *options))


async def disconnect_reason(server, *payloads, room=NEW, headers=None):
    """Return why the server disconnected, "" if it gave no reason, or None if it kept answering."""
    async with ClientSession() as session, session.ws_connect(f"{server.address}ws?room={room}", headers=headers) as ws:
        with suppress(ConnectionError):
            for payload in (*payloads, encode(Ping(12345, 0))):
                await (ws.send_str if isinstance(payload, str) else ws.send_bytes)(payload)
        while (got := await ws.receive(20)).type == WSMsgType.BINARY:
            if isinstance(reply := decode(got.data, messages.REPLIES), Disconnect):
                return str(reply.problem)
            if reply == Pong(12345):
                return None
        return ""


HELLO = encode(Hello("Ann"))


def test_quick_play_fills_one_open_room_which_goes_when_it_is_empty(serve, pool):
    server = serve()
    ann, bo, private = pool.join(server, QUICK), pool.join(server, QUICK, "Bo"), pool.join(server, NEW)
    pool.wait_for_ticks(bo)
    [listed] = json.loads(server.get("rooms"))
    assert (listed["code"], listed["people"], listed["free"]) == (ann.client.view.code, 2, 4)
    assert server.get("healthz") == "ok\n"
    assert server.metrics()["dodgeball_rooms"] == 2
    for peer in (ann, bo, private):
        peer.client.leave()
    eventually(lambda: server.metrics()["dodgeball_rooms"] == 0)


def test_a_connection_is_refused_with_a_reason(serve):
    server = serve("--origin", "https://Friend.example:443/game/", "--max-per-address", "200", "--max-rooms", "50")

    def reason(*payloads, **options):
        return run(disconnect_reason(server, *payloads, **options))

    assert reason(b"\x09" + HELLO[1:]) == Code.OTHER_VERSION.sentence
    assert "There is no room ZZZZZ" in reason(HELLO, room="zzzzz")
    assert "its server restarted" in reason(encode(Hello("Ann", "an old token")), room="zzzzz")
    assert "from https://stranger.example" in reason(HELLO, headers={"Origin": "https://stranger.example"})
    assert reason(HELLO, headers={"Origin": "https://friend.example"}) is None
    assert reason(HELLO, headers={"Origin": server.address.rstrip("/")}) is None
    assert reason(HELLO, bytes(messages.MAX_BYTES + 1)) == ""
    assert reason(HELLO, "text") == ""
    assert "too many messages" in reason(HELLO, *[encode(messages.Rename("x"))] * 400)


def test_addresses_behind_a_proxy_are_counted_apart(serve):
    server = serve("--proxies", "1", "--max-per-address", "2", "--max-rooms", "2")

    async def third_connection(forwarded):
        async with ClientSession() as session:
            connect = partial(session.ws_connect, f"{server.address}ws", headers={"X-Forwarded-For": "192.0.2.1"})
            async with connect(), connect():
                return await disconnect_reason(server, HELLO, headers={"X-Forwarded-For": forwarded})

    def reason_for(address):
        return run(disconnect_reason(server, HELLO, headers={"X-Forwarded-For": address}))

    assert "too many connections" in run(third_connection("192.0.2.9, 192.0.2.1"))
    assert run(third_connection("192.0.2.2")) is None
    assert reason_for("192.0.2.2") is None, "its abandoned room is replaced"
    assert reason_for("192.0.2.3") is None
    assert "no space" in reason_for("192.0.2.4")


def test_seeded_malformed_messages_harm_nobody(serve, pool):
    server = serve("--max-per-address", "4000", "--max-rooms", "500")
    bystander, random = pool.join(server, QUICK), Random(6)
    valid = [Hello("Bo"), messages.Commands(1, 5, bytes(14)), Ping(1, 2), messages.Rename("Cy"), messages.ChooseTeam(1)]
    valid += [Configure(Setup()), messages.Remove(7), UseLevel(pack_for_room(court()))]

    def mangled():
        data = bytearray(encode(random.choice(valid)))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(1, len(data) + 1)
            junk = random.choice((random.randbytes(1), b"\x91" * 3000, b"\xcb\x7f\xf8" + bytes(6)))
            data[at : at + random.choice((0, 1, 1, 1, 4))] = junk
        return bytes(data)

    async def send_all():
        openings = random.choices([[], [HELLO], [HELLO, encode(Start())]], (3, 20, 1), k=150)
        return [await disconnect_reason(server, *opening, mangled()) for opening in openings]

    answers = run(send_all())
    assert sum("could not be read" in (reason or "") for reason in answers) > 60
    assert None in answers
    assert server.metrics()["dodgeball_room_errors_total"] == 0
    pool.wait_for_ticks(bystander)


def test_an_address_may_open_only_so_many_rooms_that_are_in_use(serve, pool):
    server = serve("--max-per-address", "8")
    pool.join(server, NEW)
    assert "from your address" in pool.join(server, QUICK).errors[0]
    assert server.metrics()["dodgeball_directory_up"] == 1


def test_a_reader_that_takes_nothing_has_only_the_newest_of_each_kind_waiting():
    async def handle(request):
        send_queue = SendQueue(await ClientSocket.accept(request))
        delivering = asyncio.create_task(send_queue.deliver())
        for index in range(1000):
            send_queue.post(messages.RequestRefused(Problem(Code.TEAM_FULL, dict.fromkeys("01234", f"{index:200}"))))
            await asyncio.sleep(0)
        send_queue.post(Pong(1))
        posted.set()
        await delivering

    async def read_late():
        (app := web.Application()).router.add_get("/", handle)
        async with TestServer(app) as server, ClientSession() as http, http.ws_connect(server.make_url("/")) as ws:
            ws._conn.transport.pause_reading()
            ws.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            await posted.wait()
            ws.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)  # or it reads slowly
            ws._conn.transport.resume_reading()
            received = []
            while not isinstance(reply := decode(await ws.receive_bytes(), messages.REPLIES), Pong):
                received.append(int(reply.problem.fields["0"]))
            return received

    posted = asyncio.Event()
    received = run(read_late())
    assert received[-1] == 999 and len(received) < 150  # Most of these were in the reader's socket buffer.


def test_a_level_is_run_apart_from_the_server_and_the_other_rooms(serve, pool):
    server = serve()
    bystander, host = pool.join(server, QUICK), pool.join(server, NEW)
    host.client.send(UseLevel(pack_for_room(court(spawn=[]))))
    assert "the blue team has no spawn" in pool.until(lambda: host.errors)[0]
    host.errors.clear()
    host.client.send(UseLevel(pack_for_room(court(name="Yard"))))
    host.client.send(Start())
    pool.wait_for_ticks(host)
    need(sys.platform == "linux", "finds the worker through /proc")
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
    [worker] = map(int, children.read_text().split())
    os.kill(worker, signal.SIGSTOP)  # This simulates a tick that never ends.
    pool.wait_for_ticks(bystander)
    assert host.client.view.level == "Yard" and not host.client.interrupted
    os.kill(worker, signal.SIGKILL)
    assert pool.until(lambda: host.errors) == ["The server could not run this level"]
    pool.wait_for_ticks(bystander)


@pytest.mark.parametrize("share", ["0", "60", "nan", "half"])
def test_a_bad_load_limit_is_an_error(share, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--max-load", share])
    assert f"{share} is neither `off` nor a share of a core" in capsys.readouterr().err


def test_a_refused_origin_is_logged_and_a_bad_one_is_an_error(tmp_path):
    with game_server(tmp_path, log=PIPE) as server:
        run(disconnect_reason(server, HELLO, headers={"Origin": "https://html-classic.itch.zone"}))
        assert "a full match needs about" in server.process.stderr.readline()
        assert "https://html-classic.itch.zone" in server.process.stderr.readline()
    with pytest.raises(UserError, match=r"--origin is you\.github"):
        Admission(Options(origins=["you.github.io"]), 1)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_any_ipv6_address_takes_ipv4_too():
    with listen("::", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) == 0


def test_someone_on_the_servers_machine_is_given_its_address_on_the_network(serve, pool):
    assert pool.join(serve(), NEW).client.view.site == ""
    server = serve("--host", "0.0.0.0")
    assert "█" in server.greeting, "no QR code"
    assert pool.join(server, NEW).client.view.site == f"http://{network_address()}:{server.port}/"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("hard", "expected"), [(4096, "1000 2128"), (1024, "448 1024")])
def test_the_limit_on_open_files_is_raised_or_else_obeyed(hard, expected):
    script = (
        f"from resource import *; setrlimit(RLIMIT_NOFILE, (1024, {hard})); from game.server.machine_info import *;"
        "print(connection_limit(), getrlimit(RLIMIT_NOFILE)[0])"
    )
    assert check_output([sys.executable, "-c", script], text=True).strip() == expected


def test_an_error_in_one_room_leaves_the_others_running():
    async def play():
        room_manager, received, rooms = RoomManager(Options(), "", LoadMeter(Costs(0.001, 0.001, 0.001))), [], []
        for connection in (SimpleNamespace(post=received.append), SimpleNamespace(post=[].append)):
            rooms.append(await room_manager.open(True, "here"))
            rooms[-1].join(Hello("Ann"), connection)
        rooms[0].match.level.worker.authoritative.match.players = []
        for _ in range(5):
            room_manager.tick(time.perf_counter())
        return received[-1], list(room_manager.rooms.values()) == rooms[1:], rooms[1].match.clock

    assert run(play()) == (Disconnect(Problem(Code.ROOM_FAILED)), True, 5)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_sigterm_stops_new_rooms_and_lets_matches_run_until_the_deadline(serve, pool):
    server = serve("--drain", "4")
    playing, waiting = pool.join(server, QUICK), pool.join(server, NEW)
    server.process.send_signal(signal.SIGTERM)
    assert "restarting" in pool.until(lambda: waiting.errors)[0]
    assert "restarting" in pool.join(server, NEW).errors[0]
    with pytest.raises(HTTPError, match="503"):
        server.get("healthz")
    pool.wait_for_ticks(playing, 10)
    assert "restarting" in pool.until(lambda: playing.errors)[0]
    assert server.process.wait(10) == 0


@contextmanager
def redis(port):
    program = need(shutil.which("redis-server"), "needs redis-server")
    with running([program, "--port", str(port), "--bind", "127.0.0.1", "--save", ""], stdout=DEVNULL):
        eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        yield


def test_two_processes_share_rooms_outlive_redis_and_notice_a_death(serve, pool):
    port = free_port()
    with redis(port):
        first, second = (serve("--redis", f"redis://127.0.0.1:{port}") for _ in range(2))
        ann = pool.join(first, NEW)
        bo = pool.join(second, code := ann.client.view.code, "Bo")
        ann.client.send(Configure(Setup("brawl", size=1)))
        ann.client.send(Start())
        pool.wait_for_ticks(bo)
        assert (first.metrics()["dodgeball_people"], second.metrics()["dodgeball_rooms"]) == (2, 0)

    pool.until(lambda: not second.metrics()["dodgeball_directory_up"])
    bo.client._transport.close()
    pool.wait_for_ticks(bo, 90)
    assert (bo.session.seat, len(bo.client.view.people)) == (1, 2)

    with redis(port):
        pool.until(lambda: all(each.metrics()["dodgeball_directory_up"] for each in (first, second)))
        opener = pool.join(second, QUICK, "Cy")
        pool.until(lambda: opener.client.view.code in first.get("rooms"))
        assert pool.join(second, code, "Di").client.view.code == code

        first.process.kill()
        assert f"Room {code} has ended" in pool.until(lambda: bo.errors)[0]
        pool.wait_for_ticks(opener)


def test_a_server_with_no_capacity_left_says_so_and_stays_healthy(serve, pool):
    server = serve("--max-load", "0.000001")
    assert (server.get("healthz"), server.metrics()["dodgeball_spare_rooms"]) == ("ok\n", 1)
    ann = pool.join(server, QUICK)
    assert "no space for another room" in pool.join(server, NEW).errors[0]
    assert pool.join(server, QUICK, "Bo").client.view.code == ann.client.view.code
    pool.wait_for_ticks(ann, 70)
    figures = server.metrics()
    assert server.get("healthz") == "full\n"
    assert (figures["dodgeball_spare_rooms"], figures["dodgeball_refused_total load"]) == (0, 1)
    assert all(figures[f"dodgeball_{name}"] > 0 for name in ("load", "promised_load", "room_cost"))


@pytest.mark.parametrize("relayed", [False, True])
def test_a_player_who_is_still_sending_is_told_why_they_were_disconnected(serve, pool, relayed):
    """A socket that is closed at once answers later data with a reset, and the player loses what they have not read."""

    async def reason_for_removal(server, host):
        url = f"{server.address}ws?room={host.client.view.code}"
        async with ClientSession() as session, session.ws_connect(url) as ws:
            await ws.send_bytes(encode(Hello("Bo")))
            number = decode(await ws.receive_bytes(), messages.REPLIES).you
            # The event loop is blocked from here until the pings have gone, so nothing is read.
            pool.until(lambda: len(host.client.view.people) == 2)
            host.client.send(messages.Remove(number))
            pool.until(lambda: len(host.client.view.people) == 1)
            for _ in range(3):
                await ws.send_bytes(encode(Ping(0, 0)))
                time.sleep(0.02)
            replies = [decode(each.data, messages.REPLIES) async for each in ws]
        return replies[-1]

    with redis(port := free_port()):
        owner = serve("--redis", f"redis://127.0.0.1:{port}")
        entry = serve("--redis", f"redis://127.0.0.1:{port}") if relayed else owner
        assert run(reason_for_removal(entry, pool.join(owner, NEW))) == Disconnect(Problem(Code.REMOVED))


def test_a_full_process_passes_a_new_room_to_one_that_has_space(serve, pool):
    with redis(port := free_port()):
        full, spare = (serve("--redis", f"redis://127.0.0.1:{port}", "--max-rooms", limit) for limit in ("1", "2"))
        pool.join(full, NEW)
        code = pool.join(spare, QUICK).client.view.code
        pool.until(lambda: code in full.get("rooms"))  # The scan that finds the room also finds the vacancy.
        assert pool.join(full, NEW).client.view
        assert [each.metrics()["dodgeball_rooms"] for each in (full, spare)] == [1, 2]
