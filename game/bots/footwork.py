"""How a bot moves while an opponent winds up at it, once it has found that walking on gets it hit."""

from typing import Final

from game.bots.adaptation import BACK_OFF, KEEP_GOING
from game.bots.perception import Sighting
from game.bots.skill import BotRandom
from game.sim.characters.player import Player
from game.sim.match.match import Match
from game.vector import UP, Vec3, cross, normalize

_ROOM: Final = 1.3  # metres of floor that a step needs


class Footwork:
    def __init__(self, random: BotRandom) -> None:
        self._random, self._side, self._turn_tick = random, 1.0, 0
        self._step: Vec3 | None = None

    def think(self, match: Match, me: Player, danger: Sighting | None, way: int) -> None:
        self._step = None
        if way == KEEP_GOING or danger is None or not danger.winding_up or not me.is_in:
            return
        if not match.mode.halved and danger.is_holding_fire:  # or else a wind-up that never ends would keep it away
            return
        if match.tick >= self._turn_tick:
            self._side, self._turn_tick = -self._side, match.tick + round(self._random.uniform(10, 45))
        feet, bounds = me.controller.feet, match.bounds(me)
        away = normalize((feet - danger.position).horizontal())
        for side in [self._side, -self._side]:
            step = normalize(cross(away, UP) * side + away * (1.0 if way == BACK_OFF else 0.0))
            end = feet + step * _ROOM
            if (bounds is None or bounds.nearest(end) == end) and match.layout.navigation_grid.is_walkable(feet, end):
                self._side, self._step = side, step
                return

    def steer(self, move: Vec3) -> Vec3:
        return move if self._step is None else self._step + move * 0.4
