"""A room in a player's page: twelve people on a bad connection, and how soon the room goes on without its host."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from urllib.request import urlopen

from playwright.sync_api import Browser, Error, Page

from game.paths import ROOT
from game.site.build import build_site
from tools.bench.frames import SIZE, Row, spread
from tools.bench.match_page import MatchPage
from tools.chromium import LOAD_MS, open_game
from tools.lag_proxy import lossy_proxy
from tools.light_pages import JOIN
from tools.page_objects import Player
from tools.rendezvous import is_available, only_through_turn, rendezvous
from tools.static_host import serving

_GUESTS, _ROUNDS = 11, 11
_TURN, _UPLOADING, _LOOK_INTERVAL, _MOST_CATCHING = 3, 30, 3, 600  # seconds
_CATCHES = 100
_POLL_MS = 100
_PACKET_HEADERS = 28  # bytes of IP and UDP
# Passes a light page's messages to and from scripted_guests.py.
_BRIDGE = """(bridge) => {
  const link = room.connect();
  const socket = Object.assign(new WebSocket(bridge), {
    binaryType: "arraybuffer",
    onmessage: ({ data }) => link.send(new Uint8Array(data, 1), new Uint8Array(data)[0] === 1),
    onopen: () => setInterval(() => link.take().forEach((data) => socket.send(data)), 1000 / 60),
  });
}"""
_LIST_CONNECTIONS = """window.connections = [];
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(...all) { super(...all); connections.push(this); }
};"""
_SENT = """async (headers) => Promise.all(connections.filter((each) => each.connectionState === "connected").map(
  async (each) => [...(await each.getStats()).values()].filter(({ type }) => type === "transport")
    .reduce((sum, { bytesSent, packetsSent }) => sum + bytesSent + headers * packetsSent, 0)))"""


def friends(browser: Browser, _: str) -> Iterator[Row]:
    if not is_available():
        yield {"skipped": "it needs coturn and nostr-relay, on Linux"}
        return
    with (
        rendezvous() as servers,
        TemporaryDirectory() as folder,
        serving(build_site(Path(folder), peers=servers.options())) as address,
    ):
        with lossy_proxy(servers.turn_port) as far_turn:
            yield _hosts_frame(browser, address, far_turn)
            yield from _full_room(browser, address, far_turn)
        yield {"takeover_after_a_crash_s": spread(_takeover(browser, address) for _ in range(3))}


@contextmanager
def _room(browser: Browser, address: str, far_turn: int, people: int) -> Iterator[tuple[Page, str]]:
    """A 6-a-side Brawl, hosted from behind the lossy proxy. Yields the host's page, and the guests' script's URL."""
    with ExitStack() as stack:
        command = [sys.executable, "-m", "tools.bench.scripted_guests"]
        process = stack.enter_context(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True))
        stack.callback(process.kill)
        assert process.stdout
        guests = f"127.0.0.1:{int(process.stdout.readline())}"
        host = stack.enter_context(browser.new_page(viewport=SIZE))
        host.add_init_script(only_through_turn(far_turn) + _LIST_CONNECTIONS)
        _open_held(host, f"{address}?room=new")
        _run_until(host, "s.room")
        for choice in ("[name=mode][value=brawl]", "[name=size][value='6']", "[name=skill][value=medium]"):
            host.evaluate("(choice) => document.querySelector(`#room-form ${choice}`).click()", choice)
            host.evaluate("runFrames(500)")
        code, guest_pages = Player(host).state()["room"]["code"], stack.enter_context(browser.new_context())
        for count in range(2, people + 1):
            (page := guest_pages.new_page()).goto(f"{address}NOTICES.txt")
            page.evaluate(JOIN, {"code": code, "election": f"ws://{guests}/election"})
            page.wait_for_function("room.isOpen", timeout=LOAD_MS, polling=_POLL_MS)
            page.evaluate(_BRIDGE, f"ws://{guests}/play")
            _run_until(host, f"s.room.people === {count}")
        _start(host)
        yield host, f"http://{guests}/"


def _open_held(page: Page, address: str) -> None:
    page.add_init_script(path=Path(__file__).with_name("frame_gate.js"))
    page.goto(f"{address}&scale=1")


