"""What a whole frame costs on the main thread."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import numpy as np
from msgspec.structs import replace
from playwright.sync_api import Browser, Page, ViewportSize

from game.content.arenas import shipped
from game.content.level import Ball, Level
from game.content.level_writer import to_toml
from game.editor.sculpt import with_heights
from game.paths import PLAYGROUND, ROOT
from game.sim.level_geometry import terrain_of
from tools.chromium import LOAD_MS, open_game, replace_files
from tools.page_objects import Player, choose_file

Row = dict[str, Any]

SIZE: ViewportSize = {"width": 960, "height": 540}
# Adds up, for each frame, the time of all the page's callbacks.
TIMER = """
window.costs = new Map();
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((now) => {
  const start = performance.now();
  callback(now);
  costs.set(now, (costs.get(now) ?? 0) + performance.now() - start);
});
"""
_ROUNDS = 5
_RECORD = """async (seconds) => {
  const frames = [];
  for (let s = dodgeball.state(); s.t < seconds; ) {
    await new Promise(requestAnimationFrame);
    s = dodgeball.state();
    frames.push({
      ...s.frame,
      balls_awake: s.balls.filter((ball) => !ball.asleep).length,
      dummies_down: s.dummies.filter((dummy) => !dummy.standing).length,
    });
  }
  return frames;
}"""


def spread(values: Iterable[float], digits: int = 2) -> str:
    """The median of some rounds, and their range."""
    rounds = sorted(values)
    return f"{median(rounds):.{digits}f} ({rounds[0]:.{digits}f} to {rounds[-1]:.{digits}f})"


def p99(costs: Sequence[float]) -> float:
    return quantiles(costs, n=100, method="inclusive")[98]


def measure(player: Player, seconds: float) -> Row:
    """Each round begins with a restart, once the browser has had time to optimise the WebAssembly."""
    player.pass_time(8)
    rounds = []
    for _ in range(_ROUNDS):
        player.page.keyboard.press("Backspace")
        player.wait("s.t < 1")
        rounds.append(player.page.evaluate(_RECORD, seconds))
    frames = [frame for each in rounds for frame in each]
    costs = [frame["ms"] for frame in frames]
    return {
        "median_ms": round(median(costs), 1),
        "p10_ms": round(quantiles(costs, n=10)[0], 1),
        "p99_ms": round(p99(costs), 1),
        "rounds_ms": [round(median(frame["ms"] for frame in each), 1) for each in rounds],
        **{key: median(frame[key] for frame in frames) for key in ("triangles", "balls_awake", "dummies_down")},
    }


def _open(page: Page, address: str, level: str) -> Player:
    replace_files(page, {PLAYGROUND.relative_to(ROOT).as_posix(): level})
    open_game(page, address)
    return Player(page)


def _with_balls(count: int) -> Level:
    """The playground, with balls flying and rolling about in front of the spawn."""
    random, level = Random(1), shipped("playground")
    balls = [
        Ball(
            (random.uniform(-7, 7), random.uniform(2, 5), random.uniform(-9, 1)),
            (random.uniform(-5, 5), random.uniform(-5, 5), random.uniform(-5, 5)),
        )
        for _ in range(count - len(level.ball))
    ]
    return replace(level, ball=(*level.ball, *balls))


def playground(browser: Browser, address: str) -> Iterator[Row]:
    for count in (50, 200):
        with browser.new_page(viewport=SIZE) as page:
            yield {"balls": count, **measure(_open(page, address, to_toml(_with_balls(count))), 10)}


def growth(browser: Browser, address: str) -> Iterator[Row]:
    """The playground with 50 balls, and then with ten times its balls, its boxes or its terrain's cells."""
    usual, random = _with_balls(50), Random(2)
    assert usual.terrain
    boxes = [
        replace(box, center=(random.uniform(-20, 20), box.center[1], random.uniform(-20, 0))) for box in usual.box * 9
    ]
    ground = terrain_of(usual.terrain)
    lines = (np.linspace(each[0], each[-1], round(len(each) * 10**0.5)) for each in (ground.xs, ground.zs))
    levels = {
        "usual": usual,
        "balls": _with_balls(500),
        "boxes": replace(usual, box=(*usual.box, *boxes)),
        "terrain": replace(usual, terrain=with_heights(usual.terrain, ground.height_at(*np.meshgrid(*lines)))),
    }
    costs = {}
    for name, level in levels.items():
        with browser.new_page(viewport=SIZE) as page:
            costs[name] = measure(_open(page, address, to_toml(level)), 3)["median_ms"]
        yield {"ten_times": name, "median_ms": costs[name], "times_usual": round(costs[name] / costs["usual"], 1)}


def record(page: Page, seconds: float) -> Row:
    """Of a page that was opened with TIMER, once the browser has had time to optimise the WebAssembly."""
    page.wait_for_timeout(8000)
    page.evaluate("costs.clear()")
    page.wait_for_timeout(1000 * seconds)
    costs = page.evaluate("[...costs.values()]")
    return {
        "median_ms": round(median(costs), 1),
        "p99_ms": round(p99(costs), 1),
        "frames_per_s": round(len(costs) / seconds),
    }


def model(browser: Browser, address: str) -> Iterator[Row]:
    """Importing the file that DODGEBALL_MODEL names, loading it again, and three dummies falling in it."""
    if not (path := os.environ.get("DODGEBALL_MODEL")):
        yield {"skipped": "name a model in DODGEBALL_MODEL"}
        return
    level = re.sub(r"\[\[dummy]]\n(.+\n)+", "", PLAYGROUND.read_text(encoding="utf-8"))
    for x in (-2.4, 0, 2.4):  # near enough for the finest detail, and each with a ball on its way
        level += f"[[dummy]]\nposition = [{x}, 0, 1]\n[[ball]]\nposition = [{x}, 1.3, 2]\nvelocity = [0, 0, -24]\n"
    with browser.new_page(viewport=SIZE) as page:
        player = _open(page, address, level)
        player.pass_time(3)
        page.click("#go-more")
        start = perf_counter()
        choose_file(page, "Use your own model…", Path(path))
        page.wait_for_selector("#preview", timeout=LOAD_MS)
        imported = perf_counter() - start
        open_game(page, address)
        loaded = page.evaluate("performance.getEntriesByName('load the model')[0].duration") / 1000
        yield {
            "model": Path(path).name,
            "import_s": round(imported, 1),
            "load_s": round(loaded, 2),
            **measure(player, 1.4),
        }
