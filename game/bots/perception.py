"""Tracks what a bot knows: the opponents and balls that it has recently had in view and in line of sight.

A bot may also use what a person's HUD shows: its own state, its teammates, who is out, who has been catching, the
clocks, the warnings of a wind-up or a ball from off screen, and the marks over those who hide.
"""

from math import inf
from typing import Final, NamedTuple

from game.physics.collision.line_of_sight import in_sight
from game.physics.trig import facing
from game.physics.units import TICK, TICK_RATE
from game.sim.characters.player import EYE, FULL_CHARGE, Player
from game.sim.match.match import Match
from game.sim.throws import is_winding_up_at
from game.vector import UP, ZERO, Vec3, dot, length

_COS_HALF_FOV: Final = 0.42  # the cosine of half the field of view: 65 degrees
_SENSE_RADIUS: Final = 1.5  # metres within which something is noticed in any direction
_SIGHT_TESTS: Final = 2  # line-of-sight tests in one update, besides the one for the target
_MEMORY: Final = 6 * TICK_RATE
_DANGER_MEMORY: Final = 100  # ticks
_HOLDING_FIRE: Final = 2 * TICK_RATE  # with a ball, which is longer than it takes to aim and wind up
_GLANCE: Final = 24  # ticks that one look counts for, at most
_HIGHEST_JUMP: Final = 1.6  # metres
_SETTLING: Final = 0.02  # metres by which the floor under someone who keeps jumping is taken to rise, at each look
_SAME_COURSE: Final = 2.0  # metres per second by which a velocity may change, and still count as steady


class Sighting(NamedTuple):
    position: Vec3  # an opponent's feet, or a ball's centre
    velocity: Vec3
    tick: int
    armed: bool = False
    winding_up: bool = False  # at this bot
    is_in: bool = True  # or else on the back line, where it is a danger and no target
    shield: int = 0  # ticks for which it could still not be hit
    is_open: bool = False  # It could not have caught a throw from this bot: it was turned away, or had fumbled.
    steady: int = 0  # ticks for which it had kept its course
    charge: int = 0  # ticks of wind-up, which the rings on its ball show
    lift: float = 0.0  # metres above the floor that it jumped from, to which it will soon come down
    is_hiding: bool = False  # It is out of sight, and known only by the mark over it.
    held: int = 0  # ticks for which it had been seen with this ball

    @property
    def is_holding_fire(self) -> bool:
        return self.held > _HOLDING_FIRE

    def extrapolate(self, tick: int) -> Vec3:
        """Extrapolate the position to a later tick."""
        return self.position + self.velocity.horizontal() * min((tick - self.tick) * TICK, 0.4)


