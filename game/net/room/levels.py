"""A room's levels, each with the worker that simulates its matches."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import sha256
from typing import Annotated

import msgspec

from game.net.room.match_worker import Failed, LocalMatchWorker, MatchWorker, OpenMatchWorker, Ready, WorkerReply
from game.problems import Code, ProblemError

_Bundle = Annotated[dict[str, bytes], msgspec.Meta(max_length=2)]  # packed levels, by their keys


@dataclass(eq=False)
class RoomLevel:
    """A custom level, or the built-in arenas if `packed` is empty."""

    packed: bytes
    worker: MatchWorker = field(init=False)
    ready: Ready | None = None

    @cached_property
    def key(self) -> str:
        """What a checkpoint calls it."""
        return sha256(self.packed).hexdigest()[:12] if self.packed else ""


class Levels:
    def __init__(self, open_worker: OpenMatchWorker, on_reply: Callable[[RoomLevel, WorkerReply], None]) -> None:
        """`open_worker` creates the match worker for a custom level."""
        self._open_worker, self._on_reply = open_worker, on_reply
        self._built_in = self.chosen = RoomLevel(b"")  # The next match is played on the chosen level.
        self._built_in.worker = LocalMatchWorker(b"", partial(on_reply, self._built_in))
        self._open = [self._built_in]
        self.loading: RoomLevel | None = None
        self._being_played: RoomLevel | None = None

    @property
    def bundle(self) -> bytes:
        """The custom levels that are chosen or being played, for `unbundle`. It is empty if there are none."""
        levels = {each.key: each.packed for each in (self._being_played, self.chosen) if each and each.packed}
        return msgspec.msgpack.encode(levels) if levels else b""

    def choose(self, packed: bytes) -> None:
        """A custom level is chosen only once it has loaded, which its worker may report before this returns."""
        if packed:
            self.loading = level = RoomLevel(packed)
            level.worker = self._open_worker(packed, partial(self._on_reply, level))
            self._open.append(level)
        else:
            self.chosen, self.loading = self._built_in, None
        self._close_unused()

    def finish_loading(self, reply: Ready | Failed) -> None:
        if self.loading and isinstance(reply, Ready):
            self.loading.ready, self.chosen = reply, self.loading
        self.loading = None
        self._close_unused()

    def play_on(self, level: RoomLevel | None) -> None:
        """Keep a level open while a match is played on it, even if another is chosen."""
        self._being_played = level
        self._close_unused()

    def close(self) -> None:
        for level in self._open:
            level.worker.close()

    def _close_unused(self) -> None:
        used = self._built_in, self.chosen, self.loading, self._being_played
        for level in [each for each in self._open if each not in used]:
            self._open.remove(level)
            level.worker.close()


def unbundle(bundle: bytes, key: str) -> bytes:
    """Return the packed level that has this key."""
    try:
        return msgspec.msgpack.decode(bundle, type=_Bundle)[key] if key else b""
    except (KeyError, ValueError, msgspec.DecodeError, RecursionError):
        raise ProblemError(Code.LEVEL_LOST) from None
