"""The time from `./build.sh serve` in a fresh clone to a match in the page, and from an edit to playing it."""

import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from playwright.sync_api import Browser

from game.errors import UserError
from game.site import pyodide_runtime
from tools.bench.builds import export
from tools.bench.frames import SIZE, Row
from tools.chromium import open_game

_COMPILED_MODULE = "game/sim/throws.py"


def first_build(browser: Browser, baseline: str) -> Iterator[Row]:
    """Each has one turn, since that takes minutes. It measures the last commit, and not changes since."""
    for revision in (baseline, "HEAD"):
        with TemporaryDirectory() as work:
            yield {"commit": revision, **_measure(browser, revision, Path(work))}


def _measure(browser: Browser, revision: str, work: Path) -> Row:
    export(revision, clone := work / "clone")
    caches, pygame = work / "caches", pyodide_runtime.pygame().parent
    shutil.copytree(pygame, caches / "dodgeball" / pygame.name)  # Most people download it, so it is not counted.
    places = {"XDG_CACHE_HOME": caches, "npm_config_cache": caches / "npm", "DODGEBALL_CACHE": caches / "dodgeball"}
    environment = os.environ | {name: str(path) for name, path in places.items()} | {"PYTHONPATH": ""}
    command, start = ["sh", "build.sh", "serve", "--port", "0"], monotonic()
    with subprocess.Popen(
        command, cwd=clone, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            address = _wait_for(server, "Play at").split()[-1]
            if not _play(browser, address):
                raise UserError(f"the first match of {revision} ran interpreted")
            figures: Row = {"to_a_match_s": round(monotonic() - start)}
            if revision == "HEAD":
                _wait_for(server, "has the compiled code")  # the FBX reader, which is made behind the page
                start = monotonic()
                (clone / _COMPILED_MODULE).write_bytes((clone / _COMPILED_MODULE).read_bytes() + b"# an edit\n")
                _wait_for(server, "has your edit")
                figures["edit_to_site_s"] = round(monotonic() - start, 1)
                _play(browser, address)
                figures["edit_to_a_match_s"] = round(monotonic() - start, 1)
            return figures
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def _wait_for(server: subprocess.Popen[str], words: str) -> str:
    for line in server.stdout or ():
        if words in line:
            return line
    raise UserError(f"`./build.sh serve` ended before it said {words!r}")


def _play(browser: Browser, address: str) -> bool:
    """Wait for a match's first frame, and return whether its simulation is compiled."""
    with browser.new_page(viewport=SIZE) as page:
        open_game(page, address, "play=match")
        return bool(page.evaluate("performance.getEntriesByName('simulation is compiled').length"))
