"""The interface between a room and the worker that simulates its matches, which may be in another process."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from game.errors import UserError
from game.net.room.authoritative_match import AuthoritativeMatch
from game.net.room.level_limits import unpack_for_room
from game.net.room.tick_messages import BeginMatch, TickInput, TickResult
from game.problems import Code, Problem
from game.sim.arena import Arena, shipped_arena
from game.sim.modes import MODES


class Ready(Struct, frozen=True):
    """Reports that a custom level has loaded."""

    name: str
    refusals: dict[str, Problem]  # the reason for each mode that the level does not support


class Failed(Struct, frozen=True):
    reason: Problem


WorkerReply = Ready | Failed | TickResult


class MatchWorker(Protocol):
    def send(self, message: BeginMatch | TickInput) -> None: ...
    def close(self) -> None: ...


# The arguments are a packed level and a callback for the replies.
OpenMatchWorker = Callable[[bytes, Callable[[WorkerReply], None]], MatchWorker]


def warm_up(arena: Arena) -> Arena:
    """Build the arena's navigation grid now, so that it does not delay a match's first tick."""
    arena.layout.floor_near(arena.layout.center)
    return arena


class LocalMatchWorker:
    """Runs matches in this process and replies before `send` returns. With no level, it uses the built-in arenas."""

    def __init__(self, level: bytes, reply: Callable[[WorkerReply], None]) -> None:
        self._reply = reply
        self._arena: Arena | None = None
        if level:
            reply(self._load(level))

    def send(self, message: BeginMatch | TickInput) -> None:
        if isinstance(message, BeginMatch):
            arena = self._arena or shipped_arena(message.start.setup.arena)
            self.authoritative = AuthoritativeMatch(arena, message.start, message.play)
        else:
            self._reply(self.authoritative.tick(message))

    def close(self) -> None:
        pass

    def _load(self, level: bytes) -> Ready | Failed:
        try:
            self._arena = arena = warm_up(Arena(unpack_for_room(level)))
        except UserError:  # A player's own game names the limit, and so never sends such a level.
            return Failed(Problem(Code.LEVEL_REFUSED))
        refusals = {name: reason for name, mode in MODES.items() if (reason := mode.why_unplayable(arena))}
        if len(refusals) == len(MODES):
            return Failed(Problem.of(Code.NO_MODE_PLAYABLE, arena.layout.problems(halved=False)))
        return Ready(arena.level.name, refusals)
