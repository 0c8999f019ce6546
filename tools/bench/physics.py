"""What a tick costs in Pyodide, beside two JavaScript engines on the same scene."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

from game.site.download_cache import cache_folder
from game.site.node import npm
from tools.bench.frames import Row, spread
from tools.chromium import run_python
from tools.static_host import serving

_PEERS = ("cannon-es@0.20.0", "@dimforge/rapier3d-compat@0.21.0", "three@0.188.0")
_HERE = Path(__file__).parent
_ROUNDS = 3


def room(count: int) -> dict[str, Any]:
    """Lively balls in a closed 20 x 10 x 20 room."""
    boxes = []
    for axis in range(3):
        for side in (1, -1):
            size, center = [20.0, 10.0, 20.0], [0.0, 5.0, 0.0]
            center[axis] += side * (size[axis] / 2 + 0.5)
            size[axis] = 1.0
            boxes.append({"center": center, "size": size})
    speeds = [pow(16807, n + 1, 2**31 - 1) / (2**31 - 1) * 16 - 8 for n in range(3 * count)]
    balls = [
        {"position": [i % 16 - 7.5, 2 + i // 256 * 0.9, i // 16 % 16 - 7.5], "velocity": speeds[3 * i : 3 * i + 3]}
        for i in range(count)
    ]
    return {
        "format": 1,
        "physics": {"gravity": 10, "restitution": 0.8, "friction": 0.4, "drag": 0},
        "box": boxes,
        "ball": balls,
    }


def _tick_ms(browser: Browser, address: str, levels: list[dict[str, Any]]) -> list[float]:
    with browser.new_page() as page:
        costs: list[float] = run_python(page, address, (_HERE / "ticks.py").read_text(encoding="utf-8"), levels)
    return costs


def fetch_peers() -> Path:
    folder = cache_folder() / "peers"
    folder.mkdir(exist_ok=True)
    npm("install", "--prefix", folder, *_PEERS, folder=folder)
    return folder


def against_peers(browser: Browser, address: str) -> Iterator[Row]:
    folder = fetch_peers()
    shutil.copy(_HERE / "rapier_and_cannon.mjs", folder)
    levels = [room(100), room(1000)]
    rounds = []
    with serving(folder) as peers:
        for _ in range(_ROUNDS):  # in turns, so that a busy machine slows all three alike
            with browser.new_page() as page:
                page.goto(peers)
                theirs = page.evaluate(
                    "async (levels) => (await import('./rapier_and_cannon.mjs')).run(levels)", levels
                )
            rounds.append({"ours": _tick_ms(browser, address, levels), **theirs})
    for index, level in enumerate(levels):
        times = {f"{name}_ms": spread(costs[name][index] for costs in rounds) for name in rounds[0]}
        ratio = spread(costs["ours"][index] / costs["cannon"][index] for costs in rounds)
        yield {"balls": len(level["ball"]), **times, "times_cannon": ratio}


def controller(browser: Browser, address: str) -> Iterator[Row]:
    """A whole tick of a world in which one player walks."""
    player = [{"position": [-12, 0, -3], "input": [{"at": 0, "move": [0.96, 0.28]}]}]
    hills = [{"at": [x, z], "radius": 7, "height": 1.5 * (-1) ** x} for x, z in ((-9, -2), (0, 2), (9, 4))]
    crates = [{"center": [x, 0.5, z], "size": [1, 1, 1]} for x in range(-20, 20, 4) for z in (-12, -8, 9, 13, 17)]
    wall = {"center": [0, 1, -2.4], "size": [60, 2, 0.4], "rotation": [0, -1, 0]}
    cases = {
        "on level ground, among 50 boxes": {"terrain": {"size": [60, 60]}, "box": crates},
        "over hills, among 50 boxes": {"terrain": {"size": [60, 60], "hill": hills}, "box": crates},
        "pressing along a wall": {"terrain": {"size": [60, 60]}, "box": [*crates, wall]},
    }
    costs = _tick_ms(browser, address, [{"format": 1, "player": player, **case} for case in cases.values()] * _ROUNDS)
    for index, name in enumerate(cases):
        yield {"walking": name, "ms": spread(costs[index :: len(cases)])}


def crowds(browser: Browser, address: str) -> Iterator[Row]:
    """Ten times the balls, the boxes or both, spread as thinly."""

    def field(balls: int, boxes: int) -> dict[str, Any]:
        def spot(index: int, height: float, shift: float) -> list[float]:
            return [index % 50 * 3 + shift, height, index // 50 * 3 + shift]

        return {
            "format": 1,
            "terrain": {"size": [400, 400]},
            "box": [{"center": spot(i, 0.5, 1.5), "size": [1, 1, 1], "rotation": [0, 7 * i, 0]} for i in range(boxes)],
            "ball": [
                {"position": spot(i, 2 + i % 7 / 2, 0), "velocity": [i % 5 - 2, 0, i % 3 - 1]} for i in range(balls)
            ],
        }

    sizes = [(200, 200), (2000, 200), (200, 2000), (2000, 2000)]
    costs = _tick_ms(browser, address, [field(*size) for size in sizes] * _ROUNDS)
    for index, (balls, boxes) in enumerate(sizes):
        yield {"balls": balls, "boxes": boxes, "ms": spread(costs[index :: len(sizes)], 1)}
