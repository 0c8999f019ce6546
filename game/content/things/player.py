"""Where a player starts in free play or in a scene, with the script that it follows, if any."""

from math import hypot
from typing import Annotated, ClassVar

from msgspec import Meta

from game.content.things.thing import Character
from game.content.values import Angle, Point, Table
from game.translation import _

MAX_ENTRIES = 100_000

MoveAxis = Annotated[float, Meta(ge=-1, le=1)]


class Input(Table, frozen=True):
    at: Annotated[float, Meta(ge=0, le=1e6)]  # seconds
    move: tuple[MoveAxis, MoveAxis] = (0.0, 0.0)
    jump: bool = False

    def __post_init__(self) -> None:
        if (length := hypot(*self.move)) > 1.02:  # [0.71, 0.71] is a diagonal as people type it
            raise ValueError(_("`move` has length {length:.2f}, and may have at most 1").format(length=length))


class Player(Character, frozen=True):
    position: Point
    facing: Angle = 0.0
    input: Annotated[tuple[Input, ...], Meta(max_length=MAX_ENTRIES)] = ()

    limit: ClassVar[int] = 64
    room_limit: ClassVar[int] = 0
    can_mirror: ClassVar[bool] = False
