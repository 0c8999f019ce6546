"""A page in a 6-a-side match, which runs only while it is being measured."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize

from tools.bench.comparison import ARENA_MODES, Comparison, Figures
from tools.bench.frames import SIZE, p99
from tools.chromium import LOAD_MS
from tools.static_host import serving

_WARM_UP = 8  # seconds, in which the countdown ends and the browser optimises the WebAssembly
_SLICE_MS = 1000  # between looks at the match's phase
_POLL_MS = 100  # Playwright would poll on animation frames, which are held back
_STATE = """() => {
  const { t, match, frame } = dodgeball.state();
  return { t, phase: match.phase, scale: frame.width / innerWidth };
}"""


@dataclass
class Frames:
    """The frames of play that have been measured so far."""

    costs: list[float] = field(default_factory=list)  # milliseconds
    scales: list[float] = field(default_factory=list)
    seconds: float = 0.0

    def figures(self) -> Figures:
        return {
            "median_ms": median(self.costs),
            "p99_ms": p99(self.costs),
            "fps": len(self.costs) / self.seconds,
            "scale": median(self.scales),
        }


class MatchPage:
    def __init__(self, page: Page) -> None:
        self._page, self._devtools = page, page.context.new_cdp_session(page)

    def measure(self, seconds: float, slowdown: float = 1) -> Figures:
        """Play on for some seconds of play, on a processor that is `slowdown` times slower."""
        self.play_until(frames := Frames(), seconds, slowdown)
        return frames.figures()

    def play_until(self, frames: Frames, seconds: float, slowdown: float = 1) -> None:
        """Add to `frames` until they span that many seconds."""
        with self._throttled(slowdown):
            before = self._state()
            while frames.seconds < seconds:
                latest, after = self._page.evaluate("runFrames", _SLICE_MS), self._state()
                if before["phase"] == after["phase"] == "play":
                    frames.costs += latest["costs"]
                    frames.scales.append(after["scale"])
                    frames.seconds += latest["span"] / 1000
                if self._page.is_visible("#rematch"):
                    self._click_to_play("#rematch")
                elif after["t"] == before["t"]:
                    raise RuntimeError(f"the match at {self._page.url} has stopped: {self._page.inner_text('body')}")
                before = after

    def step(self, frames: int) -> list[float]:
        """Return the costs of some frames that each play one tick, however long they take."""
        costs: list[float] = self._page.evaluate("stepFrames", frames)
        return costs

    def run_fixed_loop(self, frames: int, milliseconds: float) -> list[float]:
        """Return the costs of frames that only count. The first call sets how far, to take about `milliseconds`."""
        costs: list[float] = self._page.evaluate("([frames, ms]) => loopFrames(frames, ms)", [frames, milliseconds])
        return costs

    def world_hash(self) -> str:
        return str(self._page.evaluate("dodgeball.state().hash"))

    def start_playing(self) -> None:
        self._page.wait_for_function(
            "window.dodgeball || document.body.dataset.state === 'failed'", timeout=LOAD_MS, polling=_POLL_MS
        )
        if self._page.is_visible("#failure"):
            raise RuntimeError(self._page.inner_text("#failure"))
        self._click_to_play("#play")

    def begin_warm_up(self) -> None:
        self.start_playing()
        self._page.evaluate("(ms) => void (window.warmUp = runFrames(ms))", 1000 * _WARM_UP)

    def finish_warm_up(self) -> None:
        self._page.evaluate("warmUp")

    def _click_to_play(self, button: str) -> None:
        self._page.wait_for_function(f"!document.querySelector('{button}').disabled", polling=_POLL_MS)
        box = self._page.locator(button).bounding_box()
        assert box
        self._page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self._page.wait_for_function("document.body.dataset.state === 'playing'", polling=_POLL_MS)

    def _state(self) -> dict[str, Any]:
        state: dict[str, Any] = self._page.evaluate(_STATE)
        return state

    @contextmanager
    def _throttled(self, slowdown: float) -> Iterator[None]:
        """Chromium throttles by spinning, even in an idle page, so that must not outlast the page's turn."""
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        yield
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


@contextmanager
def open_match(
    browser: Browser, address: str, arena: str, fixed_scale: bool = True, size: ViewportSize = SIZE
) -> Iterator[MatchPage]:
    query = f"play=match&bots=6&arena={arena}&mode={ARENA_MODES[arena]}&skill=medium&seed=1"
    if fixed_scale:
        query += "&scale=1"
    with browser.new_page(viewport=size) as page:
        page.add_init_script(path=Path(__file__).with_name("frame_gate.js"))
        page.goto(f"{address}?{query}")
        yield MatchPage(page)


@contextmanager
def match_pages(
    comparison: Comparison, arena: str, fixed_scale: bool, size: ViewportSize = SIZE
) -> Iterator[list[MatchPage]]:
    """A page for each build. They load and warm up at the same time, since nothing is measured until then."""
    with ExitStack() as stack:
        pages = []
        for build in comparison.builds:
            address = stack.enter_context(serving(build.site))
            pages.append(stack.enter_context(open_match(comparison.browser, address, arena, fixed_scale, size)))
        for each in pages:
            each.begin_warm_up()
        for each in pages:
            each.finish_warm_up()
        yield pages
