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
_BOUNCE_COST: Final = 40.0  # It takes several bounces to get off, and each makes the bot an easy target.
_EDGE_COST: Final = 0.8  # beside a wall or a fall
_FAILURE_COST: Final = 25.0
_OUT_OF_BOUNDS_COST: Final = 50.0
_HEURISTIC_WEIGHT: Final = 1.5  # It finds a good enough route in far fewer steps.
# Metres round a goal in a moving box's way, within which that costs nothing. No detour could avoid it, and the search
# would try them all.
_LAST_STRETCH: Final = 4.0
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
    frontier = _Frontier(graph, is_open, first, goal, bounds, failures)
    while not frontier.expand_slice():
        yield None
    yield frontier.route()


class _Frontier:
    """Walks are nearly all of the work, so they make no objects: only the other moves are Links."""

    def __init__(
        self, graph: FloorGraph, is_open: list[bool], first: int, goal: int, bounds: Bounds | None, failures: Failures
    ) -> None:
        self._graph, self._is_open, self._failures = graph, is_open, failures
        self._first, self._goal = first, goal
        self._goal_row, self._goal_column = graph.columns[goal] // graph.width, graph.columns[goal] % graph.width
        self._left, self._top = graph.place_of(bounds.low) if bounds else (0, 0)
        self._right, self._bottom = graph.place_of(bounds.high) if bounds else (graph.width, graph.depth)
        self._costs, self._queue, self._done = {first: 0.0}, [(0.0, first)], set[int]()
        self._came_from: dict[int, int] = {}
        self._came_by: dict[int, Link] = {}  # for the nodes that are not walked to

    def expand_slice(self) -> bool:
        """Return whether the search is over."""
        count = 0
        while count < _NODES_PER_SLICE:
            if not self._queue or (here := heappop(self._queue)[1]) == self._goal:
                return True
            if here not in self._done:
                self._done.add(here)
                self._expand(here)
                count += 1
        return False

    def route(self) -> list[Waypoint]:
        graph, route, node, is_take_off = self._graph, list[Waypoint](), self._goal, False
        while node == self._first or node in self._came_from:
            link = self._came_by.get(node)
            move, key = (Move.WALK, 0) if link is None else (link.move, link.key)
            position = graph.footing(node) if is_take_off or move != Move.WALK else graph.position(node)
            route.append(Waypoint(position, move, key, node, graph.bounces[node] > 0))
            if node == self._first:
                break
            node, is_take_off = self._came_from[node], move != Move.WALK
        return route[::-1]

    def _expand(self, here: int) -> None:
        """A diagonal walk must cut no corner. From a pad there is only its flight."""
        graph, walks, cost = self._graph, self._graph.walks, self._costs[here]
        if here in graph.links:
            for link in graph.links[here]:
                failed = self._failures.get(here, 0) + self._failures.get(link.target, 0)
                if self._offer(here, link.target, cost + link.cost + _FAILURE_COST * failed):
                    self._came_by[link.target] = link
        if here in graph.pads:
            return
        for way in range(4):
            if (there := walks[4 * here + way]) != NOWHERE:
                self._offer(here, there, cost + 1.0)
                for turn in range(2, 4 if way < 2 else 2):
                    corner, other = walks[4 * there + turn], walks[4 * here + turn]
                    if corner != NOWHERE and other != NOWHERE and walks[4 * other + way] == corner:
                        self._offer(here, corner, cost + 1.42)

    def _offer(self, here: int, there: int, cost: float) -> bool:
        """Return whether this is the best way there so far."""
        best = self._costs.get(there, inf)
        if cost >= best or there in self._done or (self._is_open[here] and not self._is_open[there]):
            return False  # Most offers end here, before the dearer sums below, which can only add to the cost.
        graph = self._graph
        row, column = graph.columns[there] // graph.width, graph.columns[there] % graph.width
        down, across = row - self._goal_row, column - self._goal_column
        up = (graph.floors[there] - graph.floors[self._goal]) / graph.cell
        distance = sqrt(down * down + across * across + up * up)
        cost += _cost_of_entering(graph, there)
        if graph.swept[there] and not (graph.swept[self._goal] and distance * graph.cell < _LAST_STRETCH):
            cost += _SWEPT_COST
        if not (self._top <= row <= self._bottom and self._left <= column <= self._right):
            cost += _OUT_OF_BOUNDS_COST
        if cost >= best:
            return False
        if best < inf and there in self._came_by:
            del self._came_by[there]
        self._costs[there], self._came_from[there] = cost, here
        heappush(self._queue, (cost + _HEURISTIC_WEIGHT * distance, there))
        return True


def _cost_of_entering(graph: FloorGraph, node: int) -> float:
    walks = graph.walks
    is_at_edge = (
        min(min(walks[4 * node], walks[4 * node + 1]), min(walks[4 * node + 2], walks[4 * node + 3])) == NOWHERE
    )
    cost = _BOUNCE_COST if graph.bounces[node] else 0.0
    return cost + (_EDGE_COST if is_at_edge else 0.0) + (_EDGE_COST if graph.brinks[node] else 0.0)
