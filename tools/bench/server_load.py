"""How many full rooms a server carries on one core with 99% of its ticks on time, against the baseline."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from subprocess import DEVNULL
from time import monotonic, thread_time

from aiohttp import ClientSession, TCPConnector

from game.errors import UserError
from tools.bench.builds import Build
from tools.bench.comparison import Comparison, Figures, both_sides, ratio
from tools.bench.frames import Row
from tools.bench.load_generator import ROOM_SIZE, LoadGenerator
from tools.server_fixture import Server

_NO_FIXED_LIMITS = "--max-rooms", "1000", "--max-per-address", "12000"
_ON_TIME = 0.99
_SETTLE_SECONDS, _TRIAL_SECONDS = 3.5, 7  # A new room's countdown ends before its trial begins.
_LIKELY_CORE_USED = 0.65  # by a server that is just in time. It only guides the search.
# Each build is loaded by its own copy of this module, whose clients speak its protocol.
_SEARCH = """
import asyncio, json, pathlib
from tools.bench.server_load import Build, _Search
print(json.dumps(asyncio.run(_Search(Build(pathlib.Path.cwd())).run())))
"""


def load(comparison: Comparison) -> Iterator[Row]:
    """DODGEBALL_MINUTES adds a run of that length for this checkout, at the count that was found."""
    if sys.platform != "linux":
        yield {"skipped": "pinning a server to a core, and reading its processor time, need Linux"}
        return
    rounds = comparison.take_turns(comparison.builds, lambda build: json.loads(build.run("-c", _SEARCH)))
    yield {
        **both_sides(rounds, "rooms", 0),
        "times_the_rooms": ratio(rounds, "rooms"),
        **both_sides(rounds, "ticks_on_time", 3),
        **both_sides(rounds, "core_per_room", 3),
        "times_as_cheap": ratio(rounds, "core_per_room", inverse=True),
        **both_sides(rounds, "kB_per_s_each", 1),
        **both_sides(rounds, "MB", 0),
        **both_sides(rounds, "clients_core"),
        "rounds_ended_by_refusal": sum(bool(current["refused"]) for _, current in rounds),
    }
    if minutes := int(os.environ.get("DODGEBALL_MINUTES", "0")):
        rooms = max(min(int(current["rooms"]) for _, current in rounds), 1)
        with ThreadPoolExecutor(1) as pool:  # Playwright has this thread's event loop
            yield pool.submit(asyncio.run, _endure(comparison.builds[1], rooms, minutes)).result()


class _Search:
    """Finds the most rooms that a build accepts and carries on time."""

    def __init__(self, build: Build) -> None:
        self._build = build

    async def run(self) -> Figures:
        """Return the figures of the best trial. If no room is carried on time, they are those of one room."""
        carried, too_many, refused = 0, sys.maxsize, False
        count, step, trials = 1, 1, dict[int, Figures]()
        async with _loaded_server(self._build) as (server, generator):
            while too_many - carried > 1:
                # A server that refuses some rooms is asked again after the trial, once it has measured the others.
                count = await generator.resize(count)
                if refused := count <= carried:
                    break
                await asyncio.sleep(_SETTLE_SECONDS)
                trial = trials[count] = await _trial(server, count, _TRIAL_SECONDS)
                if trial["ticks_on_time"] >= _ON_TIME and generator.connected:
                    carried = count
                    likely = int(_LIKELY_CORE_USED / trial["core_per_room"])
                    count = max(count + step, likely)
                else:
                    count, too_many = count - step, count
                if not carried < count < too_many:
                    count = (carried + too_many) // 2
                step = 1 if len(trials) < 2 else 2 * step
        if not trials:
            raise UserError(f"the server in {self._build.root} refused its first room")
        return {**trials[max(carried, 1)], "rooms": carried, "refused": refused}


async def _endure(build: Build, rooms: int, minutes: int) -> Row:
    async with _loaded_server(build) as (server, generator):
        rooms = await generator.resize(rooms)
        await asyncio.sleep(_SETTLE_SECONDS)
        trials = [await _trial(server, rooms, 60) for _ in range(minutes)]
    return {
        "rooms": rooms,
        "ticks_on_time_by_minute": [round(each["ticks_on_time"], 3) for each in trials],
        "MB_by_minute": [round(each["MB"]) for each in trials],
    }


async def _trial(server: Server, rooms: int, seconds: float) -> Figures:
    """The metrics are read only before and after, since reading them can make a tick late."""
    before, start, clients_start = await asyncio.to_thread(server.metrics), monotonic(), thread_time()
    await asyncio.sleep(seconds)
    after, seconds = await asyncio.to_thread(server.metrics), monotonic() - start
    grown = {name: value - before.get(name, 0) for name, value in after.items()}
    return {
        "ticks_on_time": 1 - grown["dodgeball_late_ticks_total"] / grown["dodgeball_ticks_total"],
        "core_per_room": grown["process_cpu_seconds_total"] / seconds / rooms,
        "kB_per_s_each": grown["dodgeball_sent_bytes_total"] / seconds / (ROOM_SIZE * rooms) / 1000,
        "MB": after["process_resident_memory_bytes"] / 1e6,
        "clients_core": (thread_time() - clients_start) / seconds,
    }


@asynccontextmanager
async def _loaded_server(build: Build) -> AsyncIterator[tuple[Server, LoadGenerator]]:
    with _pinned_server(build) as server:
        async with ClientSession(connector=TCPConnector(limit=0)) as session:
            generator = LoadGenerator(session, server.address)
            yield server, generator
            await generator.resize(0)


@contextmanager
def _pinned_server(build: Build) -> Iterator[Server]:
    """The server has the last core, and the calling thread has the others."""
    assert sys.platform == "linux"
    command = "-m", "game", "serve", "--port", "0", "--site", str(build.site), *_NO_FIXED_LIMITS
    cores = os.sched_getaffinity(0)
    with build.start(*command, log=DEVNULL) as process:
        os.sched_setaffinity(process.pid, {max(cores)})
        if not (line := next((line for line in process.stdout or () if line.startswith("Play at ")), "")):
            raise UserError(f"`dodgeball serve` did not start in {build.root}")
        os.sched_setaffinity(0, cores - {max(cores)} or cores)
        try:
            yield Server(line.split()[-1].replace("localhost", "127.0.0.1"), process)
        finally:
            os.sched_setaffinity(0, cores)
