"""Links floors by jumps and drops. From each edge of a floor, it looks straight out for others to leap to and from."""

from math import inf, sqrt
from typing import Final

from game.physics.character.collide_and_slide import STEP_HEIGHT
from game.physics.units import PhysicsSettings
from game.sim.navigation.graph import NOWHERE, WAYS, FloorGraph, Link, Move
from game.vector import length

_SPARE_HEIGHT: Final = 0.07  # metres by which a jump must clear a ledge
_SPEEDING_UP: Final = 0.3  # seconds of a flight that are lost to starting from rest
_FURTHEST: Final = 12.0  # metres
_HIGHEST: Final = 60.0  # metres, for a jump with almost no gravity
_NEAR_LINKS: Final = 2  # to the floor at the foot of a ledge
_JUMP_COST: Final = 7.0  # in cells, beyond the distance
_DROP_COST: Final = 3.0


def jump_height(physics: PhysicsSettings) -> float:
    return min(physics.jump_speed * physics.jump_speed / (2 * physics.gravity), _HIGHEST) if physics.gravity else 0.0


def add_leaps(graph: FloorGraph) -> None:
    if not graph.arena.physics.gravity:
        return
    for node in range(len(graph.floors)):
        if graph.standable[node]:
            edges = [WAYS[way] for way in range(4) if graph.walks[4 * node + way] == NOWHERE]
            corners = [(x, z) for x, _ in edges for _, z in edges if x and z]
            for across, down in edges + corners:
                _look_out(graph, node, across, down)


def _look_out(graph: FloorGraph, edge: int, across: int, down: int) -> None:
    """It stops at the first floor that is as high as the edge. A higher one is an edge too, and looks back this way."""
    floor, column, row = graph.floors[edge], graph.columns[edge] % graph.width, graph.columns[edge] // graph.width
    stride = graph.cell * sqrt(across * across + down * down)
    ceiling, highest, near_links = graph.ceilings[edge], -inf, 0  # of all that has been passed over
    for step in range(1, int(_FURTHEST / stride) + 1):
        x, z = column + across * step, row + down * step
        other = graph.node_under(x, z, min(floor + STEP_HEIGHT, ceiling))
        if other == NOWHERE:
            other = graph.node_under(x, z, floor)
        ceiling = min(ceiling, graph.ceiling_over_void(x, z) if other == NOWHERE else graph.ceilings[other])
        if ceiling < floor or (across and down and _is_squeezed(graph, x, z, across, down, floor)):
            return
        if step == 1 and (other == NOWHERE or graph.floors[other] < floor - STEP_HEIGHT):
            graph.brinks[edge] = True
        if other == NOWHERE:
            continue
        height = graph.floors[other]
        if not graph.standable[other]:
            if step == 1 and height < floor:
                graph.link(edge, Link(other, Move.DROP, 8 * _DROP_COST))
        elif height > highest + STEP_HEIGHT or near_links < _NEAR_LINKS or graph.bounces[other]:
            near_links = 1 if height > highest + STEP_HEIGHT else near_links + 1
            _link(graph, edge, other, step * stride, ceiling, False)
            _link(graph, other, edge, step * stride, ceiling, graph.bottoms[edge] > height)
        if graph.standable[other]:
            highest = max(highest, height)
            if height >= floor - STEP_HEIGHT:
                return


def _is_squeezed(graph: FloorGraph, x: int, z: int, across: int, down: int, height: float) -> bool:
    """Whether a diagonal step into a column passes a wall on either side."""
    sides = [(x - across, z), (x, z - down)]
    return any(
        graph.node_under(a, b, height + 0.01) == NOWHERE and graph.ceiling_over_void(a, b) < height for a, b in sides
    )


def _link(graph: FloorGraph, start: int, end: int, distance: float, ceiling: float, overhangs: bool) -> None:
    physics, rise = graph.arena.physics, graph.floors[end] - graph.floors[start]
    apex = min(graph.bounces[start] or jump_height(physics), ceiling - graph.floors[start])
    cells, gap = (
        distance / graph.cell,
        distance - graph.cell,
    )  # The two floors may reach almost to each other's columns.

    if gap > 0.6 * graph.cell:
        distance = length((graph.footing(end) - graph.footing(start)).horizontal())

    def seconds_to_fall(metres: float) -> float:
        return sqrt(2 * metres / physics.gravity)

    def is_in_reach(seconds: float) -> bool:
        return gap <= 0.6 * graph.cell or distance <= physics.walk_speed * (seconds - _SPEEDING_UP)

    if rise < 0 and is_in_reach(seconds_to_fall(-rise)):
        graph.link(start, Link(end, Move.DROP, cells + _DROP_COST - rise))
    elif apex >= rise + _SPARE_HEIGHT and apex > 0:
        # Under a ceiling, the way up is quicker than a fall of the same height.
        full = graph.bounces[start] or jump_height(physics)
        up, down = seconds_to_fall(full) - seconds_to_fall(full - apex), seconds_to_fall(apex - rise)
        if overhangs and rise > 0:
            if distance <= max(physics.walk_speed * (2 * down - _SPEEDING_UP), 0.0):
                graph.link(start, Link(end, Move.CLIMB, cells + 2 * _JUMP_COST))
        elif is_in_reach(up + down):
            graph.link(start, Link(end, Move.JUMP, 1.5 * cells + _JUMP_COST))
