"""Where a dummy stands. Matches have none."""

from collections.abc import Sequence
from typing import ClassVar

from game.content.things.controls import Placer
from game.content.things.thing import Character, Thing
from game.content.values import Angle, Point, point
from game.translation import N_


class Dummy(Character, frozen=True):
    position: Point
    facing: Angle = 180.0

    limit: ClassVar[int] = 200
    room_limit: ClassVar[int] = 0

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        hint = N_("Choose where it stands. Matches have none")
        return [Placer("dummy", N_("Dummy"), hint, lambda stroke: cls(point(stroke.start)), slot=14)]
