"""The level format: its keys, their defaults and their limits. docs/levels.md describes each."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args, get_origin

from msgspec import Meta
from msgspec.structs import fields, force_setattr

from game.content.materials import GRASS, PAINT, check_material
from game.content.rules import USUAL, Rules
from game.content.things.ball import Ball as Ball
from game.content.things.box import Box as Box
from game.content.things.dummy import Dummy as Dummy
from game.content.things.pad import Pad as Pad
from game.content.things.player import Player as Player
from game.content.things.prop import Prop as Prop
from game.content.things.slopes import Ramp as Ramp
from game.content.things.slopes import Stairs as Stairs
from game.content.things.spawn import Spawn as Spawn
from game.content.things.thing import Thing
from game.content.values import Color, Coordinate, Length, Table
from game.content.values import Point as Point
from game.translation import _

FORMAT = 1
MAX_BYTES = 8 * 1024 * 1024
MAX_NAME = 200
MAX_SAMPLES, MAX_HILLS = 513, 500
_NEGLIGIBLE = 1e-6  # A smaller value of the physics counts as 0.

Row = Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=MAX_SAMPLES)]
Setting = Literal["lake", "stadium", "park", "works", "beach", "alley", "skyline"]  # the sky, light and scenery


class Physics(Table, frozen=True):
    gravity: Annotated[float, Meta(ge=0, le=1000)] = 14.0
    restitution: Annotated[float, Meta(ge=0, le=1)] = 0.7
    friction: Annotated[float, Meta(ge=0, le=10)] = 0.4
    drag: Annotated[float, Meta(ge=0, le=10)] = 0.01
    walk_speed: Annotated[float, Meta(ge=0, le=200)] = 6.0
    jump_speed: Annotated[float, Meta(ge=0, le=200)] = 6.0

    def __post_init__(self) -> None:
        """Code that divides by one of these need only check it for 0."""
        for name in self.__struct_fields__:
            if getattr(self, name) < _NEGLIGIBLE:
                force_setattr(self, name, 0.0)


class Hill(Table, frozen=True):
    at: tuple[Coordinate, Coordinate]
    radius: Length
    height: Coordinate


class Terrain(Table, frozen=True):
    size: tuple[Length, Length]
    heights: Annotated[tuple[Row, ...], Meta(min_length=2, max_length=MAX_SAMPLES)] | None = None
    image: str | None = None
    range: tuple[Coordinate, Coordinate] | None = None
    hill: Annotated[tuple[Hill, ...], Meta(max_length=MAX_HILLS)] = ()
    color: Color = "#69b33e"
    material: str = GRASS

    def __post_init__(self) -> None:
        check_material(self.material, for_ground=True)
        if self.image is not None and self.heights:
            raise ValueError(_("`image` replaces `heights`: keep one of them"))
        if (self.image is None) != (self.range is None):
            raise ValueError(_("`image` and `range` (the heights of black and of white) go together"))
        widths = [len(row) for row in self.heights or ()]
        for number, width in enumerate(widths, 1):
            if width != widths[0]:
                message = _("row {row} of `heights` has {count} numbers, but row 1 has {first}")
                raise ValueError(message.format(row=number, count=width, first=widths[0]))


class Court(Table, frozen=True):
    size: tuple[Length, Length]
    center: tuple[Coordinate, Coordinate] = (0.0, 0.0)
    blue: Color = "#4a8fd0"  # the half toward +z
    orange: Color = "#dd8648"
    apron: Color = "#2f8f7c"
    lines: Color = "#eef0ea"
    filled: bool = True  # or else only the lines are painted
    material: str = PAINT
    middle: Color | None = None  # between the two attack lines. With it, a flat court gets a circle and two emblems.

    def __post_init__(self) -> None:
        check_material(self.material, for_ground=True)


class Level(Table, frozen=True):
    format: int
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    physics: Physics = Physics()
    terrain: Terrain | None = None
    court: Court | None = None
    # The table of things. To list a kind here is enough for files, links, rooms, the renderer and the editor.
    box: tuple[Box, ...] = ()
    ball: tuple[Ball, ...] = ()
    dummy: tuple[Dummy, ...] = ()
    player: tuple[Player, ...] = ()
    spawn: tuple[Spawn, ...] = ()
    prop: tuple[Prop, ...] = ()
    ramp: tuple[Ramp, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    pad: tuple[Pad, ...] = ()

    setting: Setting = "lake"
    rules: Rules = USUAL

    def things(self) -> Iterator[Thing]:
        return (thing for key in THINGS for thing in getattr(self, key))

    def solids(self) -> list[Box]:
        """The boxes of every thing that is solid."""
        return [box for thing in self.things() for box in thing.boxes()]

    def trims(self) -> list[Box]:
        """The boxes that are only drawn."""
        return [box for thing in self.things() for box in thing.trims()]

    def starts(self) -> list[Point]:
        """The position of each thing that is made of no boxes, such as a spawn or a ball."""
        return [thing.origin.as_tuple() for thing in self.things() if not (thing.boxes() or thing.trims())]


# Each kind of thing, by its key in a level.
THINGS: dict[str, type[Thing]] = {
    field.name: get_args(field.type)[0] for field in fields(Level) if get_origin(field.type) is tuple
}


def too_many(place: str, limit: int, count: int) -> str:
    message = _("{place}: a level may have at most {limit:,}, and this has {count:,}")
    return message.format(place=place, limit=limit, count=count)
