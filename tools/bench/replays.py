"""What replays cost: the file, a link, recording a tick, and seeking in the page."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from game.bots.headless_match import play_headless_match
from game.match_setup import Setup, new_match
from game.physics.units import TICK_RATE
from game.replay import replay_file
from game.replay.recording import Recording
from game.sim.arena import shipped_arena
from tools.bench.frames import SIZE, Row
from tools.chromium import open_game, run_python
from tools.page_objects import Player, choose_file, press_in_more

_SEEKS = 60
_SEEK = """async (frame) => {
  const playhead = document.getElementById("playhead");
  await new Promise(requestAnimationFrame);
  playhead.value = frame;
  playhead.dispatchEvent(new Event("input"));
  await new Promise(requestAnimationFrame);
  return dodgeball.state().frame.ms;
}"""
_RECORD = """
from time import perf_counter
from game.app.sessions.local import LocalSession
from game.match_setup import Setup, new_match
from game.replay.recording import Recording
from game.sim.arena import shipped_arena

def run():
    setup = Setup("brawl", "works", 6, "medium")
    session = LocalSession(new_match(shipped_arena("works"), setup), setup, 1, demo=True)
    recording, spent = Recording.of(session.match), 0.0
    for _ in range(3000):
        for tick in session.advance(1 / 60, None):
            start = perf_counter()
            recording.add(session.match, tick.events)
            spent += perf_counter() - start
    return 1000 * spent / recording.length
"""


def record(setup: Setup, seed: int = 1) -> Recording:
    match = new_match(shipped_arena(setup.arena), setup)
    recording = Recording.of(match)
    play_headless_match(match, (setup.skill,) * 2, seed, lambda: recording.add(match, match.events))
    return recording


def replays(browser: Browser, address: str) -> Iterator[Row]:
    recording, random = record(Setup("brawl", "works", 6, "medium")), Random(1)
    data, starts = replay_file.pack(recording), range(0, recording.length - 600, 900)
    links = [len(replay_file.to_link(recording.excerpt(first, first + 600, 0))) for first in starts]
    per_five_minutes = len(data) / recording.length * 300 * TICK_RATE
    yield {"file_MB_for_5_minutes": round(per_five_minutes / 1e6, 2), "longest_link": max(links)}
    with browser.new_page(viewport=SIZE) as page:
        yield {"recording_ms_a_tick": round(run_python(page, address, _RECORD), 3)}
    with browser.new_page(viewport=SIZE) as page, TemporaryDirectory() as folder:
        (path := Path(folder, "match.replay")).write_bytes(data)
        open_game(page, address, "scale=1")
        press_in_more(page, "#go-replays")
        choose_file(page, "Open a file…", path)
        Player(page).wait("s.replay?.seconds > 3")
        costs = [page.evaluate(_SEEK, random.randrange(recording.length)) for _ in range(_SEEKS)]
        yield {"seek_ms": round(median(costs)), "slowest_seek_ms": round(max(costs))}
