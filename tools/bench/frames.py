"""What a whole frame costs on the main thread."""

from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser

from game.content.level_file import load_level
from game.paths import PLAYGROUND, ROOT
from tools.chromium import Player, open_game, replace_files

Row = dict[str, Any]

_RECORD = """async (seconds) => {
  const frames = [];
  for (let s = dodgeball.state(); s.t < seconds; ) {
    await new Promise(requestAnimationFrame);
    s = dodgeball.state();
    frames.push({ ...s.frame, awake: s.balls.filter((ball) => !ball.asleep).length });
  }
  return frames;
}"""


def measure(player: Player, seconds: float) -> Row:
    """From a restart of the level, once the browser has had time to optimise the WebAssembly."""
    player.pass_time(4)
    player.page.keyboard.press("Backspace")
    player.wait("s.t < 1")
    frames = player.page.evaluate(_RECORD, seconds)
    costs = [frame["ms"] for frame in frames]
    return {
        "median_ms": round(median(costs), 1),
        "p99_ms": round(quantiles(costs, n=100)[98], 1),
        "triangles": median(frame["triangles"] for frame in frames),
        "balls_awake": median(frame["awake"] for frame in frames),
        "frames": len(frames),
    }


def playground(browser: Browser, address: str) -> Iterator[Row]:
    """The view from the spawn, with balls flying and rolling about in front of it."""
    for count in (50, 200):
        random, level = Random(1), PLAYGROUND.read_text(encoding="utf-8")
        for _ in range(count - len(load_level(PLAYGROUND).ball)):
            position = [random.uniform(-7, 7), random.uniform(2, 5), random.uniform(-9, 1)]
            level += f"[[ball]]\nposition = {position}\nvelocity = {[random.uniform(-5, 5) for _ in range(3)]}\n"
        with browser.new_page(viewport={"width": 960, "height": 540}) as page:
            replace_files(page, {PLAYGROUND.relative_to(ROOT).as_posix(): level})
            open_game(page, address)
            yield {"balls": count, **measure(Player(page), 10)}
