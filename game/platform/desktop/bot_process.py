"""Runs a bot's file in a process of its own. That is no wall: it can do all that any script of the user's can."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from game.coding.answers import MAX_BYTES
from game.coding.bot_program import BotProgram, SandboxStopped
from game.coding.plain_words import DIED, TOO_SLOW
from game.coding.sources import read_source
from game.errors import naming_the_file
from game.paths import ROOT
from game.store import bots

_STARTING = 25.0  # seconds more for the first answer, in which a bot may import a large library
# A bot's time is a bank, so that one cannot take nearly its limit for every answer. These are seconds.
_BANK, _EARNED_PER_ANSWER = 10.0, 0.02


def read_bot(path: Path) -> str:
    with naming_the_file(path), path.open("rb") as file:
        return read_source(file.read(bots.MAX_BYTES + 1))


class BotProcess:
    """A Sandbox, whose answer has always come by the time that `ask` returns."""

    def __init__(self, path: Path, is_quiet: bool = False) -> None:
        self._source = read_bot(path)
        self.path, self._answers, self._bank, self._extra = path, SimpleQueue[bytes](), _BANK, _STARTING
        search_path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(ROOT)]))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "dodgeball._runner", path.resolve().parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_quiet else None,
            env={"OMP_NUM_THREADS": "1"} | os.environ | {"PYTHONPATH": search_path},
        )
        Thread(target=self._read, daemon=True).start()

    def program(self, seed: int) -> BotProgram:
        return BotProgram(self, self._source, seed, str(self.path))

    async def ask(self, request: str, seconds: float) -> str:
        assert self._process.stdin
        extra, self._extra, began = self._extra, 0.0, monotonic()
        try:
            self._process.stdin.write(request.encode() + b"\n")
            self._process.stdin.flush()
            answer = self._answers.get(timeout=max(min(seconds, self._bank), 0) + extra)
        except (OSError, ValueError):
            answer = b""
        except Empty:
            self.close()
            raise SandboxStopped(TOO_SLOW) from None
        if not answer:
            raise SandboxStopped(DIED)
        if not extra:
            self._bank += _EARNED_PER_ANSWER - (monotonic() - began)
        return answer.decode(errors="replace")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):  # What could not be written is dropped.
            self._process.stdin.close()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as answers:
            while line := answers.readline(MAX_BYTES):
                self._answers.put(line)
        self._answers.put(b"")
