"""Steers a bot to its goal, in a straight line or along a route, and frees it when it is stuck."""

from collections.abc import Iterator
from typing import Final

from game.bots.crossing import Crossing, approach, has_bounced_at
from game.bots.skill import BotRandom
from game.physics.character.controller import CharacterController
from game.physics.collision.scene import CollisionScene
from game.physics.trig import facing
from game.sim.characters.player import Bounds
from game.sim.navigation.graph import Move
from game.sim.navigation.grid import NavigationGrid
from game.sim.navigation.search import Failures, Waypoint
from game.vector import ZERO, Vec3, length, normalize

_ARRIVAL_RADIUS: Final = 0.35  # metres
_TAKE_OFF_RADIUS: Final = 0.16  # the same, for where a jump or a ride begins
_SAME_FLOOR: Final = 0.5  # metres of height
_SAME_PAD: Final = 2.0  # metres between two launches
_REPATH_DISTANCE: Final = 1.2  # metres that a goal may move before its route is searched for again
_REPATH_SHARE: Final = 0.35  # the same, as a share of the distance left, since a far goal's route begins the same way
_LOOK_AHEAD: Final = (12, 6, 2)  # indices of the waypoints that the bot tries to cut straight to
_STUCK_TICKS: Final = 30  # a bot is stuck after this many ticks without progress
_MIN_PROGRESS: Final = 0.4  # metres that count as progress
_ASTRAY_TICKS: Final = 40  # after a step aside, for which the bot watches where it treads
_UNSTICK_TICKS: Final = 18  # how long a stuck bot walks in a random direction


