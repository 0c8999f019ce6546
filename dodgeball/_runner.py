"""Runs a bot's file and answers the game's requests, in the page's sandbox or in a process of its own.

The game trusts nothing that comes back. game/coding/bot_program.py is the other end.
"""

import io
import json
import os
import random
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from dodgeball import _drawing
from dodgeball._action import Action, to_plain
from dodgeball._view import View, view_from

_MAX_PRINTED = 4000  # characters in one answer


class _Console(io.TextIOBase):
    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-_MAX_PRINTED:])[-_MAX_PRINTED:]
        return len(text)


class NoPlay(Exception):
    """The file has no function called `play`."""


class NoAction(Exception):
    """`play` returned something else, whose type is the message."""


class Runner:
    def __init__(self) -> None:
        self._code: CodeType | None = None
        self._filename = ""
        self._players: dict[int, Callable[[View], object]] = {}  # Each has the file's variables to itself.

    def answer(self, request: str) -> str:
        """A request has `views`, by the number of a player. The first of a run also has the file."""
        asked, console, actions, drawn = json.loads(request), _Console(), [], list[list[object]]()
        try:
            with redirect_stdout(console), redirect_stderr(console):
                if "source" in asked:
                    self._load(asked["source"], asked["filename"], asked["seed"])
                for number, view in asked["views"]:
                    _drawing.drawn.clear()
                    actions.append(self._decide(number, view_from(view)))
                    drawn = drawn or _drawing.drawn.copy()
        except BaseException as error:  # That includes `exit()`, and the interruption of an endless loop.
            failure = self._describe(error)
            for play in self._players.values():  # which frees a huge list
                getattr(play, "__globals__", {}).clear()
            return json.dumps({"printed": console.text, "failure": failure})
        return json.dumps({"printed": console.text, "actions": actions, "drawn": drawn})

    def _load(self, source: str, filename: str, seed: int) -> None:
        self._players, self._filename = {}, filename
        self._code = compile(source, filename, "exec", dont_inherit=True)
        random.seed(seed)

    def _decide(self, number: int, view: View) -> object:
        if number not in self._players:
            module = sys.modules["__bot__"] = ModuleType("__bot__")
            module.__file__ = self._filename
            exec(self._code or "", vars(module))
            if not callable(play := getattr(module, "play", None)):
                raise NoPlay
            self._players[number] = play
        result: Any = self._players[number](view)
        if result is None or isinstance(result, Action):
            return to_plain(result or Action())
        choices = result.tolist() if hasattr(result, "tolist") else result
        if isinstance(choices, list | tuple) and len(choices) == 4 and all(hasattr(n, "__index__") for n in choices):
            return list(map(int, choices))
        raise NoAction(type(result).__name__)

    def _describe(self, error: BaseException) -> dict[str, object]:
        line, trace = 0, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == self._filename:
                line = trace.tb_lineno
            trace = trace.tb_next
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename == self._filename:
            line, message = error.lineno or 0, error.msg
        kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        name = getattr(error, "name", None) or ""
        if isinstance(error, AttributeError) and error.obj is None and "NoneType" in message:
            kind = "NoneError"
        return {"kind": kind, "message": message[:300], "name": f"{name}"[:60], "line": line or 0}


def serve(folder: str) -> None:
    """Answer a line for each line, on the standard streams. The bot itself gets neither."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.path.insert(0, folder)
    runner = Runner()
    for request in requests:
        answers.write(runner.answer(request.decode()).encode() + b"\n")
        answers.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
