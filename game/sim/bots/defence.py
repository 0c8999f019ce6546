"""What a bot does about a ball that is coming at it."""

from typing import NamedTuple

from pyglm.glm import cross, dot, dvec3, length

from game.physics.balls import NOBODY
from game.physics.stage import Stage
from game.physics.units import LEVEL, TICK, UP
from game.sim.bots.senses import Senses
from game.sim.bots.skill import Dice, Skill
from game.sim.catches import REACH
from game.sim.match import Match
from game.sim.player import WINDOW, Player

_DANGER = 1.15  # metres from its chest within which a passing ball is a threat
_SOONEST = 0.9  # seconds ahead that it cares about
_FORGET = 4  # ticks between looks for a live ball that it has not seen yet


class Reflex(NamedTuple):
    move: dvec3
    watch: dvec3  # a point
    catch: bool = False
    dodge: bool = False


class _Threat(NamedTuple):
    since: int  # the tick of the throw
    ready: int  # the tick on which it has reacted
    stands: bool  # to catch or block
    early: float  # ticks before the ball arrives at which it will reach out


class Defence:
    def __init__(self, senses: Senses, skill: Skill, dice: Dice) -> None:
        self._senses, self._skill, self._dice = senses, skill, dice
        self._threats: dict[int, _Threat] = {}

    def react(self, match: Match, stage: Stage, me: Player) -> Reflex | None:
        soonest, reflex = _SOONEST, None
        for ball, live in match.live.items():
            if live.team == me.team or live.to != NOBODY:
                continue
            place, threat = match.balls.at(ball), self._threats.get(ball)
            if threat is None or threat.since != live.since:
                if (match.tick - live.since) % _FORGET == 0 and self._senses.sees(match, stage, place):
                    self._threats[ball] = self._size_up(live.since, match.tick)
                continue
            velocity, way = match.balls.going(ball), me.chest - place
            closing = dot(velocity * LEVEL, way)
            if match.tick < threat.ready or closing <= 0:
                continue
            seconds = closing / dot(velocity * LEVEL, velocity)
            miss = velocity * seconds - UP * (match.arena.tuning.gravity * seconds * seconds / 2) - way
            if (
                seconds < soonest
                and abs(miss.y) < 1.4
                and length(miss * LEVEL) < _DANGER + length(me.walker.stride) * seconds
            ):
                soonest, reflex = seconds, self._answer(match, me, threat, place, velocity, seconds, miss)
        return reflex

    def _size_up(self, since: int, tick: int) -> _Threat:
        skill, dice = self._skill, self._dice
        ready = tick + round(skill.reaction * dice.uniform(0.8, 1.35))
        return _Threat(since, ready, dice.chance(skill.nerve), WINDOW * 0.4 + dice.error(skill.timing))

    def _answer(
        self, match: Match, me: Player, threat: _Threat, place: dvec3, velocity: dvec3, seconds: float, miss: dvec3
    ) -> Reflex:
        on_target = length(miss * LEVEL) < REACH - 0.1
        if threat.stands and (on_target or not me.armed) and not me.charge and not me.open:
            across = miss * LEVEL  # it steps into the ball's path
            due = (seconds - REACH / length(velocity)) / TICK <= threat.early
            return Reflex(across / max(length(across), 0.6), place, catch=due)
        aside = cross(velocity, UP)
        aside = aside * ((1 if dot(aside, miss - me.walker.stride * 0.05) < 0 else -1) / length(aside))
        beside, pen = me.walker.feet + aside * 1.2, match.pen(me)
        if on_target and (
            (pen and pen.nearest(beside) != beside) or not match.field.plan.is_straight(me.walker.feet, beside)
        ):
            aside = -aside
        return Reflex(aside, place, dodge=on_target and seconds < 0.3)
