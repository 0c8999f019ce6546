"""Where a team's players start a match."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from game.content.things.controls import Placer
from game.content.things.player import Player
from game.content.things.thing import Character, Figure, Thing
from game.content.values import Angle, Point, point
from game.translation import N_


class Spawn(Character, frozen=True):
    team: Literal["blue", "orange"]
    position: Point
    facing: Angle | None = None  # by default, toward the other team's half

    limit: ClassVar[int] = 64
    room_limit: ClassVar[int] = 64
    caseless_keys: ClassVar[tuple[str, ...]] = ("team",)

    @property
    def yaw(self) -> float:
        if self.facing is None:
            return 0.0 if self.team == "blue" else 180.0
        return self.facing

    def figure(self) -> Figure:
        return Figure(Player(self.position, self.yaw), self.team)

    def mirrored(self) -> Self:
        image = replace(self, team="orange" if self.team == "blue" else "blue")
        return image if self.facing is None else image.turned(180 - self.facing)

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        blue, orange = N_("Choose where a blue player starts"), N_("Choose where an orange player starts")
        return [
            Placer("blue_spawn", N_("Blue spawn"), blue, lambda at: cls("blue", point(at.start)), slot=7),
            Placer("orange_spawn", N_("Orange spawn"), orange, lambda at: cls("orange", point(at.start)), slot=8),
        ]
