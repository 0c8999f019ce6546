"""A room's levels, each with the worker that simulates its matches."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from game.net.room.match_worker import Failed, LocalMatchWorker, MatchWorker, OpenMatchWorker, Ready, WorkerReply


@dataclass(eq=False)
class Level:
    """A custom level, or the built-in arenas if `packed` is empty."""

    packed: bytes
    worker: MatchWorker = field(init=False)
    ready: Ready | None = None


class Levels:
    def __init__(self, open_worker: OpenMatchWorker, on_reply: Callable[[Level, WorkerReply], None]) -> None:
        """`open_worker` creates the match worker for a custom level."""
        self._open_worker, self._on_reply = open_worker, on_reply
        self._built_in = self.chosen = Level(b"")  # The next match is played on the chosen level.
        self._built_in.worker = LocalMatchWorker(b"", partial(on_reply, self._built_in))
        self._open = [self._built_in]
        self.loading: Level | None = None

    def choose(self, packed: bytes) -> None:
        """A custom level is chosen only once it has loaded, which its worker may report before this returns."""
        if packed:
            self.loading = level = Level(packed)
            level.worker = self._open_worker(packed, partial(self._on_reply, level))
            self._open.append(level)
        else:
            self.chosen, self.loading = self._built_in, None

    def finish_loading(self, reply: Ready | Failed) -> None:
        if self.loading and isinstance(reply, Ready):
            self.loading.ready, self.chosen = reply, self.loading
        self.loading = None

    def close_unused(self, being_played: Level | None) -> None:
        used = self._built_in, self.chosen, self.loading, being_played
        for level in [each for each in self._open if each not in used]:
            self._open.remove(level)
            level.worker.close()

    def close(self) -> None:
        for level in self._open:
            level.worker.close()
