"""The 99th percentile of a 6-a-side frame, told apart from the machine's own stalls.

Several pages play the very same frames, in turns. What the game makes slow is slow in all of them, while a stall of the
machine hits each in other places. So a frame's cost is its median over the pages. A loop of fixed length takes turns
with them, and shows what the machine alone makes of a percentile.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Browser

from tools.bench.comparison import ARENA_MODES
from tools.bench.frames import Row, p99, spread
from tools.bench.match_page import MatchPage, open_match

_PAGES = 3
_WARM_UP_FRAMES, _TURNS, _TURN_FRAMES = 480, 21, 60


def tail(browser: Browser, address: str) -> Iterator[Row]:
    for arena in ARENA_MODES:
        with ExitStack() as stack:
            pages = [stack.enter_context(open_match(browser, address, arena)) for _ in range(_PAGES)]
            costs, loop = _take_turns(pages)
        yield {"arena": arena, **summary(costs), "fixed_loop_p99_over_median": round(_p99_over_median(loop), 2)}


def summary(costs: Sequence[Sequence[float]]) -> Row:
    """`costs` has the milliseconds of the same frames, for each page."""
    frames = [median(repeats) for repeats in zip(*costs, strict=True)]
    return {
        "median_ms": round(median(frames), 1),
        "p99_over_median": round(_p99_over_median(frames), 2),
        "slowest_ms": round(max(frames), 1),
        "single_page_p99_over_median": spread(map(_p99_over_median, costs)),
    }


def _p99_over_median(costs: Sequence[float]) -> float:
    return p99(costs) / median(costs)


def _take_turns(pages: Sequence[MatchPage]) -> tuple[list[list[float]], list[float]]:
    """Return the cost of each page's frames, and of each run of a loop that is as long as a typical one."""
    for page in pages:
        page.start_playing()
    typical = median(cost for page in pages for cost in page.step(_WARM_UP_FRAMES)[-_TURN_FRAMES:])
    costs, loop = [list[float]() for _ in pages], list[float]()
    for _ in range(_TURNS):
        for page, measured in zip(pages, costs, strict=True):
            measured += page.step(_TURN_FRAMES)
        loop += pages[0].run_fixed_loop(_TURN_FRAMES, typical)
    if len({page.world_hash() for page in pages}) > 1:
        raise RuntimeError("the pages did not play the same frames")
    return costs, loop
