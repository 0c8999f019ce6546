"""The one graph of a level's floors. Bots find routes on it, the referee lost balls, and the editor flaws."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Final

from game.physics.character.collide_and_slide import STEP_HEIGHT
from game.physics.collision.line_of_sight import in_sight
from game.physics.collision.scene import CollisionScene
from game.sim.characters.player import CHEST, PICK_UP, PICK_UP_ABOVE, PICK_UP_BELOW, Bounds
from game.sim.level_geometry import LevelGeometry
from game.sim.navigation.graph import NOWHERE, FloorGraph
from game.sim.navigation.leaps import add_leaps
from game.sim.navigation.rides import add_lifts, add_pads
from game.sim.navigation.search import Failures, Waypoint, search
from game.vector import Vec3, length

_BELOW: Final = 0.6  # metres by which a point may lie under a floor, and still be at it
_SLACK: Final = 0.2  # metres of a player's reach that are not counted on
_LOOK_AHEAD: Final = 1.1  # times a direction's length, within which a fall is looked for
_STOREY: Final = 1.8  # metres. Two floors of one column are further apart than this.
_NEARBY: Final = sorted(
    [(x, z) for x in range(-2, 3) for z in range(-2, 3)], key=lambda offset: offset[0] ** 2 + offset[1] ** 2
)


class NavigationGrid:
    def __init__(self, arena: LevelGeometry, low: Vec3, high: Vec3, starts: Sequence[Vec3]) -> None:
        """It covers the ground between two corners. A node is open if one can go there from a start, and come back."""
        self.graph = graph = FloorGraph(arena, low, high)
        self.cell, self.physics = graph.cell, arena.physics
        add_leaps(graph)
        add_lifts(graph, _regions(graph))
        self.working_pads = add_pads(graph)
        self._arrivals: dict[int, list[int]] = {}  # the nodes that have a link to each
        for start, links in graph.links.items():
            for link in links:
                self._arrivals.setdefault(link.target, []).append(start)
        homes = [node for start in starts if (node := self.nearest_node(start, inf, graph.standable)) != NOWHERE]
        self.reached, self.leads_home = self.flood(homes), self.flood(homes, backward=True)
        self._passable = [there and back for there, back in zip(self.reached, self.leads_home)]
        self.is_open = [
            each and graph.standable[node] and node not in graph.pads for node, each in enumerate(self._passable)
        ]
        self.open_cells = [node for node, is_open in enumerate(self.is_open) if is_open]

    def cell_position(self, node: int) -> Vec3:
        return self.graph.position(node)

    def nearest_floor(self, point: Vec3, above: float = 2.0) -> Vec3 | None:
        """The nearest open floor within two cells that is no more than `above` below the point."""
        node = self.nearest_node(point, above, self.is_open)
        return None if node == NOWHERE else self.graph.position(node)

    def floor_by_height(self, point: Vec3) -> Vec3 | None:
        """The same, but it may be above the point or below it: whichever storey is nearest."""
        across, down = self.graph.place_of(point)
        for x, z in _NEARBY:
            nodes = [node for node in self.graph.nodes_at(across + x, down + z) if self.is_open[node]]
            if nodes:
                return self.graph.position(min([(abs(self.graph.floors[node] - point.y), node) for node in nodes])[1])
        return None

    def floors_at(self, point: Vec3) -> list[Vec3]:
        """Each open floor of the nearest column."""
        across, down = self.graph.place_of(point)
        return [self.graph.position(node) for node in self.graph.nodes_at(across, down) if self.is_open[node]]

    def pick_up_spot(self, ball: Vec3, scene: CollisionScene) -> Vec3 | None:
        """The nearest open floor from which a ball can be picked up."""
        node = self.pick_up_node(ball, scene, self.is_open)
        return None if node == NOWHERE else self.graph.position(node)

    def pick_up_node(self, ball: Vec3, scene: CollisionScene, among: list[bool]) -> int:
        graph, reach = self.graph, max(PICK_UP - _SLACK, 0.75 * self.cell)
        across, down = graph.place_of(ball)
        for x, z in _NEARBY:
            for node in graph.nodes_at(across + x, down + z):
                if among[node] and _SLACK - PICK_UP_BELOW < ball.y - graph.floors[node] < PICK_UP_ABOVE - _SLACK / 2:
                    feet = graph.position(node)
                    distance = length((ball - feet).horizontal())
                    is_underfoot = distance < 0.3 and ball.y > feet.y
                    if distance < reach and (is_underfoot or in_sight(scene, ball, feet + CHEST)):
                        return node
        return NOWHERE

    def leads_to_fall(self, feet: Vec3, direction: Vec3) -> bool:
        """Whether a few steps one way would end where there is no open floor, and no wall to stop them."""
        graph, steps = self.graph, int(length(direction) * _LOOK_AHEAD / self.cell) + 1
        for step in range(1, steps + 1):
            share = _LOOK_AHEAD * step / steps
            across, down = graph.place_of(feet + direction * share)
            node = graph.node_under(across, down, feet.y + STEP_HEIGHT + share)
            if node == NOWHERE:
                return graph.ceiling_over_void(across, down) > feet.y
            if not self._passable[node]:
                return graph.floors[node] < feet.y
        return False

    def nearest_node(self, point: Vec3, above: float, among: list[bool]) -> int:
        """A floor at the point's own height comes before one that is nearer but far below."""
        graph, found = self.graph, NOWHERE
        across, down = graph.place_of(point)
        for x, z in _NEARBY:
            if 0 <= across + x < graph.width and 0 <= down + z < graph.depth:
                column = (down + z) * graph.width + across + x
                for node in range(graph.firsts[column + 1] - 1, graph.firsts[column] - 1, -1):
                    height = point.y - graph.floors[node]
                    if height > -_BELOW:
                        if among[node] and height < min(above, _STOREY):
                            return node
                        if among[node] and height < above and found == NOWHERE:
                            found = node
                        if above < inf and height < graph.ceilings[node] - graph.floors[node] + _STOREY:
                            break  # Those below it are another storey's.
        return found

    def is_swept(self, point: Vec3) -> bool:
        node = self.nearest_node(point, _STOREY, self.graph.standable)
        return node != NOWHERE and self.graph.swept[node]

    def is_walkable(self, start: Vec3, end: Vec3) -> bool:
        """Whether a straight walk joins two points, and keeps clear of falls, pads and moving boxes."""
        graph, node = self.graph, self.nearest_node(start, _STOREY, self.is_open)
        if node == NOWHERE:
            return False
        across, down = graph.place_of(end)
        across, down = across - graph.columns[node] % graph.width, down - graph.columns[node] // graph.width
        error = 0
        for left in range(abs(across) + abs(down) - 1, -1, -1):
            goes_across = abs(error + abs(down)) < abs(error - abs(across))
            error += abs(down) if goes_across else -abs(across)
            node = graph.walks[4 * node + (int(across < 0) if goes_across else 2 + int(down < 0))]
            if node == NOWHERE or not self.is_open[node] or graph.swept[node]:
                return False
            if left and (graph.brinks[node] or graph.bounces[node]):
                return False
        return abs(graph.floors[node] - end.y) < _STOREY

    def search(
        self, start: Vec3, end: Vec3, bounds: Bounds | None, failures: Failures
    ) -> Iterator[list[Waypoint] | None]:
        """Yields None after each slice of the work, and finally the waypoints, or [] if there is no route."""
        first, goal = self.nearest_node(start, 4.0, self.graph.standable), self.nearest_node(end, 2.0, self.is_open)
        if first == NOWHERE or goal == NOWHERE:
            return iter([list[Waypoint]()])
        return search(self.graph, self._passable, first, goal, bounds, failures)

    def flood(self, starts: list[int], backward: bool = False) -> list[bool]:
        """Whether each node can be reached from the starts, or with `backward`, whether one of them can be from it."""
        graph, found, queue = self.graph, [False] * len(self.graph.floors), starts.copy()
        for node in starts:
            found[node] = True
        while queue:
            here = queue.pop()
            following = graph.walks[4 * here : 4 * here + 4] if backward or here not in graph.pads else []
            if backward:
                following = [node for node in following if node not in graph.pads] + self._arrivals.get(here, [])
            elif here in graph.links:
                following += [link.target for link in graph.links[here]]
            for there in following:
                if there != NOWHERE and not found[there]:
                    found[there] = True
                    queue.append(there)
        return found


def _regions(graph: FloorGraph) -> list[int]:
    """Each node gets the number of the first node that a walk joins it to. Only lifts need that."""
    regions = [NOWHERE] * len(graph.floors)
    has_lifts = any(motion.travel != Vec3(0, 0, 0) for motion in graph.arena.colliders.box_motions)
    for first in range(len(regions) if has_lifts else 0):
        queue = [first] if regions[first] == NOWHERE else []
        while queue:
            here = queue.pop()
            regions[here] = first
            for there in graph.walks[4 * here : 4 * here + 4]:
                if there != NOWHERE and regions[there] == NOWHERE:
                    regions[there] = first
                    queue.append(there)
    return regions
