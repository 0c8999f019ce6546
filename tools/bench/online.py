"""How online play feels on a bad connection."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import quantiles
from subprocess import DEVNULL
from time import monotonic, sleep

from playwright.sync_api import Browser, Page

from game.match_setup import Setup
from game.net.client.connection import Client
from game.net.messages import NEW, Configure, Hello, Start
from game.physics.units import TICK
from game.platform.desktop.websocket import WebSocketTransport
from game.sim.match.match import Phase
from game.site.build import build_site
from tools.bench.frames import SIZE, TIMER, Row, record
from tools.chromium import open_game
from tools.lag_proxy import lag_proxy
from tools.page_objects import Player
from tools.scripted_client import Catcher, Plan, ScriptedClient, Wanderer
from tools.server_fixture import game_server

_ROOMY = "--max-per-address", "200"
_STROLL = """window.stroll = setInterval(() => {
  const code = ["KeyW", "KeyA", "KeyS", "KeyD"][Math.floor(Math.random() * 4)];
  dispatchEvent(new KeyboardEvent(Math.random() < 0.5 ? "keydown" : "keyup", { code }));
}, 150), 0"""
_PRESSES = 100
# Counts the frames from a key's press until the player's own position has changed, if the player is in.
_ANSWER = """async (code) => {
  const place = () => { const s = dodgeball.state(); return s.players[s.match.seat].position; };
  await new Promise(requestAnimationFrame);
  const [before, { match }] = [place(), dodgeball.state()];
  if (match.phase !== "play" || match.players[match.seat].out) return null;
  dispatchEvent(new KeyboardEvent("keydown", { code }));
  let frames = 0;
  do await new Promise(requestAnimationFrame), frames++;
  while (Math.abs(place()[0] - before[0]) < 0.002 && frames < 30);
  dispatchEvent(new KeyboardEvent("keyup", { code }));
  return frames;
}"""


def netcode(browser: Browser, address: str) -> Iterator[Row]:
    """Through the bad connection of tools/lag_proxy.py: first a page, then scripted players."""
    with game_server(build_site(), *_ROOMY, log=DEVNULL) as server, lag_proxy(server.port) as far:
        with browser.new_page(viewport=SIZE) as page:
            yield _played(page, far)
        duels = [(Catcher(seed), Setup("brawl", "court", 1, "medium")) for seed in range(4)]
        yield _scripted(far, 200, duels)
        yield _scripted(far, 60, [(Wanderer(1), Setup("classic", arena)) for arena in ("court", "park", "works")])


def _played(page: Page, far: str) -> Row:
    page.add_init_script(TIMER)
    open_game(page, far, "room=quick&scale=1")
    player = Player(page)
    player.wait("s.match")
    if page.is_visible("#play"):
        player.lock()
    page.evaluate(_STROLL)
    row = record(page, 30)
    page.evaluate("clearInterval(stroll), dispatchEvent(new Event('playstop'))")
    counted, deadline = list[int](), monotonic() + 300
    while len(counted) < _PRESSES and monotonic() < deadline:
        page.wait_for_timeout(500)
        if frames := page.evaluate(_ANSWER, ("KeyA", "KeyD")[len(counted) % 2]):
            counted.append(frames)
    return {
        **row,
        "presses": len(counted),
        "moved_on_the_next_frame": counted.count(1),
        "most_frames": max(counted),
    }


def _scripted(address: str, seconds: float, rooms: Sequence[tuple[Plan, Setup]]) -> Row:
    """Each is alone in a room with bots, and starts a new match when one ends."""
    peers = [
        ScriptedClient(Client(partial(WebSocketTransport, address), NEW, Hello("Pilot")), plan) for plan, _ in rooms
    ]
    corrections, verdicts, asked = list[float](), list[bool](), dict[ScriptedClient, float]()

    def collect(peer: ScriptedClient) -> None:
        if peer.session and isinstance(peer.plan, Catcher):
            verdicts.extend(peer.plan.verdicts(peer))
            peer.plan.presses, peer.events = [], []

    start = last = monotonic()
    while (now := monotonic()) < start + seconds:
        for peer, (_, setup) in zip(peers, rooms, strict=True):
            peer.frame(now - last)
            if peer.client.view and not peer.client.view.playing and now > asked.get(peer, 0) + 2:
                collect(peer)
                peer.client.send(Configure(setup))
                peer.client.send(Start())
                asked[peer] = now
            if (session := peer.session) and session.seat is not None and isinstance(peer.plan, Wanderer):
                free = session.match.phase == Phase.PLAY and not session.match.players[session.seat].out
                corrections += session.corrections if free else ()
                session.corrections.clear()
        last = now
        sleep(max(now + TICK - monotonic(), 0))
    for peer in peers:
        collect(peer)
        peer.client.leave()
    if verdicts:
        return {"well_timed_catches": len(verdicts), "counted": sum(verdicts)}
    return {
        "corrections": len(corrections),
        "under_5_cm": round(sum(each < 0.05 for each in corrections) / len(corrections), 4),
        "p95_cm": round(100 * quantiles(corrections, n=20)[18], 2),
    }
