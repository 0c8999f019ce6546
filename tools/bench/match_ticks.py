"""What a tick of 6 a side costs, with bots and animation, against the baseline: natively, and in Chromium."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from time import monotonic

from playwright.sync_api import Browser

from game.errors import UserError
from tools.bench.builds import Build
from tools.bench.comparison import ARENA_MODES, Comparison, Figures, both_sides, ratio
from tools.bench.frames import Row
from tools.chromium import run_python
from tools.static_host import serving

_HERE = Path(__file__).parent
_TURNS, _TICKS = 10, 60  # turns in a round, and ticks in a turn
_WARM_UP = 3  # seconds, in which Python specialises its bytecode and the browser optimises the WebAssembly
_SEED, _WARM_UP_SEED = 1, 1000
_MATCHES = ARENA_MODES | {"decks": "brawl", "cage": "classic"}

Timer = Callable[[str, str, int, int], float]  # TickTimer.mean_ms, in another process


def tick(comparison: Comparison) -> Iterator[Row]:
    yield from _compare(comparison, "native", _native_timer)
    yield from _compare(comparison, "Chromium", lambda build: browser_timer(comparison.browser, build, build.site))


def _compare(
    comparison: Comparison, where: str, open_timer: Callable[[Build], AbstractContextManager[Timer]]
) -> Iterator[Row]:
    with open_timer(comparison.builds[0]) as baseline, open_timer(comparison.builds[1]) as current:
        warm_up(baseline)
        warm_up(current)
        for arena, mode in _MATCHES.items():
            rounds = comparison.take_turns((baseline, current), partial(_measure, arena, mode), _TURNS)
            figures = {**both_sides(rounds, "ms", 3), "times_as_fast": ratio(rounds, "ms", inverse=True)}
            yield {"where": where, "arena": arena, "mode": mode, **figures}


def warm_up(timer: Timer) -> None:
    warm = monotonic() + _WARM_UP
    while monotonic() < warm:
        timer("works", "brawl", _WARM_UP_SEED, _TICKS)


def _measure(arena: str, mode: str, timer: Timer) -> Figures:
    return {"ms": timer(arena, mode, _SEED, _TICKS)}


def _bot_match(build: Build) -> str:
    return (build.root / "tools" / "bench" / "bot_match.py").read_text(encoding="utf-8")


@contextmanager
def _native_timer(build: Build) -> Iterator[Timer]:
    with build.start("-P", str(_HERE / "tick_timer.py"), _bot_match(build)) as process:

        def mean_ms(*request: object) -> float:
            assert process.stdin and process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            if not (reply := process.stdout.readline()):
                raise UserError(f"the match in {build.root} failed; its message is above")
            return float(reply)

        yield mean_ms


@contextmanager
def browser_timer(browser: Browser, build: Build, site: Path) -> Iterator[Timer]:
    with serving(site) as address, browser.new_page() as page:
        run_python(page, address, (_HERE / "tick_timer.py").read_text(encoding="utf-8"), _bot_match(build))
        yield lambda *request: page.evaluate("(request) => meanMs(...request)", list(request))
