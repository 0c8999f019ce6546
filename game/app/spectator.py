"""The camera of someone who is out: on their own fall at first, and then over another player's shoulder."""

from math import exp

from pyglm.glm import dvec3, length

from game.physics.sight import clear_share
from game.physics.skeleton import PELVIS
from game.physics.stage import Stage
from game.physics.trig import facing
from game.physics.units import UP
from game.render.moment import Moment
from game.sim.match import Match
from game.sim.player import LYING

_BEHIND, _ABOVE = 4.2, 2.1  # metres
_CLEAR = 0.25  # metres that it keeps from walls
_FOLLOW, _BACK_OFF = 9.0, 5.0  # per second


class Spectator:
    def __init__(self) -> None:
        self.watched = 0
        self._focus: dvec3 | None = None
        self._distance = 0.0

    def start(self, seat: int) -> None:
        self.watched, self._focus, self._distance = seat, None, 1.2

    def next_player(self, match: Match) -> None:
        """Teammates sit together, so they come first."""
        count = len(match.players)
        team = self.watched // match.size * match.size
        seats = [(self.watched + step) % count for step in range(1, count + 1)]
        if match.players[self.watched].out:
            seats.sort(key=lambda seat: not team <= seat < team + match.size)
        self.watched = next((seat for seat in seats if not match.players[seat].out), self.watched)

    def eye(self, match: Match, moment: Moment, yaw: float, pitch: float, seconds: float) -> dvec3:
        if match.players[self.watched].out >= LYING:
            self.next_player(match)
        old, new = moment.before.players[self.watched], match.players[self.watched]
        if new.out and new.ragdoll:
            goal = moment.joints(old, new)[PELVIS] + UP * 0.9
        else:
            goal = moment.feet(old.walker, new.walker) + UP * _ABOVE
        stage, focus = Stage(match.arena.scenery, match.tick), self._focus or goal
        focus += (goal - focus) * (1 - exp(-_FOLLOW * seconds))
        if length(goal - focus) > _BEHIND or clear_share(stage, goal, focus, _CLEAR) < 1:
            focus = goal
        self._focus, back = focus, -facing(yaw, pitch)
        room = _BEHIND * clear_share(stage, focus, focus + back * _BEHIND, _CLEAR)
        self._distance = min(room, self._distance + (room - self._distance) * (1 - exp(-_BACK_OFF * seconds)))
        return focus + back * self._distance
