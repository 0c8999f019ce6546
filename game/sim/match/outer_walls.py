"""Finds the ring of walls round an arena, if it has one. A match keeps its players inside, however high they jump."""

from collections.abc import Sequence
from typing import Final

from game.content.level import Box, Level
from game.physics.collision.box_cast import HALF_EXTENTS
from game.sim.characters.player import Bounds
from game.sim.level_geometry import bounds_of
from game.vector import Vec3

_DOOR: Final = 0.55  # metres of gap through which nobody fits
_LOW_WALL: Final = 0.8  # metres above the lowest spawn that a wall must reach
_FOOT: Final = 0.5  # the same, for the most that it may start at

_Span = tuple[float, float]
_Side = dict[float, list[_Span]]  # the walls on one side, by how far out their inner faces are


def outer_walls(level: Level) -> Bounds | None:
    """Where feet can be. The walls stand square and still, and have every spawn, ball and pad between them."""
    if not level.spawn:
        return None
    inside = [*level.starts(), *[pad.target for pad in level.pad]]
    low, high = bounds_of([Vec3(point[0], point[1], point[2]) for point in inside])
    floor = min([spawn.position[1] for spawn in level.spawn])
    walls = [box for box in level.solids() if _is_wall(box, floor)]
    sides = [
        _side(walls, 0, -1, low.x),
        _side(walls, 0, 1, high.x),
        _side(walls, 2, -1, low.z),
        _side(walls, 2, 1, high.z),
    ]
    spans = [(low.z, high.z), (low.z, high.z), (low.x, high.x), (low.x, high.x)]
    faces = [[face for face in side if _covers(side[face], span)] for side, span in zip(sides, spans)]
    if not all(faces):
        return None
    west, east, north, south = [max(each) for each in faces]
    ring = [(-north, south), (-north, south), (-west, east), (-west, east)]
    if not all(_covers(side[max(each)], span) for side, each, span in zip(sides, faces, ring)):
        return None
    margin = HALF_EXTENTS.horizontal()
    return Bounds(Vec3(-west, 0, -north) + margin, Vec3(east, 0, south) - margin)


def _is_wall(box: Box, floor: float) -> bool:
    bottom, top = box.center[1] - box.size[1] / 2, box.center[1] + box.size[1] / 2
    return not (box.moves or any(box.rotation)) and bottom <= floor + _FOOT and top >= floor + _LOW_WALL


def _side(walls: Sequence[Box], axis: int, outward: int, edge: float) -> _Side:
    side: _Side = {}
    for box in walls:
        center, size = list(box.center), list(box.size)
        face, middle, half = outward * center[axis] - size[axis] / 2, center[2 - axis], size[2 - axis] / 2
        if face > outward * edge + HALF_EXTENTS.x:
            side.setdefault(round(face * 100) / 100, []).append((middle - half, middle + half))
    return side


def _covers(walls: list[_Span], span: _Span) -> bool:
    reached = span[0]
    for start, end in sorted(walls):
        if start <= reached + _DOOR:
            reached = max(reached, end)
    return reached > span[0] and reached + _DOOR >= span[1]
