"""What each patch in game/site/patches saves: a site is built without it, and measured in turns with the whole one."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import TypeVar
from unittest.mock import patch

from playwright.sync_api import Browser

from game.paths import ROOT
from game.site.build import build_site
from game.site.patches import PATCHES, SWITCH
from tools.bench import match_ticks
from tools.bench.builds import Build
from tools.bench.comparison import ARENA_MODES, Figures
from tools.bench.frames import Row, spread
from tools.bench.start import visit_a_match
from tools.core.build import build_library

_ROUNDS, _TURNS, _TICKS = 5, 300, 4  # A start has a few long rounds, and a tick has many short turns.
_WHOLE = ""  # in place of a patch's name
_FOR_SAFETY, _FOR_TICKS = {"ios-guard"}, {"free-lists"}
_Side = TypeVar("_Side")


def patches(browser: Browser, _address: str) -> Iterator[Row]:
    with TemporaryDirectory() as work:
        names = [name for name in PATCHES if name not in _FOR_SAFETY]
        sites = {name: _build_without(name, Path(work, f"without-{name}")) for name in [*names, _WHOLE]}
        yield from _ticks(browser, {name: sites[name] for name in [_WHOLE, *_FOR_TICKS]})
        starts = {name: site for name, site in sites.items() if name not in _FOR_TICKS}
        for name, rounds in _take_turns(starts, lambda site: visit_a_match(browser, site)).items():
            yield {
                "without": name,
                **{f"more_{key}": spread(b[key] - a[key] for a, b in rounds) for key in rounds[0][0]},
            }


def _build_without(name: str, site: Path) -> Path:
    with patch.dict(os.environ, {SWITCH: name}):
        build_library("browser")
        return build_site(site)


def _ticks(browser: Browser, sites: Mapping[str, Path]) -> Iterator[Row]:
    with ExitStack() as stack:
        timers = {
            name: stack.enter_context(match_ticks.browser_timer(browser, Build(ROOT), site))
            for name, site in sites.items()
        }
        for timer in timers.values():
            match_ticks.warm_up(timer)
        measured = _take_turns(timers, _tick_of_each_arena, _TURNS)
    for name, rounds in measured.items():
        shares = [1 - whole["ms"] / without["ms"] for whole, without in rounds]
        saved = spread(median(shares[part::_ROUNDS]) for part in range(_ROUNDS))
        yield {"without": name, "share_of_a_tick_saved": saved}


def _tick_of_each_arena(timer: match_ticks.Timer) -> Figures:
    return {"ms": fmean(timer(arena, mode, 1, _TICKS) for arena, mode in ARENA_MODES.items())}


def _take_turns(
    sides: Mapping[str, _Side], measure: Callable[[_Side], Figures], count: int = _ROUNDS
) -> dict[str, list[tuple[Figures, Figures]]]:
    """For each patch and round: the figures of the whole site, and of the site without that patch."""
    order, rounds = list(sides), []
    for _ in range(count):
        rounds.append({name: measure(sides[name]) for name in order})
        order.reverse()  # which cancels a steady drift in the machine's speed
    return {name: [(each[_WHOLE], each[name]) for each in rounds] for name in sides if name != _WHOLE}
