"""Finds a route through the graph, by weighted A*, a slice at a time."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf, sqrt
from typing import Final, NamedTuple, final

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


@final
class _Visit:
    """The best way to a node so far."""

    def __init__(self, cost: float, came_from: int, link: Link | None) -> None:
        self.cost, self.came_from = cost, came_from
        self.link = link  # None for a walk
        self.is_done = False


_UNVISITED: Final = _Visit(inf, NOWHERE, None)


@final
class _Frontier:
    """Walks are nearly all of the work, so only the other moves are Links, and visits are in a list and not a dict."""

    def __init__(
        self, graph: FloorGraph, is_open: list[bool], first: int, goal: int, bounds: Bounds | None, failures: Failures
    ) -> None:
        self._graph, self._is_open, self._failures, self._goal = graph, is_open, failures, goal
        self._goal_row, self._goal_column = graph.columns[goal] // graph.width, graph.columns[goal] % graph.width
        self._goal_floor = graph.floors[goal]
        self._left, self._top = graph.place_of(bounds.low) if bounds else (0, 0)
        self._right, self._bottom = graph.place_of(bounds.high) if bounds else (graph.width, graph.depth)
        self._visits = [_UNVISITED] * len(graph.floors)
        self._visits[first], self._queue = _Visit(0.0, NOWHERE, None), [(0.0, first)]

    def expand_slice(self) -> bool:
        """Return whether the search is over."""
        count = 0
        while count < _NODES_PER_SLICE:
            if not self._queue or (here := heappop(self._queue)[1]) == self._goal:
                return True
            visit = self._visits[here]
            if not visit.is_done:
                visit.is_done = True
                self._expand(here, visit.cost)
                count += 1
        return False

    def route(self) -> list[Waypoint]:
        graph, route, node, is_take_off = self._graph, list[Waypoint](), self._goal, False
        while node != NOWHERE and (visit := self._visits[node]) is not _UNVISITED:
            move, key = (Move.WALK, 0) if visit.link is None else (visit.link.move, visit.link.key)
            position = graph.footing(node) if is_take_off or move != Move.WALK else graph.position(node)
            route.append(Waypoint(position, move, key, node, graph.bounces[node] > 0))
            node, is_take_off = visit.came_from, move != Move.WALK
        return route[::-1]

    def _expand(self, here: int, cost: float) -> None:
        """A diagonal walk must cut no corner. From a pad there is only its flight."""
        graph, walks = self._graph, self._graph.walks
        if here in graph.links:
            failed_here = self._failures.get(here, 0)
            for link in graph.links[here]:
                failed = failed_here + self._failures.get(link.target, 0)
                self._offer(here, link.target, cost + link.cost + _FAILURE_COST * failed, link)
        if here in graph.pads:
            return
        for way in range(4):
            if (there := walks[4 * here + way]) != NOWHERE:
                self._offer(here, there, cost + 1.0, None)
                for turn in range(2, 4 if way < 2 else 2):
                    corner, other = walks[4 * there + turn], walks[4 * here + turn]
                    if corner != NOWHERE and other != NOWHERE and walks[4 * other + way] == corner:
                        self._offer(here, corner, cost + 1.42, None)

    def _offer(self, here: int, there: int, cost: float, link: Link | None) -> None:
        """Keep this way there if it is the best so far."""
        best = self._visits[there]
        if cost >= best.cost or best.is_done or (not self._is_open[there] and self._is_open[here]):
            return  # Most offers end here, before the dearer sums below, which can only add to the cost.
        graph = self._graph
        row, column = graph.columns[there] // graph.width, graph.columns[there] % graph.width
        down, across = row - self._goal_row, column - self._goal_column
        up = (graph.floors[there] - self._goal_floor) / graph.cell
        distance = sqrt(down * down + across * across + up * up)
        cost += _cost_of_entering(graph, there)
        if graph.swept[there] and not (graph.swept[self._goal] and distance * graph.cell < _LAST_STRETCH):
            cost += _SWEPT_COST
        if not (self._top <= row <= self._bottom and self._left <= column <= self._right):
            cost += _OUT_OF_BOUNDS_COST
        if cost < best.cost:
            self._visits[there] = _Visit(cost, here, link)
            heappush(self._queue, (cost + _HEURISTIC_WEIGHT * distance, there))


def _cost_of_entering(graph: FloorGraph, node: int) -> float:
    walks = graph.walks
    is_at_edge = (
        min(min(walks[4 * node], walks[4 * node + 1]), min(walks[4 * node + 2], walks[4 * node + 3])) == NOWHERE
    )
    cost = _BOUNCE_COST if graph.bounces[node] else 0.0
    return cost + (_EDGE_COST if is_at_edge else 0.0) + (_EDGE_COST if graph.brinks[node] else 0.0)
