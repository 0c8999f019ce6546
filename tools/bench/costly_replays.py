"""Replays at the format's limits, and the memory that a page needs to play them. It reads /proc, so needs Linux."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
import numpy as np
from playwright.sync_api import Browser

from game.content import level as level_schema
from game.content.cast import HATS, NAMES
from game.replay import replay_file
from game.replay.document import MAX_BALLS, MAX_EVENTS
from game.replay.recording import MAX_CELLS, MAX_FRAMES, MAX_STINTS
from tools.bench.frames import Row
from tools.chromium import open_game
from tools.page_objects import Player, choose_file, press_in_more

_SEATS = 12
_WIDTH = 5 + _SEATS * 10 + MAX_BALLS * 7  # of a row in format 1, which has one column more than format 2
_LENGTH = min(MAX_CELLS // _WIDTH, MAX_FRAMES)
_PLAIN_LEVEL = "format = 1\n[terrain]\nsize = [40, 40]\n"


def largest_level() -> str:
    """It has the most heights, hills and moving boxes, and is as wide as may be."""
    random, samples, kinds = Random(1), level_schema.MAX_SAMPLES, level_schema.THINGS

    def point() -> list[int]:
        return [random.randrange(-90, 90), random.randrange(20), random.randrange(-90, 90)]

    heights = [[random.randrange(9) / 4 for _ in range(samples)] for _ in range(samples)]
    lines = ["format = 1", 'setting = "stadium"', "[terrain]", "size = [10000, 10000]", f"heights = {heights}"]
    lines += [f"[[terrain.hill]]\nat = {point()[::2]}\nradius = 9\nheight = 1" for _ in range(level_schema.MAX_HILLS)]
    lines += ["[court]", "size = [9000, 9000]"]
    for index in range(kinds["box"].limit):
        size, spin = [900, 900, 900] if index % 4 == 0 else [9, 9, 9], [0, index % 2, 0]
        lines.append(f"[[box]]\ncenter = {point()}\nsize = {size}\nspin = {spin}")
    lines += [f"[[{name}]]\nposition = {point()}" for name in ("ball", "dummy") for _ in range(kinds[name].limit)]
    return "\n".join(lines) + "\n"


def with_longest_script(level: str) -> str:
    entries = replay_file.MAX_LEVEL_KEYS - level.count("=") - 2
    return level + "[[player]]\nposition = [0, 0, 0]\ninput = [" + "{at=0}," * entries + "]\n"


def format_1_replay(level: str = _PLAIN_LEVEL, length: int = _LENGTH, events_a_tick: int = 100) -> bytes:
    frames = np.zeros((2, _WIDTH, length), np.uint8)
    frames[:, :, ::50] = 200  # so that every column needs several bytes once it is migrated
    events = [[int(index % events_a_tick == 0), "out", index % _SEATS, 0, [0, 0, 0]] for index in range(MAX_EVENTS)]
    players = [[name, seat, [name, ""]] for seat, name in enumerate(NAMES[:_SEATS])]
    return _file(1, level, length, frames=frames.tobytes(), events=events, players=players, origin=[0, 0, 0])


def format_2_replay(level: str = _PLAIN_LEVEL, length: int = _LENGTH) -> bytes:
    """Its seats change hands on every tick, and an unknown column fills it to the largest unpacked size."""
    stints = [
        [frame, ["🙂" * 40, [NAMES[frame % len(NAMES)], HATS[frame % len(HATS)]]]]
        for frame in range(0, 60 * MAX_STINTS, 60)
    ]
    events = [[int(index % 100 == 0), "perfect_catch", "seat", index % _SEATS, 0] for index in range(MAX_EVENTS)]
    room = replay_file.MAX_UNPACKED - len(level) - (6 << 20)
    columns = [["player.unknown", MAX_BALLS, 2, 4]] * (room // (4 * MAX_BALLS * length))
    frames, seats = bytes(len(columns) * 4 * MAX_BALLS * length), [[seat, stints] for seat in range(_SEATS)]
    return _file(2, level, length, frames=frames, events=events, seats=seats, columns=columns)


def _file(version: int, level: str, length: int, **parts: object) -> bytes:
    common = {"mode": "brawl", "balls": [["bomb", 10.0]] * MAX_BALLS, "seat": 0, "length": length, "stride": 1}
    document = {"level": level if version == 1 else level.encode(), **common, **parts}
    return replay_file.MAGIC + bytes([version]) + zlib.compress(msgspec.msgpack.encode(document))


def replay_memory(browser: Browser, address: str) -> Iterator[Row]:
    level = with_longest_script(largest_level())
    replays = {
        "many_events": format_1_replay(length=1100),
        "largest_format_1": format_1_replay(level),
        "largest_format_2": format_2_replay(level),
    }
    yield {f"{name}_MB": _peak_megabytes(browser, address, data) for name, data in replays.items()}


def _peak_megabytes(browser: Browser, address: str, replay: bytes) -> int:
    """The most that a new page's process has held, once it has played the replay and saved it."""
    session = browser.new_browser_cdp_session()

    def renderers() -> set[int]:
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {each["id"] for each in processes if each["type"] == "renderer"}

    def peak(process: int) -> int:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) * 1024 // 10**6

    others = renderers()
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page, TemporaryDirectory() as folder:
        (path := Path(folder, "costly.replay")).write_bytes(replay)
        page.set_default_timeout(300_000)
        open_game(page, address, "scale=1")
        press_in_more(page, "#go-replays")  # A click lets the page play sounds.
        choose_file(page, "Open a file…", path)
        Player(page).wait("s.replay?.seconds > 1", 300)
        page.click("#viewer-share")
        with page.expect_download():
            page.click("#save-replay")
        return max(map(peak, renderers() - others))