def _hosts_frame(browser: Browser, address: str, far_turn: int) -> Row:
    """Bots have ten of the seats, as eleven guests on the same machine would fill two cores."""
    with browser.new_page(viewport=SIZE) as offline:
        _open_held(offline, f"{address}?play=match&bots=6&mode=brawl&skill=medium&seed=1")
        (offline_match := MatchPage(offline)).begin_warm_up()
        offline_match.finish_warm_up()
        with _room(browser, address, far_turn, 2) as (host, _):
            host.evaluate("runFrames(8000)")
            return _compare_frames(MatchPage(host), offline_match)


def _full_room(browser: Browser, address: str, far_turn: int) -> Iterator[Row]:
    with _room(browser, address, far_turn, _GUESTS + 1) as (host, guests):
        yield {"upload_to_each_guest_kB_s": spread(_uploads(host), 1)}
        yield _count_catches(host, guests)


def _uploads(host: Page) -> list[float]:
    """The kilobytes that go to each guest in a second of play."""
    before, began = host.evaluate(_SENT, _PACKET_HEADERS), monotonic()
    sleep(_UPLOADING)
    after, seconds = host.evaluate(_SENT, _PACKET_HEADERS), monotonic() - began
    return [(now - then) / seconds / 1000 for then, now in zip(before, after, strict=True)]


def _run_until(page: Page, condition: str) -> None:
    """Run a page whose frames are held back, until a condition on its state `s` holds."""
    page.wait_for_function("window.dodgeball", timeout=LOAD_MS, polling=_POLL_MS)
    deadline = monotonic() + LOAD_MS / 1000
    while not page.evaluate(f"async () => {{ await runFrames(50); const s = dodgeball.state(); return {condition}; }}"):
        if monotonic() > deadline:
            raise TimeoutError(f"never true: {condition}")
        sleep(0.2)


def _start(host: Page) -> None:
    last_match = Player(host).state()["t"]  # where the page stopped, if it missed the end of a match
    host.evaluate("document.getElementById('room-start').click()")
    _run_until(host, f"s.match?.phase === 'play' && s.t !== {last_match}")


def _compare_frames(host: MatchPage, offline: MatchPage) -> Row:
    rounds = [(host.measure(_TURN)["median_ms"], offline.measure(_TURN)["median_ms"]) for _ in range(_ROUNDS)]
    return {
        "host_frame_ms": spread((online for online, _ in rounds), 1),
        "offline_frame_ms": spread((alone for _, alone in rounds), 1),
        "share_of_offline": spread(online / alone for online, alone in rounds),
    }


def _count_catches(host: Page, guests: str) -> Row:
    """The host's page draws nothing meanwhile, as if it were hidden, which leaves the guests enough of two cores."""
    verdicts, deadline = list[bool](), monotonic() + _MOST_CATCHING
    while len(verdicts) < _CATCHES and monotonic() < deadline:
        sleep(_LOOK_INTERVAL)
        report = json.load(urlopen(guests))
        verdicts += report["verdicts"]
        if not report["playing"]:
            _run_until(host, "document.body.dataset.state === 'menu'")
            _start(host)
    _run_until(host, "s.room.ping")
    return {
        "well_timed_catches": len(verdicts),
        "counted": sum(verdicts),
        "people": Player(host).state()["room"]["people"],
    }


def _takeover(browser: Browser, address: str) -> float:
    """Seconds from a crash of the host's page, which says no goodbye, until both guests have their seats again."""
    with ExitStack() as stack:
        host, *guests = (stack.enter_context(browser.new_page(viewport=SIZE)) for _ in range(3))
        open_game(host, address, "room=new&scale=0.15")
        Player(host).wait("s.room", 120)
        for guest in guests:
            open_game(guest, address, f"room={Player(host).state()['room']['code']}&scale=0.15")
            Player(guest).wait("s.room", 120)
        host.click("#room-start")
        for guest in guests:
            Player(guest).wait("s.match")
            Player(guest).lock()
        Player(guests[0]).wait("s.t > 15", 60)
        began = monotonic()
        with suppress(Error):
            host.goto("chrome://crash")
        sleep(2)  # By now each guest's prediction has stopped, and nobody has taken over yet.
        for guest, stopped_at in [(guest, Player(guest).state()["t"]) for guest in guests]:
            Player(guest).wait(f"s.t !== {stopped_at} && s.match.seat !== null", 60)
        return monotonic() - began
