"""A player's input for one tick, whether it comes from a person, a bot or a script."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from game.content.things.player import Input
from game.physics.units import TICK_RATE


class Style(IntEnum):
    STRAIGHT = 0
    CURVE_LEFT = 1  # swings out to the left, and comes back to the aim
    CURVE_RIGHT = 2
    LOB = 3
    PASS = 4
    SMASH = 5  # what a straight throw from the high ground becomes. A command cannot ask for it.


class Command(NamedTuple):
    move: tuple[float, float] = (0.0, 0.0)  # world x and z; a length over 1 counts as 1
    yaw: float = 0.0
    pitch: float = 0.0
    jump: bool = False  # pressed on this tick
    charge: bool = False  # held. Letting go without `throw` drops the charge.
    throw: bool = False
    style: Style = Style.STRAIGHT
    catch: bool = False  # pressed. With a ball in hand it blocks, and during a wind-up it fakes.
    dodge: bool = False  # pressed


class Absent(Enum):
    """Stands in for the command of a player who does not act on this tick."""

    LATE = auto()  # balls pass through the player, and are tested against it when its command arrives
    FROZEN = auto()  # balls bounce off the player


class ScriptedInput:
    """The commands of a level's `[[player.input]]` entries."""

    def __init__(self, entries: Sequence[Input], yaw: float) -> None:
        self._entries = sorted(entries, key=lambda entry: entry.at)
        self._ticks = [round(entry.at * TICK_RATE) for entry in self._entries]
        self._jumps = {tick for tick, entry in zip(self._ticks, self._entries, strict=True) if entry.jump}
        self._yaw = yaw

    def command(self, tick: int) -> Command:
        begun = bisect_right(self._ticks, tick)
        move = self._entries[begun - 1].move if begun else (0.0, 0.0)
        return Command(move, self._yaw, jump=tick in self._jumps)
