"""Finds a route through the graph, by weighted A*, a slice at a time."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf, sqrt
from typing import Final, NamedTuple

from game.sim.characters.player import Bounds
from game.sim.navigation.graph import NOWHERE, FloorGraph, Link, Move
from game.vector import Vec3

# Extra costs in cells, for each node that is entered.
_SWEPT_COST: Final = 8.0
_BOUNCE_COST: Final = 5.0
_EDGE_COST: Final = 0.8  # beside a wall or a fall
_FAILURE_COST: Final = 25.0
_OUT_OF_BOUNDS_COST: Final = 50.0
_HEURISTIC_WEIGHT: Final = 1.5  # It finds a good enough route in far fewer steps.
_NODES_PER_SLICE: Final = 90


Failures = dict[int, int]  # how often a bot has failed to cross from or to each node


class Waypoint(NamedTuple):
    position: Vec3
    move: Move = Move.WALK  # by which it is reached
    key: int = 0  # of the lift or the pad
    node: int = NOWHERE
    bounces: bool = False  # whether it is on a trampoline


def search(
    graph: FloorGraph, is_open: list[bool], first: int, goal: int, bounds: Bounds | None, failures: Failures
) -> Iterator[list[Waypoint] | None]:
    """Yields None after each slice, and finally the waypoints, or [] if there is no route."""
    width, goal_row, goal_column = graph.width, graph.columns[goal] // graph.width, graph.columns[goal] % graph.width
    left, top = graph.place_of(bounds.low) if bounds else (0, 0)
    right, bottom = graph.place_of(bounds.high) if bounds else (width, graph.depth)
    costs, queue, done = {first: 0.0}, [(0.0, first)], set[int]()
    came_from: dict[int, tuple[int, Link]] = {}
    while queue and (here := heappop(queue)[1]) != goal:
        if here in done:
            continue
        done.add(here)
        if len(done) % _NODES_PER_SLICE == 0:
            yield None
        for link in _ways_on(graph, here):
            there = link.target
            if there in done or (is_open[here] and not is_open[there]):
                continue
            row, column = graph.columns[there] // width, graph.columns[there] % width
            cost = costs[here] + link.cost + _cost_of_entering(graph, there)
            if failures and link.move != Move.WALK:
                cost += _FAILURE_COST * (failures.get(here, 0) + failures.get(there, 0))
            if not (top <= row <= bottom and left <= column <= right):
                cost += _OUT_OF_BOUNDS_COST
            if cost < costs.get(there, inf):
                costs[there], came_from[there] = cost, (here, link)
                down, across, up = (
                    row - goal_row,
                    column - goal_column,
                    (graph.floors[there] - graph.floors[goal]) / graph.cell,
                )
                heappush(queue, (cost + _HEURISTIC_WEIGHT * sqrt(down * down + across * across + up * up), there))
    yield _route(graph, came_from, first, goal) if goal == first or goal in came_from else []


def _route(graph: FloorGraph, came_from: dict[int, tuple[int, Link]], first: int, goal: int) -> list[Waypoint]:
    route, node, is_take_off = list[Waypoint](), goal, False
    while True:
        earlier, link = (NOWHERE, Link(first, Move.WALK, 0.0)) if node == first else came_from[node]
        position = graph.footing(node) if is_take_off or link.move != Move.WALK else graph.position(node)
        route.append(Waypoint(position, link.move, link.key, node, graph.bounces[node] > 0))
        if node == first:
            return route[::-1]
        node, is_take_off = earlier, link.move != Move.WALK


def _ways_on(graph: FloorGraph, here: int) -> list[Link]:
    """A diagonal walk must cut no corner. From a pad there is only its flight."""
    ways, walks = graph.links.get(here, []).copy(), graph.walks
    if here in graph.pads:
        return ways
    for way in range(4):
        if (there := walks[4 * here + way]) != NOWHERE:
            ways.append(Link(there, Move.WALK, 1.0))
            for turn in range(2, 4 if way < 2 else 2):
                corner, other = walks[4 * there + turn], walks[4 * here + turn]
                if corner != NOWHERE and other != NOWHERE and walks[4 * other + way] == corner:
                    ways.append(Link(corner, Move.WALK, 1.42))
    return ways


def _cost_of_entering(graph: FloorGraph, node: int) -> float:
    walks = graph.walks
    is_at_edge = (
        min(min(walks[4 * node], walks[4 * node + 1]), min(walks[4 * node + 2], walks[4 * node + 3])) == NOWHERE
    )
    cost = (_SWEPT_COST if graph.swept[node] else 0.0) + (_BOUNCE_COST if graph.bounces[node] else 0.0)
    return cost + (_EDGE_COST if is_at_edge else 0.0) + (_EDGE_COST if graph.brinks[node] else 0.0)
