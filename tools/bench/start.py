"""What a visit costs: bytes, the time to the menu and to the first frame, and memory."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

from tools.bench.builds import Build
from tools.bench.comparison import ARENA_MODES, Comparison, Figures, both_sides, ratio
from tools.bench.frames import SIZE, Row
from tools.chromium import ARGUMENTS, LOAD_MS, find_chromium, open_game
from tools.page_objects import Player
from tools.static_host import serving

_MEGABITS_PER_SECOND = 20
_MENU_MS = 1500  # for which the player looks at the loaded menu before pressing Play
_POLL_MS = 200
_LAUNCH_MS = 2500  # in which Chromium loads its own interface, on the cores that the page would need
_STAY_MS = 1000  # for which a first visit lasts after the site has been kept
_HEAP = """
const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
Object.defineProperty(WebAssembly.Memory.prototype, "buffer", { get() { return get.call((window.heap = this)); } });
"""


def start(comparison: Comparison) -> Iterator[Row]:
    def measure(build: Build) -> Figures:
        return visit_a_match(comparison.browser, build.site) | _visit_the_menu(comparison.browser, build)

    rounds = comparison.take_turns(comparison.builds, measure)
    for key in rounds[0][0]:
        yield {**both_sides(rounds, key), "share_of_baseline": ratio(rounds, key)}


def visit_a_match(browser: Browser, site: Path) -> Figures:
    """A first visit, and another after the browser has been closed. The bytes include all that is kept offline."""
    sent = list[str]()

    def megabytes() -> float:
        paths = [site / (urlsplit(path).path[1:] or "index.html") for path in sent]
        sent.clear()
        return sum(path.stat().st_size for path in paths) / 1e6

    with serving(site, sent) as address, TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        with _launched(browser, profile) as page:
            first = _load(page, f"{address}?play=match&scale=1")
            page.wait_for_function("document.body.dataset.kept", timeout=LOAD_MS, polling=_POLL_MS)
            page.wait_for_timeout(_STAY_MS)
            cached = page.evaluate("navigator.storage.estimate().then(({ usage }) => usage / 1e6)")
        figures = {"download_MB": megabytes(), "cache_MB": cached, "first_visit_s": first["frame"]}
        with _launched(browser, profile) as page:
            again = _load(page, f"{address}?play=match&scale=1")
        return figures | {"repeat_visit_s": again["frame"], "repeat_download_MB": megabytes()}


def _visit_the_menu(browser: Browser, build: Build) -> Figures:
    """A first visit on a slow link, up to the first frame of the match behind the menu. Then a match in each arena."""
    with (
        serving(build.site, megabits_per_second=_MEGABITS_PER_SECOND) as address,
        TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        _launched(browser, profile) as page,
    ):
        times = _load(page, f"{address}?scale=1")
        page.wait_for_timeout(_MENU_MS)
        return {
            f"first_visit_at_{_MEGABITS_PER_SECOND}_Mbit_s": times["frame"],
            "usable_menu_s": times["menu"],
            "longest_task_while_loading_s": page.evaluate("longestTask(0, startTimes.frame)"),
            "longest_task_in_menu_s": page.evaluate("longestTask(startTimes.frame, Infinity)"),
            "play_s": page.evaluate("timeToMatch('play')"),
            "change_of_arena_s": max(_change_arena(page, arena) for arena in reversed(ARENA_MODES)),
        }


def _change_arena(page: Page, arena: str) -> float:
    page.evaluate("leaveAndSetUp", {"arena": arena, "mode": ARENA_MODES[arena]})
    return float(page.evaluate("timeToMatch('setup-start')"))


@contextmanager
def _launched(browser: Browser, profile: str) -> Iterator[Page]:
    """A page in a profile on disk. Playwright's usual one is like a private window, and keeps no compiled code."""
    launch = browser.browser_type.launch_persistent_context
    with launch(profile, executable_path=find_chromium(), args=ARGUMENTS, viewport=SIZE) as context:
        context.add_init_script(path=Path(__file__).with_name("start_clock.js"))
        context.pages[0].wait_for_timeout(_LAUNCH_MS)
        yield context.pages[0]


def _load(page: Page, address: str) -> Figures:
    page.goto(address)
    finished = "startTimes.frame || document.body.dataset.state === 'failed'"
    page.wait_for_function(finished, timeout=LOAD_MS, polling=_POLL_MS)
    times: Figures = page.evaluate("startTimes")
    if "frame" not in times:
        raise RuntimeError(page.inner_text("#failure"))
    return times


def memory(browser: Browser, address: str) -> Iterator[Row]:
    """Watching 6-a-side, with a rematch as soon as one ends. DODGEBALL_MINUTES shortens it."""
    with browser.new_page(viewport=SIZE) as page:
        page.add_init_script(_HEAP)
        open_game(page, address, "play=demo&bots=6&arena=works&mode=brawl&skill=medium&scale=1")
        Player(page).lock()
        sizes = []
        for second in range(60 * int(os.environ.get("DODGEBALL_MINUTES", "10")) + 1):
            if second % 60 == 0:
                sizes.append(round(page.evaluate("heap.buffer.byteLength") / 1e6))
            if page.is_visible("#rematch"):
                page.click("#rematch")
            page.wait_for_timeout(1000)
        yield {"heap_MB_by_minute": sizes}
