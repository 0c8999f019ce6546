"""Drives the game in headless Chromium, for the tests, the benchmarks and the screenshot."""

import io
import json
import os
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from playwright.sync_api import Browser, Page, Route, sync_playwright

from game.app.controls import SENSITIVITY
from game.content.level import Level
from game.content.level_file import parse_level

LOAD_MS = 120_000
_NAMES = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, (os.environ.get("DODGEBALL_CHROMIUM", ""), *_NAMES, *_PLACES))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"]
        )
        yield browser
        browser.close()


class _Host(ThreadingHTTPServer):
    request_queue_size = 64  # with the usual 5, a browser's sixth connection waits a second


@contextmanager
def serving(folder: Path, sent: list[str] | None = None) -> Iterator[str]:
    """A plain static host on loopback. Yields its address, and adds to `sent` each path whose contents it sends."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            if sent is not None and code == 200:
                sent.append(self.path)

        def log_message(self, *_: object) -> None:
            pass

    with _Host(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def replace_files(page: Page, files: Mapping[str, str]) -> None:
    """Have the page receive the game's archive with some files replaced or added."""

    def rewrite(route: Route) -> None:
        changed = io.BytesIO()
        with ZipFile(io.BytesIO(route.fetch().body())) as old, ZipFile(changed, "w") as new:
            contents = {name: old.read(name) for name in old.namelist()}
            for name, data in (contents | {f"assets/{name}": text.encode() for name, text in files.items()}).items():
                new.writestr(name, data)
        route.fulfill(body=changed.getvalue())

    page.route("**/*.apk*", rewrite)


def open_game(page: Page, address: str, query: str = "play=playground&scale=1") -> None:
    page.goto(f"{address}?{query}")
    _wait_for(page, "window.dodgeball")


def run_python(page: Page, address: str, source: str, *arguments: object) -> Any:  # noqa: ANN401  (JSON)
    """Call `run(*arguments)` of a module's source in the page's Pyodide, in place of the game."""
    main = (
        "import json, js, job\n"
        f"async def main(): js.window.result = json.dumps(job.run(*json.loads({json.dumps(arguments)!r})))\n"
    )
    replace_files(page, {"job.py": source, "main.py": main})
    page.goto(address)
    _wait_for(page, "window.result", timeout=10 * LOAD_MS)
    return json.loads(page.evaluate("result"))


def _wait_for(page: Page, expression: str, timeout: float = LOAD_MS) -> None:
    page.wait_for_function(f"{expression} || document.body.dataset.state === 'failed'", timeout=timeout)
    if not page.evaluate(f"!!{expression}"):
        raise RuntimeError(page.inner_text("#failure"))


class Player:
    """Someone at the keyboard and mouse."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._pointer = (0.0, 0.0)

    def state(self) -> dict[str, Any]:
        described: dict[str, Any] = self.page.evaluate("dodgeball.state()")
        return described

    def wait(self, condition: str, seconds: float = 30) -> None:
        """Until a JavaScript condition on the state `s` holds."""
        self.page.wait_for_function(
            f"() => {{ const s = dodgeball.state(); return {condition}; }}", timeout=1000 * seconds
        )

    def pass_time(self, seconds: float) -> None:
        """Of the game's own, so that a slow machine changes nothing."""
        self.wait(f"s.t >= {self.state()['t'] + seconds}", 30 + 10 * seconds)

    def pass_frames(self, count: int) -> None:
        self.wait(f"s.frame.count >= {self.state()['frame']['count'] + count}")

    def lock(self) -> None:
        box = self.page.locator("#play").bounding_box()
        assert box is not None
        self._pointer = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.click(*self._pointer)
        self.page.wait_for_function("document.body.dataset.state === 'playing'")
        self.page.wait_for_timeout(100)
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
    """Someone in the editor. Places are in the page's pixels."""

    def level(self) -> Level:
        self.pass_frames(2)
        return parse_level(self.state()["editor"]["level"].encode())

    def click(self, label: str, times: int = 1) -> None:
        for _ in range(times):
            self.wait(f"{json.dumps(label)} in s.editor.buttons")
            self.page.mouse.click(*self.state()["editor"]["buttons"][label])
            self.pass_frames(2)

    def drag(self, start: tuple[float, float], end: tuple[float, float] | None = None, seconds: float = 0) -> None:
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        self.pass_frames(2)
        mouse.move(*end or start, steps=4)
        self.page.wait_for_timeout(1000 * seconds)
        mouse.up()
        self.pass_frames(2)
