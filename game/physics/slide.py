"""Moving a player's box through obstacles: across and up or down, never both in one sweep.

Keeping the two apart is what stops a steep slope from lifting a player or slowing a fall, and a
gentle one from changing the walking speed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pyglm.glm import cross, dot, dvec3, length

from game.physics.hull import PARALLEL, Hit, Obstacle, sweep
from game.physics.trig import sin_cos
from game.physics.units import SKIN, UP, ZERO

# The steepest floor is 50 degrees; the excess allows for heights rounded in a level file.
_FLOOR_SIN, FLOOR_COS = sin_cos(50.05)
STEP_HEIGHT = 0.4
_MAX_SLIDES = 6  # after which the player stays where it has got to


class Walk(NamedTuple):
    feet: dvec3
    step: dvec3  # the level move that was asked for, less what pointed into walls
    walls: list[dvec3]


def walk(room: Sequence[Obstacle], feet: dvec3, step: dvec3, floor: dvec3) -> Walk:
    """Make a level move, following floors up and down and sliding along everything else."""
    walls: list[dvec3] = []
    heading, left = step, 1.0
    for _ in range(_MAX_SLIDES):
        move = dvec3(heading.x, -dot(heading, floor) / floor.y, heading.z) * left
        hit = sweep(room, feet, move)
        if hit is None:
            return Walk(feet + move, heading, walls)
        feet = feet + move * hit.fraction
        left *= 1 - hit.fraction
        if hit.normal.y >= FLOOR_COS:
            floor = hit.normal
        else:
            walls.append(hit.normal)
        heading = along_walls(step, walls, floor)
        if heading == ZERO:
            break
    return Walk(feet, heading, walls)


def along_walls(step: dvec3, walls: list[dvec3], floor: dvec3 = UP) -> dvec3:
    """The part of a level move that enters no wall: all of it, its part along one wall, or none."""
    # Seen from a sloping floor, a leaning wall or a ceiling bars a different set of level moves.
    bars = [(wall - floor * (wall.y / floor.y)) * dvec3(1, 0, 1) for wall in walls]
    entered = [bar for bar in bars if dot(step, bar) < -PARALLEL]
    if not entered:
        return step
    for bar in entered:
        along = step - bar * (dot(step, bar) / dot(bar, bar))
        if all(dot(along, other) >= -PARALLEL for other in bars):
            return along
    return ZERO


def walk_stairs(room: Sequence[Obstacle], feet: dvec3, step: dvec3, floor: dvec3) -> Walk:
    """Walk, and where a wall is in the way see whether stepping onto it gets further."""
    plain = walk(room, feet, step, floor)
    if not plain.walls:
        return plain
    # A step is measured from where it is met, which on a slope is not where the move began.
    lift = UP * (STEP_HEIGHT + max(plain.feet.y - feet.y, 0.0))
    ceiling = sweep(room, feet, lift)
    lift = lift * ceiling.fraction if ceiling else lift
    raised = walk(room, feet + lift, step, UP)
    if dot(raised.feet - plain.feet, step) <= length(step) * SKIN / 1000:
        return plain
    tread = sweep(room, raised.feet, -lift)
    if tread and tread.normal.y < FLOOR_COS:
        return plain
    return raised._replace(feet=raised.feet - lift * (tread.fraction if tread else 1.0))


def rise_or_fall(room: Sequence[Obstacle], feet: dvec3, rise: float) -> tuple[dvec3, Hit | None]:
    """Move up or down by the whole amount, glancing off steep things. A floor or a ceiling is returned."""
    if not rise:
        return feet, None
    back = UP if rise < 0 else -UP
    slopes: list[dvec3] = []
    move, left = UP * rise, 1.0
    while hit := sweep(room, feet, move * left):
        feet = feet + move * (left * hit.fraction)
        left *= 1 - hit.fraction
        if dot(hit.normal, back) >= FLOOR_COS:
            return feet, hit
        slopes.append(hit.normal)
        glancing = _glance(rise, slopes) if len(slopes) < _MAX_SLIDES else None
        if glancing is None:  # wedged between slopes, which holds a player up as well as a floor does
            return feet, hit._replace(normal=back)
        move = glancing
    return feet + move * left, None


def _glance(rise: float, slopes: list[dvec3]) -> dvec3 | None:
    """A move with this rise along the newest slope, or along a steep crease that it makes with another."""
    newest = slopes[-1]
    for way in [UP - newest * newest.y, *(cross(newest, other) for other in slopes[:-1])]:
        size = length(way)
        if size > 1e-9 and abs(way.y) >= _FLOOR_SIN * size:
            move = way * (rise / way.y)
            if all(dot(move, slope) >= -PARALLEL for slope in slopes):
                return move
    return None
