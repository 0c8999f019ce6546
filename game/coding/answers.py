"""What may come back from a bot. Anything else is refused, since a bot can send whatever it likes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.coding.pilot import Orders
from game.sim.command import Style
from game.vector import Vec3

MAX_BYTES = 256 * 1024

_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]  # JSON has no NaN.
_Point = tuple[_Number, _Number, _Number]
_Short = Annotated[str, Meta(max_length=300)]
Color = Literal["yellow", "white", "red", "green", "blue", "pink"]


class Action(Struct, frozen=True, forbid_unknown_fields=True):
    walk_to: _Point | None
    look_at: _Point | None
    move: tuple[_Number, _Number]
    turn: _Number
    style: Literal["straight", "curve_left", "curve_right", "lob", "pass"]
    wind_up: bool
    throw: bool
    catch: bool
    dodge: bool
    jump: bool

    def orders(self) -> Orders:
        orders = Orders()
        orders.walk_to = Vec3(*self.walk_to) if self.walk_to else None
        orders.look_at = Vec3(*self.look_at) if self.look_at else None
        orders.right, orders.forward = (min(max(each, -1.0), 1.0) for each in self.move)
        orders.turn, orders.style = self.turn, Style[self.style.upper()]
        orders.wind_up, orders.throw, orders.catch = self.wind_up, self.throw, self.catch
        orders.dodge, orders.jump = self.dodge, self.jump
        return orders


class Shape(Struct, frozen=True, array_like=True):
    color: Color
    label: Annotated[str, Meta(max_length=40)]
    points: Annotated[list[_Point], Meta(min_length=1, max_length=2)]  # one for a mark, and two for a line


class Failure(Struct, frozen=True):
    kind: _Short  # the name of the exception's class
    message: _Short = ""
    name: _Short = ""  # that Python could not find
    line: Annotated[int, Meta(ge=0, le=10**6)] = 0


class Answer(Struct, frozen=True):
    printed: Annotated[str, Meta(max_length=4000)] = ""
    actions: list[Action | list[Annotated[int, Meta(ge=-99, le=99)]]] = []  # A list is an action of the training's.
    drawn: Annotated[list[Shape], Meta(max_length=200)] = []
    failure: Failure | None = None
