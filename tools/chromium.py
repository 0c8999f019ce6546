"""Opens the game in headless Chromium, for the tests, the benchmarks and the pictures."""

import io
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import brotli
from playwright.sync_api import Browser, Page, Route, sync_playwright

from game.compiled_core import source_files
from game.paths import STAMP

LOAD_MS = 120_000
ARGUMENTS = (
    *("--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"),
    # WebRTC works between pages on a machine with no network, and no page can reach a public relay or STUN server.
    *("--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
)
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
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        yield browser
        browser.close()


def replace_files(page: Page, files: Mapping[str, str]) -> None:
    """Have the page load the game with some files replaced or added, as it does from `pygbag .`."""

    def name_an_archive(route: Route) -> None:
        route.fulfill(
            response=(sent := route.fetch()), body=sent.body().replace(b'archive=""', b'archive="edited.apk"')
        )

    def send_archive(route: Route) -> None:
        changed = io.BytesIO()
        with ZipFile(io.BytesIO(game_archive(page, route.request.url))) as old, ZipFile(changed, "w") as new:
            contents = {name: old.read(name) for name in old.namelist()}
            if source_files().intersection(files):
                contents.pop(f"assets/{STAMP}", None)  # which says that the compiled modules' sources are left out
            for name, data in (contents | {f"assets/{name}": text.encode() for name, text in files.items()}).items():
                new.writestr(name, data)
        route.fulfill(body=changed.getvalue())

    page.route(lambda url: urlsplit(url).path.endswith("/"), name_an_archive)
    page.route(lambda url: urlsplit(url).path.endswith(".apk"), send_archive)


def game_archive(page: Page, address: str) -> bytes:
    """Download a site's zip of the game. The benchmarks also use releases in which that is not a pack."""
    release = page.request.get(urljoin(address, "release.json")).json()
    name = next(name for name in release["files"] if ".apk" in name)
    data = page.request.get(urljoin(address, name)).body()
    return bytes(brotli.decompress(data)) if name.endswith(".pack") else data


def open_game(page: Page, address: str, query: str = "play=playground&scale=1") -> None:
    page.goto(f"{address}?{query}")
    _wait_for(page, "window.dodgeball")


def run_python(page: Page, address: str, source: str, *arguments: object, files: Mapping[str, str] = {}) -> Any:  # noqa: ANN401  (JSON)
    """Call `run(*arguments)` of a module's source in the page's Pyodide, in place of the game."""
    main = (
        "import json, job, pyodide.code\n"
        "report = pyodide.code.run_js('(text) => void (window.result = text)')\n"
        f"async def main(): report(json.dumps(job.run(*json.loads({json.dumps(arguments)!r}))))\n"
    )
    replace_files(page, {"job.py": source, "main.py": main, **files})
    page.goto(address)
    _wait_for(page, "window.result", timeout=10 * LOAD_MS)
    return json.loads(page.evaluate("result"))


def _wait_for(page: Page, expression: str, timeout: float = LOAD_MS) -> None:
    page.wait_for_function(f"{expression} || document.body.dataset.state === 'failed'", timeout=timeout)
    if not page.evaluate(f"!!{expression}"):
        raise RuntimeError(page.inner_text("#failure"))
