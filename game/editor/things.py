"""What can be selected in a level, and the level that results from adding, changing or removing one."""

from typing import NamedTuple, TypeVar

from msgspec import json
from msgspec.structs import replace
from pyglm.glm import dmat3, dvec3, mat3_cast

from game.content.level import FORMAT, MOST, Ball, Box, Dummy, Level, Player, Point, Spawn
from game.content.level_file import checked
from game.errors import UserError
from game.physics.hull import HALF, MIDDLE
from game.physics.trig import orientation, wrapped

Thing = Box | Ball | Dummy | Spawn | Player
_Thing = TypeVar("_Thing", bound=Thing)
KINDS = ("box", "ball", "dummy", "spawn", "player")  # a level's lists


class Choice(NamedTuple):
    kind: str
    number: int

    def within(self, level: Level) -> Thing:
        thing: Thing = getattr(level, self.kind)[self.number]
        return thing


def added(level: Level, thing: Thing) -> tuple[Level, Choice]:
    kind = type(thing).__name__.lower()
    choice = Choice(kind, len(getattr(level, kind)))
    if choice.number >= MOST[kind]:
        raise UserError(f"No other {kind} fits: a level may have at most {MOST[kind]:,}")
    return changed(level, choice, thing), choice


def changed(level: Level, choice: Choice, thing: Thing | None) -> Level:
    """None removes it. The thing is checked as a file's would be, so what is saved can be opened."""
    new = (
        getattr(checked({"format": FORMAT, choice.kind: [json.decode(json.encode(thing))]}), choice.kind)
        if thing
        else ()
    )
    old = getattr(level, choice.kind)
    return replace(level, **{choice.kind: old[: choice.number] + new + old[choice.number + 1 :]})


def point(vector: dvec3) -> Point:
    """To the millimetre."""
    return round(vector.x, 3) + 0.0, round(vector.y, 3) + 0.0, round(vector.z, 3) + 0.0


def place_of(thing: Thing) -> dvec3:
    return dvec3(*(thing.center if isinstance(thing, Box) else thing.position))


def moved(thing: _Thing, place: dvec3) -> _Thing:
    return replace(thing, **{"center" if isinstance(thing, Box) else "position": point(place)})


def yaw_of(thing: Thing) -> float:
    match thing:
        case Box():
            return thing.rotation[1]
        case Ball():
            return 0.0
        case Spawn(facing=None):
            return 0.0 if thing.team == "blue" else 180.0
    return thing.facing or 0.0


def turned(thing: Thing, yaw: float) -> Thing:
    yaw = round(wrapped(yaw), 1) + 0.0
    if isinstance(thing, Box):
        return replace(thing, rotation=(thing.rotation[0], yaw, thing.rotation[2]))
    return thing if isinstance(thing, Ball) else replace(thing, facing=yaw)


def outline(thing: Thing) -> tuple[dvec3, dvec3, dmat3]:
    """The centre, half-sizes and rotation of the box that stands for it."""
    if isinstance(thing, Box):
        return place_of(thing), dvec3(*thing.size) / 2, mat3_cast(orientation(*thing.rotation))
    if isinstance(thing, Ball):
        return place_of(thing), dvec3(thing.radius + 0.08), dmat3(1)
    return place_of(thing) + MIDDLE, HALF, mat3_cast(orientation(0, yaw_of(thing), 0))


def clearance(thing: Thing) -> float:
    """The height of its place over what it stands on."""
    return thing.size[1] / 2 if isinstance(thing, Box) else thing.radius if isinstance(thing, Ball) else 0.0
