"""Matches between bots' files and the game's own bots, for the command line."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from game import tasks
from game.bots.headless_match import play_to_the_end
from game.bots.registry import BOT_KINDS, BotKind
from game.coding.bot_program import BotProgram
from game.coding.coded_match import decide
from game.coding.line_up import LineUp
from game.content.cast import NAMES, Look
from game.match_setup import Setup
from game.platform.desktop.bot_process import BotProcess
from game.replay.recording import Occupant, Recording
from game.sim.arena import Arena

Side = str | Path  # a skill, or a bot's file


@contextmanager
def line_up_of(
    sides: Sequence[Side], setup: Setup, arena: Arena, seed: int, is_quiet: bool = False
) -> Iterator[LineUp]:
    """`sides` are blue and orange. A file's process lasts until the context ends."""
    programs, names, bots = dict[int, BotProgram](), dict[int, str](), dict[int, BotKind]()
    with ExitStack() as processes:
        for index, side in enumerate(sides):
            seats = range(index * setup.size, (index + 1) * setup.size)
            if isinstance(side, str):
                bots |= dict.fromkeys(seats, BOT_KINDS[side])
                continue
            process = processes.enter_context(closing(BotProcess(side, is_quiet)))
            programs |= dict.fromkeys(seats, process.program(seed))
            names |= {seat: side.stem if setup.size == 1 else f"{side.stem} {at}" for at, seat in enumerate(seats, 1)}
        yield LineUp(setup, programs, names, bots=bots, arena=arena)


def echo(programs: Sequence[BotProgram]) -> None:
    """What bots print goes to standard error, since standard output is for the result."""
    for program in programs:
        while program.printed:
            print(program.printed.popleft(), file=sys.stderr)


def play(
    line_up: LineUp, seed: int, on_recording: Callable[[Recording], object] | None, is_quiet: bool = False
) -> dict[str, Any]:
    """Return the summary, or raise BotFailed. `on_recording` is given the match's recording before it begins."""
    runner, coded = line_up.begin(seed)
    match, recording, programs = runner.world, Recording.of(runner.world), list(line_up.programs.values())
    recording.assign_seats(
        [Occupant(line_up.names.get(at, NAMES[at])[:100], Look(NAMES[at])) for at in range(len(match.players))]
    )
    if on_recording:
        on_recording(recording)

    def step() -> None:
        try:
            if programs and coded.must_decide:
                tasks.run(decide([coded]))
        finally:
            echo(() if is_quiet else programs)
        runner.step()
        if on_recording:
            recording.add(match, match.events)

    return play_to_the_end(match, step)
