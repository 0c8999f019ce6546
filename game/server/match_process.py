"""Runs each custom level in a low-priority worker process, so that no level can stall the other rooms.

The server uses ProcessMatchWorker, and the worker is `python -m game.server.match_process`.
"""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, perf_counter, process_time

from game.net.room.match_worker import Failed, LocalMatchWorker, WorkerReply
from game.net.room.tick_messages import BeginMatch, TickInput, TickResult
from game.paths import ROOT
from game.physics.units import TICK
from game.problems import Code, Problem

_OVERLOADED = Problem(Code.LEVEL_TOO_COSTLY)
_MAX_BACKLOG = 15  # With this many ticks unanswered, further ticks are dropped and the match slows down.
_TIMEOUT = 30.0  # seconds without an answer
_MAX_DEBT = 10.0  # seconds of processor time by which a match may fall behind, even with a whole core to itself
_MAX_MEMORY = 1 << 30  # bytes of address space
_NICENESS = 10


class ProcessMatchWorker:
    def __init__(self, level: bytes, reply: Callable[[WorkerReply], None], record: Callable[[float], None]) -> None:
        """`record` is given the seconds that each tick took in the worker, by the wall clock."""
        self._reply, self._record, self._outbox = reply, record, asyncio.Queue[bytes]()
        self._pending, self._replied_at = 1, monotonic()
        self._outbox.put_nowait(pickle.dumps(level))
        self._task = asyncio.create_task(self._run())

    def send(self, message: BeginMatch | TickInput) -> None:
        if isinstance(message, TickInput):
            if not self._pending:
                self._replied_at = monotonic()
            elif monotonic() > self._replied_at + _TIMEOUT:
                self._reply(Failed(_OVERLOADED))
            if self._pending >= _MAX_BACKLOG:
                return
            self._pending += 1
        self._outbox.put_nowait(pickle.dumps(message))

    def close(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        environment = dict(os.environ, PYTHONPATH=str(ROOT), OPENBLAS_NUM_THREADS="1", PYGAME_HIDE_SUPPORT_PROMPT="1")
        command, pipe = (sys.executable, "-P", "-m", __name__), asyncio.subprocess.PIPE
        with suppress(OSError, asyncio.IncompleteReadError):
            process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=environment)
            assert process.stdin and process.stdout
            writing = asyncio.create_task(self._write(process.stdin))
            try:
                while True:
                    size = int.from_bytes(await process.stdout.readexactly(4))
                    reply, seconds = pickle.loads(await process.stdout.readexactly(size))
                    self._pending, self._replied_at = self._pending - 1, monotonic()
                    if isinstance(reply, TickResult):
                        self._record(seconds)
                    self._reply(reply)
            finally:
                writing.cancel()
                with suppress(ProcessLookupError):
                    process.kill()
        self._reply(Failed(Problem(Code.LEVEL_FAILED)))

    async def _write(self, worker: asyncio.StreamWriter) -> None:
        while True:
            worker.write(await self._outbox.get())


def _worker_main() -> None:
    received_at = perf_counter()

    def reply(message: WorkerReply) -> None:
        data = pickle.dumps((message, perf_counter() - received_at))
        sys.stdout.buffer.write(len(data).to_bytes(4) + data)
        sys.stdout.buffer.flush()

    for stop in (signal.SIGINT, signal.SIGTERM):  # The server stops the worker by closing the pipe.
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError):
        worker, debt = LocalMatchWorker(pickle.load(sys.stdin.buffer), reply), 0.0
        while debt < _MAX_DEBT:
            message, start, received_at = pickle.load(sys.stdin.buffer), process_time(), perf_counter()
            worker.send(message)
            debt = max(debt + process_time() - start - TICK, 0.0)
        reply(Failed(_OVERLOADED))


if __name__ == "__main__":
    _worker_main()