class Navigation:
    def __init__(self, grid: NavigationGrid, random: BotRandom) -> None:
        self._grid, self._random = grid, random
        self.goal: Vec3 | None = None
        self.failures = 0  # times that the bot got stuck, or found no route, since the goal was set
        self._failed_nodes: Failures = {}
        self._path_goal = ZERO
        self._path: list[Waypoint] = []
        self._is_direct = False  # whether the goal is a straight walk away, once the route has been followed
        self._crossing: Crossing | None = None  # to the route's first waypoint
        self._search: Iterator[list[Waypoint] | None] | None = None
        self._last_progress, self._stuck_ticks = ZERO, 0  # where the bot last made progress, and the ticks since
        self._unstick_direction, self._unstick_ticks = ZERO, 0
        self._thrown_from: Vec3 | None = None  # by a pad, since it last stood on the ground
        self._was_rising, self._escape = False, ZERO
        self._astray_ticks = 0

    @property
    def is_crossing(self) -> bool:
        """Whether it is in the middle of a jump or a ride, which it must not turn aside from."""
        return self._crossing is not None and self._crossing.has_begun

    def set_goal(self, goal: Vec3 | None, controller: CharacterController, bounds: Bounds | None) -> None:
        """Call each time the bot plans, even with the same goal, because this also shortens the route."""
        if self.is_crossing or controller.is_launched:
            return
        slack = max(_REPATH_DISTANCE, _REPATH_SHARE * length(self._path_goal - controller.feet))
        is_new = goal is None or self.goal is None or length(goal - self._path_goal) > slack
        self.goal = goal
        if is_new:
            self._forget_route()
            self.failures, self._path_goal = 0, ZERO if goal is None else goal
        if goal is None or self._search:
            return
        if self._path:
            self._shorten(controller.feet)
            return
        offset = goal - controller.feet
        is_beside = length(offset.horizontal()) < 0.6 and abs(offset.y) < _SAME_FLOOR
        self._is_direct = is_beside or self._grid.is_walkable(controller.feet, goal)
        if not self._is_direct:
            self._search = self._grid.search(controller.feet, goal, bounds, self._failed_nodes)

    def has_arrived(self, controller: CharacterController) -> bool:
        return self.goal is None or (not self._crossing and _is_at(controller, self.goal, _ARRIVAL_RADIUS))

    def steer(self, controller: CharacterController, scene: CollisionScene) -> tuple[Vec3, bool]:
        """Return the direction to walk in on this tick, and whether to jump."""
        if controller.is_launched:
            return self._fly(controller), False
        self._thrown_from, self._was_rising, self._escape = None, False, ZERO
        if self._search and (path := next(self._search)) is not None:
            self._path, self._search, self.failures = path, None, self.failures + (not path)
            self._is_direct = bool(path)
            self._shorten(controller.feet)
        if self._unstick_ticks:
            self._unstick_ticks -= 1
            return self._safely(controller.feet, self._unstick_direction), False
        if self.goal is None or self.has_arrived(controller):
            self._stuck_ticks = 0
            return ZERO, False
        self._pass_waypoints(controller)
        if self._crossing:
            return self._crossing.steer(controller, scene)
        if self._is_stuck(controller.feet):
            self._unstick_direction, self._unstick_ticks = facing(self._random.uniform(0, 360)), _UNSTICK_TICKS
            self._note_failure(self._path[:1])
            return ZERO, True
        offset = ((self._path[0].position if self._path else self.goal) - controller.feet).horizontal()
        if not self._path and not self._is_direct:
            return self._safely(controller.feet, normalize(offset)), False
        if self._is_before_take_off() or controller.ground_normal is None or scene.colliders.has_special_surfaces:
            return self._carefully(controller, scene, offset), False
        return normalize(offset), False

    def kept_from_edges(self, feet: Vec3, planned: Vec3, move: Vec3) -> Vec3:
        """A bot that has stepped aside from its route may have a gap between itself and the next waypoint."""
        grid, self._astray_ticks = self._grid, _ASTRAY_TICKS if move != planned else max(self._astray_ticks - 1, 0)
        if move != planned and grid.leads_to_fall(feet, move):
            return self._safely(feet, -move)
        if move == planned and self._astray_ticks and grid.leads_to_fall(feet, move * 0.8):
            self._forget_route()
            return ZERO
        return move

    def _fly(self, controller: CharacterController) -> Vec3:
        """A flight that meets a wall may end on the pad that began it, again and again. Only then does it steer."""
        is_rising = controller.vertical_speed > 0
        if is_rising and not self._was_rising:
            if self._thrown_from is not None and length(controller.feet - self._thrown_from) < _SAME_PAD:
                self._escape = facing(self._random.uniform(0, 360))
                self.failures += 1
            self._thrown_from = controller.feet
        self._was_rising = is_rising
        self._forget_route()
        return self._escape

    def _carefully(self, controller: CharacterController, scene: CollisionScene, offset: Vec3) -> Vec3:
        """Brake in time for the end of a walk, in the air and on ice too."""
        walks = self._walks_ahead()
        last = self._path[walks - 1].position if walks and walks < len(self._path) else self.goal or controller.feet
        left = max(length((last - controller.feet).horizontal()), length(offset))
        return approach(controller, normalize(offset) * left, scene, self._grid.physics)

    def _pass_waypoints(self, controller: CharacterController) -> None:
        if self._crossing and self._crossing.has_failed:
            self._note_failure([self._crossing.start, self._crossing.end])
        elif self._crossing and self._crossing.is_done:
            self._crossing, self._stuck_ticks = None, 0
            self._begin_next()
        while self._path and not self._crossing:
            position, offset = self._path[0].position, self._path[0].position - controller.feet
            if self._is_before_take_off():
                is_there = _can_take_off(controller, self._path[0])
            else:
                is_there = _is_at(controller, position, _ARRIVAL_RADIUS)
            if is_there:
                self._begin_next()
                continue
            if controller.ground_normal is not None and abs(offset.y) > 0.9 + 1.2 * length(offset.horizontal()):
                self._forget_route()  # It has fallen off its route, or been thrown.
            return

    def _begin_next(self) -> None:
        start = self._path.pop(0)
        if self._path and self._path[0].move != Move.WALK:
            self._crossing = Crossing(start, self._path[0], self._grid.physics)

    def _is_before_take_off(self) -> bool:
        return len(self._path) > 1 and self._path[1].move not in (Move.WALK, Move.LAUNCH)

    def _walks_ahead(self) -> int:
        """How many of the next waypoints are walked to. It counts no further than it needs to."""
        count = 0
        while count < min(len(self._path), _LOOK_AHEAD[0] + 1) and self._path[count].move == Move.WALK:
            count += 1
        return count

    def _shorten(self, feet: Vec3) -> None:
        walks = self._walks_ahead()
        for skip in [min(each, walks - 1) for each in _LOOK_AHEAD] if walks > 1 and not self._crossing else []:
            if self._grid.is_walkable(feet, self._path[skip].position):
                del self._path[:skip]
                return

    def _safely(self, feet: Vec3, direction: Vec3) -> Vec3:
        return ZERO if self._grid.leads_to_fall(feet, direction) else direction

    def _is_stuck(self, feet: Vec3) -> bool:
        self._stuck_ticks += not self._search
        if length(feet - self._last_progress) > _MIN_PROGRESS:
            self._last_progress, self._stuck_ticks = feet, 0
        return self._stuck_ticks > _STUCK_TICKS

    def _note_failure(self, places: list[Waypoint]) -> None:
        """Later routes go another way, if there is one."""
        for place in places:
            self._failed_nodes[place.node] = self._failed_nodes.get(place.node, 0) + 1
        self._forget_route()
        self.failures += 1

    def _forget_route(self) -> None:
        self._path, self._search, self._crossing, self._is_direct, self._stuck_ticks = [], None, None, False, 0


def _is_at(controller: CharacterController, place: Vec3, radius: float) -> bool:
    """One who is in the air over a place counts as there."""
    offset = controller.feet - place
    is_at_height = offset.y > -1.0 and (offset.y < 1.0 or controller.ground_normal is None)
    return is_at_height and length(offset.horizontal()) < radius


def _can_take_off(controller: CharacterController, place: Waypoint) -> bool:
    offset = place.position - controller.feet
    if length(offset.horizontal()) > _TAKE_OFF_RADIUS:
        return False
    if place.bounces:
        return has_bounced_at(controller, place)
    return controller.ground_normal is not None and abs(offset.y) < 0.25 and length(controller.walk_velocity) < 3
