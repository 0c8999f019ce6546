"""Runs the tests' own bots in this process."""

from dodgeball._runner import Runner
from game import tasks
from game.coding.bot_program import BotProgram
from game.coding.line_up import LineUp, Series


class OpenSandbox:
    """It has no walls and no time limit."""

    def __init__(self):
        self._runner, self.is_closed = Runner(), False

    async def ask(self, request, seconds):
        return self._runner.answer(request)

    def close(self):
        self.is_closed = True


def bot(body):
    """The source of a bot whose `play` has this body, from line 5 on."""
    return "from dodgeball import *\n\n\ndef play(view):\n" + "".join(f"    {line}\n" for line in body.splitlines())


def program(source):
    return BotProgram(OpenSandbox(), source, seed=1)


def played(source, setup, count=1, **more):
    series = Series(LineUp(setup, dict.fromkeys(range(setup.size), program(source)), **more), count)
    tasks.run(series.play())
    return series
