import argparse
import json
import sys
from collections.abc import Callable, Iterator

from playwright.sync_api import Browser

from game.errors import UserError
from game.paths import ROOT
from game.site.build import build_site
from tools.bench import (
    aim,
    balance,
    contrast,
    costly_replays,
    drawing,
    editor,
    first_build,
    frames,
    friends,
    ladder,
    match_frames,
    match_ticks,
    online,
    patches,
    physics,
    replays,
    rest,
    server_load,
    soak,
    start,
    tail,
    training,
)
from tools.bench.builds import DEFAULT_BASELINE, Build, build_baseline
from tools.bench.comparison import Comparison
from tools.chromium import chromium, find_chromium
from tools.static_host import serving

# These measure this checkout in turns with a baseline commit.
COMPARISONS: dict[str, Callable[[Comparison], Iterator[frames.Row]]] = {
    "tick": match_ticks.tick,
    "match": match_frames.match,
    "load": server_load.load,
    "throttled": match_frames.throttled,
    "start": start.start,
}
BENCHMARKS: dict[str, Callable[[Browser, str], Iterator[frames.Row]]] = {
    "tail": tail.tail,
    "playground": frames.playground,
    "balance": balance.balance,
    "ladder": ladder.ladder,
    "aim": aim.aim,
    "rest": rest.rest,
    "training": training.training,
    "netcode": online.netcode,
    "friends": friends.friends,
    "replays": replays.replays,
    "replay-memory": costly_replays.replay_memory,
    "contrast": contrast.contrast,
    "editor": editor.editor,
    "model": frames.model,
    "physics": physics.against_peers,
    "controller": physics.controller,
    "crowds": physics.crowds,
    "growth": frames.growth,
    "drawing": drawing.drawing,
    "memory": start.memory,
    "patches": patches.patches,
}


def parse_options() -> argparse.Namespace:
    known, compared = [*COMPARISONS, *BENCHMARKS, "first-build", "soak"], ", ".join(COMPARISONS)
    parser = argparse.ArgumentParser(prog="build.sh bench")
    add = parser.add_argument
    add("names", nargs="*", default=known, metavar="NAME", help=f"any of {', '.join(known)}; by default, all")
    add("--baseline", default=DEFAULT_BASELINE, metavar="REV", help=f"the commit for {compared} (default: %(default)s)")
    add("--rounds", type=int, default=3, metavar="N", help="turns that each side takes in those (default: %(default)s)")
    add("--ticks", type=int, default=soak.DEFAULT_TICKS, metavar="N", help="the length of soak (default: %(default)s)")
    add("--seed", type=int, default=0, metavar="N", help="the seed of soak's first room (default: %(default)s)")
    options = parser.parse_intermixed_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
    if min(options.rounds, options.ticks) < 1:
        parser.error("--rounds and --ticks must be 1 or more")
    return options


def main() -> None:
    options = parse_options()
    if in_browser := [name for name in options.names if name != "soak"]:
        run_with_browser(in_browser, options)
    if "soak" in options.names:
        show("soak", soak.soak(options.ticks, options.seed))


def show(name: str, rows: Iterator[frames.Row]) -> None:
    for row in rows:
        print(json.dumps({"benchmark": name, **row}), flush=True)


def run_with_browser(names: list[str], options: argparse.Namespace) -> None:
    if not find_chromium():
        sys.exit("The benchmarks need Chromium or Chrome: install one, or name it in DODGEBALL_CHROMIUM.")
    baseline = build_baseline(options.baseline) if COMPARISONS.keys() & names else None

    with serving(build_site()) as address, chromium() as browser:
        print(f"Chromium {browser.version}")
        if baseline:
            print(f"The baseline is {options.baseline}")
        for name in names:
            if baseline and name in COMPARISONS:
                rows = COMPARISONS[name](Comparison(browser, (baseline, Build(ROOT)), options.rounds))
            elif name == "first-build":
                rows = first_build.first_build(browser, options.baseline)
            else:
                rows = BENCHMARKS[name](browser, address)
            show(name, rows)


if __name__ == "__main__":  # a worker process imports this again
    try:
        main()
    except UserError as error:
        sys.exit(f"bench: {error}")
