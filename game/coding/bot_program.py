"""The game's end of a bot that runs elsewhere: in the page's sandbox, or in a process of its own."""

from collections import deque
from collections.abc import Sequence
from typing import Any, Protocol

import msgspec

from game.coding.answers import MAX_BYTES, Action, Answer, Failure, Shape
from game.coding.episode import is_action
from game.coding.plain_words import NONSENSE, explain
from game.errors import UserError, printable

_LOADING, _DECIDING = 5.0, 1.0  # seconds that a bot may take over its first answer, and over any other
_LINES_KEPT, _LINE_LENGTH = 60, 200


class SandboxStopped(Exception):
    """Its argument is a kind of failure."""


class Sandbox(Protocol):
    async def ask(self, request: str, seconds: float) -> str:
        """Raise SandboxStopped if no answer comes in time, or UserError if a bot cannot be run at all."""

    def close(self) -> None: ...


class BotFailed(UserError):
    def __init__(self, program: "BotProgram", failure: Failure) -> None:
        super().__init__(explain(failure))
        self.program, self.line = program, failure.line


class BotProgram:
    """One run of a bot's source. It may play any number of seats, each with variables of its own."""

    def __init__(self, sandbox: Sandbox, source: str, seed: int, filename: str = "bot.py") -> None:
        self._sandbox, self.filename = sandbox, filename
        self._unsent: dict[str, Any] = {"source": source, "filename": filename, "seed": seed}
        self.printed = deque[str](maxlen=_LINES_KEPT)
        self.drawn: Sequence[Shape] = ()

    async def decide(self, views: Sequence[tuple[int, dict[str, Any]]]) -> Sequence[Action | list[int]]:
        """Each view comes with a number that tells its player from the others. It may raise BotFailed."""
        request, seconds = self._unsent | {"views": views}, _LOADING if self._unsent else _DECIDING
        self._unsent = {}
        try:
            answer = _decoded(await self._sandbox.ask(msgspec.json.encode(request).decode(), seconds))
        except SandboxStopped as stop:
            answer = Answer(failure=Failure(str(stop)))
        self.printed.extend(printable(line[:_LINE_LENGTH]) for line in answer.printed.splitlines())
        self.drawn = answer.drawn
        are_actions = all(isinstance(each, Action) or is_action(each) for each in answer.actions)
        if answer.failure or len(answer.actions) != len(views) or not are_actions:
            raise BotFailed(self, answer.failure or Failure(NONSENSE))
        return answer.actions


def _decoded(text: str) -> Answer:
    try:
        return msgspec.json.decode(text[:MAX_BYTES].encode(errors="replace"), type=Answer)
    except (msgspec.DecodeError, RecursionError):
        return Answer(failure=Failure(NONSENSE))
