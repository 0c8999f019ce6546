"""Frames of 6 a side, with the HUD and sound, against the baseline: at a fixed scale, and on a slowed processor."""

from collections.abc import Iterator
from itertools import product

from playwright.sync_api import ViewportSize

from tools.bench.comparison import ARENA_MODES, Comparison, Figures, Round, both_sides, ratio
from tools.bench.frames import SIZE, Row, spread
from tools.bench.match_page import Frames, MatchPage, match_pages

_FULL_HD = ViewportSize(width=1920, height=1080)
_MATCH_SECONDS, _THROTTLED_SECONDS = 7, 5  # of play, in each round
_SETTLE_SECONDS = 3  # in which the render scale adapts to a new speed
_THROTTLED_ARENA = "park"  # A Brawl keeps all twelve in play, so its cost is steady enough to calibrate against.
_SLOW_FPS, _FPS_TOLERANCE = 30, 2
_FIRST_SLOWDOWN, _CALIBRATION_STEPS = 1.5, 8


def match(comparison: Comparison) -> Iterator[Row]:
    for size, (arena, mode) in product((SIZE, _FULL_HD), ARENA_MODES.items()):
        with match_pages(comparison, arena, fixed_scale=True, size=size) as pages:
            rounds = [_second_by_second(*pages) for _ in range(comparison.rounds)]
        yield {
            "size": f"{size['width']} x {size['height']}",
            "arena": arena,
            "mode": mode,
            **both_sides(rounds, "median_ms", 1),
            **both_sides(rounds, "p99_ms", 1),
            **both_sides(rounds, "fps", 0),
            "share_of_baseline": ratio(rounds, "median_ms"),
            "p99_over_median": spread(current["p99_ms"] / current["median_ms"] for _, current in rounds),
        }


def _second_by_second(baseline: MatchPage, current: MatchPage) -> Round:
    """The turns are short, because a shared machine's speed changes within seconds."""
    before, now = Frames(), Frames()
    for seconds in range(1, _MATCH_SECONDS + 1):
        baseline.play_until(before, seconds)
        current.play_until(now, seconds)
    return before.figures(), now.figures()


def throttled(comparison: Comparison) -> Iterator[Row]:
    """With the processor slowed until the baseline gives 30 frames a second, and the render scale adapting."""
    with match_pages(comparison, _THROTTLED_ARENA, fixed_scale=False) as (baseline, current):
        slowdowns, rounds = [_FIRST_SLOWDOWN], []
        for _ in range(comparison.rounds):  # The machine's speed drifts, so each round finds its own slowdown.
            slowdown, before = _calibrate(baseline, slowdowns[-1])
            slowdowns.append(slowdown)
            current.measure(_SETTLE_SECONDS, slowdown)
            rounds.append((before, current.measure(_THROTTLED_SECONDS, slowdown)))
    yield {
        "arena": _THROTTLED_ARENA,
        "slowdown": spread(slowdowns[1:]),
        **both_sides(rounds, "fps", 1),
        **both_sides(rounds, "scale"),
        "times_the_fps": ratio(rounds, "fps"),
    }


def _calibrate(baseline: MatchPage, slowdown: float) -> tuple[float, Figures]:
    """Find the slowdown that gives about `_SLOW_FPS`, with its figures. It is 1 on a machine that is that slow."""
    figures = baseline.measure(_THROTTLED_SECONDS, slowdown)
    for _ in range(_CALIBRATION_STEPS):
        if abs((fps := figures["fps"]) - _SLOW_FPS) <= _FPS_TOLERANCE or (fps < _SLOW_FPS and slowdown == 1):
            break
        # A late frame owes more ticks, so the rate falls faster than the speed, and a full correction would overshoot.
        slowdown = max(slowdown * (fps / _SLOW_FPS) ** 0.4, 1.0)
        figures = baseline.measure(_THROTTLED_SECONDS, slowdown)
    return slowdown, figures