class Perception:
    def __init__(self, seat: int, follows_arrow: bool) -> None:
        """With `follows_arrow`, it uses the HUD's arrow to the nearest ball, as a practised player does."""
        self._seat, self._follows_arrow = seat, follows_arrow
        self.opponents: dict[int, Sighting] = {}
        self.balls: dict[int, Sighting] = {}  # loose balls only
        self._last_checked: dict[tuple[bool, int], int] = {}  # the tick of the last look for each opponent or ball

    def sees(self, match: Match, point: Vec3) -> bool:
        me = match.players[self._seat]
        return _is_in_view(me, point) and in_sight(match.scene, me.controller.feet + EYE, point)

    def look(self, match: Match, target: int | None) -> None:
        """A line-of-sight test is costly, so each call checks only the target and whatever has waited longest."""
        me, tick, loose = match.players[self._seat], match.tick, match.loose_balls()
        opponents = {i: other for i, other in enumerate(match.players) if other.team != me.team and not other.out}
        points = {(False, i): other.controller.feet + EYE for i, other in opponents.items()}  # by (is ball, index)
        oldest = tick - _MEMORY
        self.opponents = {i: seen for i, seen in self.opponents.items() if i in opponents and seen.tick > oldest}
        if not me.armed:
            # A ball that has gone is looked for where it was.
            points |= {(True, ball): seen.position for ball, seen in self.balls.items()}
            points |= {(True, ball): point for ball in loose if _is_in_view(me, point := match.balls[ball].position)}
        warned = [(False, i) for i, other in opponents.items() if is_winding_up_at(other, me)]
        in_view = [key for key, point in points.items() if key in warned or _is_in_view(me, point)]
        in_view.sort(key=lambda key: self._last_checked.get(key, -1))
        for key in in_view[:_SIGHT_TESTS] + [
            key for key in in_view[_SIGHT_TESTS:] if key == (False, target) or key in warned
        ]:
            self._last_checked[key], (is_ball, index) = tick, key
            if not in_sight(match.scene, me.controller.feet + EYE, points[key] + UP * 0.1):
                continue
            if not is_ball:
                self.opponents[index] = _sighting_of(opponents[index], me, tick, self.opponents.get(index))
            elif index in loose and points[key] == match.balls[index].position:
                self.balls[index] = Sighting(points[key], match.balls[index].velocity, tick)
            else:
                del self.balls[index]
        for seat in match.exposed:
            if seat in opponents and (seat not in self.opponents or self.opponents[seat].tick < tick):
                self.opponents[seat] = _marked(match, opponents[seat], me)
        if self._follows_arrow and not me.armed and (nearest := match.nearest_ball(me)) is not None:
            gap = length(match.balls[nearest].position - me.controller.feet)  # Any ball that seemed nearer has gone.
            self.balls = {i: seen for i, seen in self.balls.items() if length(seen.position - me.controller.feet) > gap}
            self.balls[nearest] = Sighting(match.balls[nearest].position, match.balls[nearest].velocity, tick)

    def nearest_danger(self, me: Player, tick: int) -> Sighting | None:
        """The nearest opponent who had a ball a moment ago."""
        nearest, least = None, inf
        for seen in self.opponents.values():  # Every bot asks on every tick, and `min` with a key is slow compiled.
            is_danger = seen.armed and tick < seen.tick + _DANGER_MEMORY
            if is_danger and (distance := length(seen.position - me.controller.feet)) < least:
                nearest, least = seen, distance
        return nearest

    def start_round(self, match: Match) -> None:
        """Everyone knows where the balls start."""
        self.opponents, spawns = {}, match.layout.ball_spawns(match.size)
        self.balls = {ball: Sighting(spawn.position, ZERO, match.tick) for ball, spawn in enumerate(spawns)}


def teammates(match: Match, me: Player) -> list[Player]:
    return [mate for mate in match.players if mate.team == me.team and mate is not me and not mate.out]


def _sighting_of(other: Player, me: Player, tick: int, last: Sighting | None) -> Sighting:
    body, steady, charge = other.controller, 0, round(other.power * FULL_CHARGE)
    if last and length((body.velocity - last.velocity).horizontal()) < _SAME_COURSE:
        steady = last.steady + tick - last.tick
    is_open, aims = other.fumbling or not _is_in_view(other, me.controller.feet), is_winding_up_at(other, me)
    is_jumping = body.ground_normal is None and not body.is_launched
    lift = body.feet.y - (last.position.y - last.lift) - _SETTLING if last and is_jumping else 0.0
    lift = lift if 0 < lift < _HIGHEST_JUMP else 0.0
    held = last.held + min(tick - last.tick, _GLANCE) if last and last.armed and other.armed else 0
    armed, is_in, shield = other.armed, other.is_in, other.shield
    return Sighting(
        body.feet, body.velocity, tick, armed, aims, is_in, shield, is_open, steady, charge, lift, held=held
    )


def _marked(match: Match, other: Player, me: Player) -> Sighting:
    """A mark tells where someone is, and nothing else about them."""
    is_hiding = not in_sight(match.scene, me.controller.feet + EYE, other.chest)
    return Sighting(other.controller.feet, ZERO, match.tick, shield=other.shield, is_hiding=is_hiding)


def _is_in_view(me: Player, point: Vec3) -> bool:
    offset = (point - me.controller.feet).horizontal()
    distance = length(offset)
    return distance < _SENSE_RADIUS or dot(facing(me.yaw), offset) > _COS_HALF_FOV * distance
