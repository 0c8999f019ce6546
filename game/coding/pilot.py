"""Turns a written bot's orders into the commands that a person could give, a tick at a time."""

from typing import Final, final

from game.bots.navigation import Navigation
from game.bots.skill import BotRandom
from game.physics.trig import facing, view_angles, wrapped
from game.sim.characters.player import EYE, PICK_UP, Player
from game.sim.command import Command, Style
from game.sim.match.match import Match
from game.vector import UP, ZERO, Vec3, length

DECISION_TICKS: Final = 4  # from one decision to the next
MAX_TURN: Final = 12.0  # degrees in a tick, which is a half turn in a quarter of a second
_REPLAN_TICKS: Final = 12
_SAME_PLACE: Final = 1.0  # metres


@final
class Orders:
    """What a bot has decided. The presses are made on the first tick."""

    def __init__(self) -> None:
        self.walk_to: Vec3 | None = None
        self.look_at: Vec3 | None = None
        self.right = self.forward = self.turn = self.tilt = 0.0
        self.wind_up = self.throw = self.catch = self.dodge = self.jump = False
        self.style = Style.STRAIGHT


@final
class Pilot:
    def __init__(self, match: Match, seat: int, seed: int) -> None:
        self._seat, self._navigation = seat, Navigation(match.layout.navigation_grid, BotRandom(seed))
        self._orders, self._is_fresh = Orders(), False
        self._turn_left = self._tilt_left = 0.0
        self._destination: Vec3 | None = None
        self._planned_at = 0

    def give(self, orders: Orders) -> None:
        self._orders, self._is_fresh, self._turn_left, self._tilt_left = orders, True, orders.turn, orders.tilt

    def __call__(self, match: Match) -> Command:
        me, orders, is_first = match.players[self._seat], self._orders, self._is_fresh
        self._is_fresh = False
        if me.out:
            return Command((0.0, 0.0), me.yaw)
        move, jump = self._walk(match, me, orders.walk_to)
        turn, tilt = self._turn_left, self._tilt_left
        if orders.look_at is not None:
            yaw, pitch = view_angles(orders.look_at - me.controller.feet - EYE)
            turn, tilt = wrapped(yaw - me.yaw), pitch - me.pitch
        elif move != ZERO and not (orders.turn or orders.tilt):
            turn = wrapped(view_angles(move)[0] - me.yaw) / 4
        turn_now, tilt_now = min(max(turn, -MAX_TURN), MAX_TURN), min(max(tilt, -MAX_TURN), MAX_TURN)
        self._turn_left, self._tilt_left = turn - turn_now, tilt - tilt_now
        if orders.right or orders.forward:
            ahead = facing(me.yaw)
            move = move + ahead * orders.forward + Vec3(-ahead.z, 0, ahead.x) * orders.right
        throws = orders.throw and me.armed and turn == turn_now and tilt == tilt_now
        return Command(
            (move.x, move.z),
            wrapped(me.yaw + turn_now),
            me.pitch + tilt_now,
            jump or (is_first and orders.jump),
            (orders.wind_up or orders.throw) and not me.must_release,
            throws,
            orders.style,
            is_first and orders.catch,
            is_first and orders.dodge,
        )

    def _walk(self, match: Match, me: Player, place: Vec3 | None) -> tuple[Vec3, bool]:
        if place is None:
            self._destination = None
            return ZERO, False
        last = self._destination
        if last is None or match.tick >= self._planned_at + _REPLAN_TICKS or length(place - last) > _SAME_PLACE:
            self._destination, self._planned_at, bounds = place, match.tick, match.bounds(me)
            grid, inside = match.layout.navigation_grid, bounds.nearest(place) if bounds else place
            floor = grid.nearest_floor(inside + UP * 0.5, 4)
            if floor is None or length((floor - inside).horizontal()) > PICK_UP:
                floor = grid.pick_up_spot(inside, match.scene) or match.layout.floor_near(inside, bounds)
            self._navigation.set_goal(floor, me.controller, bounds)
        return self._navigation.steer(me.controller, match.scene)
