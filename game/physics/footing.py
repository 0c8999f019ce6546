"""Where a body can stand, and how far down its feet reach there."""

from pyglm.glm import dvec3, length

from game.physics.crowd import RADIUS, obstacles_along
from game.physics.hull import MIDDLE, contains, sweep
from game.physics.slide import FLOOR_COS
from game.physics.solid import Solid
from game.physics.stage import Stage
from game.physics.sweeps import first_meeting, ground_along
from game.physics.trig import facing
from game.physics.units import TICK, UP, ZERO

_WAYS = [ZERO, *(facing(45 * way) * distance for distance in (0.25, 0.5, 1.0, 1.6, 2.4) for way in range(8))]
_ABOVE, _BELOW = 0.3, 1.6  # metres from the pelvis between which a floor is looked for
_STANCE, _DEEPEST = 0.17, 0.5  # metres: a sphere that covers both feet, and how far down it is tried


def standing_room(stage: Stage, pelvis: dvec3) -> dvec3 | None:
    """The nearest place for a walker's feet that has a floor and headroom, and that the body can crawl straight to."""
    for way in _WAYS:
        for above in (_ABOVE, -0.1):  # a slope needs the first, and a low ceiling the second
            start, drop = pelvis + way + UP * above, -UP * _BELOW
            room = obstacles_along(stage, stage.boxes_around(start + MIDDLE, RADIUS + _BELOW), start, drop, 0.0)
            hit = None if any(contains(planes, start) for _, planes in room) else sweep(room, start, drop)
            crawl = way + UP * max(above, 0.0)
            if hit and hit.normal.y >= FLOOR_COS and _cast(stage, pelvis, crawl, 0.05) is None:
                return start + drop * hit.fraction
    return None


def room_underfoot(stage: Stage, feet: dvec3) -> float:
    """On a slope a walker's box rests on one corner. This is how far below it the ground is at its middle."""
    share = _cast(stage, feet + UP * _STANCE, -UP * _DEEPEST, _STANCE)
    return 0.0 if share is None else share * _DEEPEST


def _cast(stage: Stage, start: dvec3, move: dvec3, radius: float) -> float | None:
    """The share of a move at which a sphere first meets something."""
    solids: list[Solid] = [*stage.boxes_around(start + move / 2, length(move) / 2 + radius)]
    if stage.terrain:
        solids += ground_along(stage.terrain, start, start + move, radius)
    meeting = first_meeting(solids, start, move / TICK, radius, 0.0)
    return meeting and meeting[0] / TICK
