"""What a room and its match exchange on each tick."""

from msgspec import Struct

from game.net.messages import Commands, MatchStart, Snapshot
from game.net.room.saved_play import SavedPlay
from game.sim.match.match import Phase


class BeginMatch(Struct, frozen=True):
    """What a room sends before the first tick."""

    start: MatchStart
    play: SavedPlay | None  # where the match was, if another host began it


class TickInput(Struct, frozen=True):
    """What a room sends to its match for one tick."""

    commands: list[tuple[int, Commands]]  # the commands received since the last tick, each with its seat
    owners: dict[int, int]  # the member id for each seat that a person holds
    present: set[int]  # the seats that a person is controlling. Bots play the rest.


class TickResult(Struct, frozen=True):
    """What a match reports to its room after one tick."""

    serial: int
    snapshots: dict[int | None, Snapshot]  # by seat, with None for spectators. It is empty on most ticks.
    outs: list[int]  # ticks for which each seat has been out
    phase: Phase
    clock: int
    winner: int
    score: tuple[int, ...]
    vacant: int
    play: SavedPlay | None  # once a second, and whenever the score, the phase, the owners or the outs change
