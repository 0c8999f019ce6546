"""Drives the game's page through Playwright, for the tests, the benchmarks and the docs' screenshots."""

import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Frame, Page

from game.content.level import Level
from game.content.level_reader import parse_level
from game.ui.controls import SENSITIVITY

_PLAYING = "document.body.dataset.state === 'playing'"
_FAILED = "document.body.dataset.state === 'failed'"
_HINT = "document.getElementById('hint')?.textContent"
# The editor has no simulated clock. Its brush counts each frame's duration up to 0.1 s, and so does this.
_PASS_BRUSH_TIME = """async (seconds) => {
  for (let last = performance.now(), now; seconds > 0; last = now) {
    now = await new Promise(requestAnimationFrame);
    seconds -= Math.min((now - last) / 1000, 0.1);
  }
}"""


def press_in_more(page: Page | Frame, button: str) -> None:
    """Click a button of the More menu, or the same one in the pause menu. From the main menu, it opens More first."""
    page.wait_for_selector(f"{button}, #go-more")
    if not page.is_visible(button):
        page.click("#go-more")
    page.click(button)


def choose_file(page: Page, button: str, path: Path) -> None:
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(path)


class Player:
    """Plays the game with the keyboard and mouse."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._pointer = (0.0, 0.0)

    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = self.page.evaluate("dodgeball.state()")
        return state

    def wait(self, condition: str, seconds: float = 30) -> None:
        """Wait until a JavaScript condition on the state `s` holds."""
        predicate = f"() => {{ const s = dodgeball.state(); return {_FAILED} || ({condition}); }}"
        self.page.wait_for_function(predicate, timeout=1000 * seconds)
        if self.page.evaluate(_FAILED):
            raise RuntimeError(self.page.inner_text("#failure"))

    def pass_time(self, seconds: float) -> None:
        """Wait for simulated time to pass, so that a slow machine gives the same result."""
        self.wait(f"s.t >= {self.state()['t'] + seconds}", 30 + 10 * seconds)

    def pass_frames(self, count: int) -> None:
        self.wait(f"s.frame.count >= {self.state()['frame']['count'] + count}")

    def lock(self) -> None:
        """Click Play until play starts. Chromium refuses a new pointer lock for 1.25 s after Esc."""
        deadline = time.monotonic() + 30
        while True:
            self.page.wait_for_function(f"{_PLAYING} || document.getElementById('play')?.checkVisibility()")
            if not (box := self.page.evaluate("document.getElementById('play')?.getBoundingClientRect().toJSON()")):
                break  # A room's match may start play by itself.
            self._pointer = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self.page.mouse.click(*self._pointer)
            self.page.wait_for_function(f"{_PLAYING} || {_HINT}")  # A refusal is reported in the hint.
            if self.page.evaluate(_PLAYING):
                break
            assert time.monotonic() < deadline, "the browser keeps refusing the pointer lock"
        self.page.wait_for_function("!document.body.classList.contains('just-locked')")  # Large moves count again.
        self.pass_frames(2)

    def move_mouse(self, right: float, down: float) -> None:
        self._pointer = self._pointer[0] + right, self._pointer[1] + down
        self.page.mouse.move(*self._pointer)
        self.pass_frames(2)

    def face(self, yaw: float, pitch: float) -> None:
        view = self.state()["view"]
        self.move_mouse(((view["yaw"] - yaw + 180) % 360 - 180) / SENSITIVITY, (view["pitch"] - pitch) / SENSITIVITY)

    def hold(self, key: str, seconds: float) -> None:
        self.page.keyboard.down(key)
        self.pass_time(seconds)
        self.page.keyboard.up(key)

    def throw(self, charge_seconds: float = 0) -> None:
        self.page.mouse.down()
        self.pass_time(charge_seconds)
        self.page.mouse.up()


class Builder(Player):
    """Uses the level editor. Positions are in CSS pixels."""

    def level(self) -> Level:
        self.pass_frames(2)
        return parse_level(self.state()["editor"]["level"].encode())

    def click(self, name: str, times: int = 1) -> None:
        for _ in range(times):
            self.page.locator("#editor").get_by_role("button", name=name, exact=True).click()
            self.pass_frames(2)

    def drag(self, start: tuple[float, float], end: tuple[float, float] | None = None, seconds: float = 0) -> None:
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        self.pass_frames(2)
        mouse.move(*end or start, steps=4)
        self.page.evaluate(_PASS_BRUSH_TIME, seconds)
        mouse.up()
        self.pass_frames(2)
