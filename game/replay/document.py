"""What a replay's file holds, in format 2, and the limits of each part. docs/replays.md explains it.

A reader ignores unknown keys, trailing items, columns and kinds of event, so adding one needs no new format.
"""

from typing import Annotated

from msgspec import Meta, Struct

from game.content.cast import Look
from game.errors import UserError
from game.physics.balls.state import NOBODY
from game.replay.recording import MAX_FRAMES, MAX_STINTS
from game.sim.characters.player import TEAMS
from game.translation import _

MAX_EVENTS, MAX_BALLS, MAX_COLUMNS, MAX_STRIDE = 100_000, 32, 256, 6
MAX_NUMBER = 10**9

Name = Annotated[str, Meta(max_length=200)]
Index = Annotated[int, Meta(ge=0, lt=len(TEAMS))]  # a seat or a team
OptionalIndex = Annotated[int, Meta(ge=NOBODY, lt=len(TEAMS))]
Frame = Annotated[int, Meta(ge=0, le=MAX_FRAMES)]
Length = Annotated[int, Meta(ge=1, le=MAX_FRAMES)]
Stride = Annotated[int, Meta(ge=1, le=MAX_STRIDE)]
Balls = Annotated[list[tuple[Name, Annotated[float, Meta(ge=0.01, le=10)]]], Meta(max_length=MAX_BALLS)]
_Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Vector = tuple[_Number, _Number, _Number]


class StoredStint(Struct, array_like=True, gc=False):
    first_frame: Frame
    occupant: tuple[Name, Look] | None  # None while the seat is empty


class StoredSeat(Struct, array_like=True):
    team: Index
    stints: Annotated[list[StoredStint], Meta(min_length=1, max_length=MAX_STINTS)]


class StoredColumn(Struct, array_like=True):
    name: Name  # such as "player.x"
    count: Annotated[int, Meta(ge=0, le=MAX_BALLS)]  # of its numbers in a frame, such as one for each player
    order: Annotated[int, Meta(ge=0, le=2)]  # how many times its differences were taken
    size: Annotated[int, Meta(ge=0, le=4)]  # bytes for each number


class StoredEvent(Struct, array_like=True, omit_defaults=True, gc=False):
    delay: Frame  # since the event before
    kind: Name
    subject: Name  # what `who` is: "seat", "team", or "match" if it is nobody
    who: OptionalIndex = NOBODY
    other: OptionalIndex = NOBODY  # a seat
    position: Vector = (0, 0, 0)  # in decimetres
    velocity: Vector = (0, 0, 0)  # of the ball, in metres per second
    style: Name = ""  # of the throw, unless it is straight
    ball: Name = ""  # its kind, unless it is plain
    low: bool = False
    reason: Name = ""  # that decided a tie


class Document(Struct):
    level: memoryview  # TOML
    mode: Name
    seats: Annotated[list[StoredSeat], Meta(min_length=2, max_length=len(TEAMS))]
    balls: Balls  # the kind and the radius of each
    seat: Index  # whom a viewer starts with
    length: Length  # in ticks
    stride: Stride  # ticks from one stored frame to the next
    columns: Annotated[list[StoredColumn], Meta(max_length=MAX_COLUMNS)]
    frames: memoryview  # the numbers of each column in turn
    events: Annotated[list[StoredEvent], Meta(max_length=MAX_EVENTS)]
    rival: Name = ""


def damaged() -> UserError:
    return UserError(_("it is damaged or cut short"))
