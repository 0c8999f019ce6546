"""One bot. It plans a few times a second, staggered with the other bots, and reacts on every tick."""

from typing import Final

from game.bots.adaptation import Adaptation
from game.bots.anticipation import Anticipation
from game.bots.attack import Attack
from game.bots.defence import Defence
from game.bots.footwork import Footwork
from game.bots.navigation import Navigation
from game.bots.perception import Perception, Sighting
from game.bots.positioning import Positioning
from game.bots.skill import BotRandom, Skill, regraded
from game.physics.trig import view_angles, wrapped
from game.sim.characters.player import CHEST, EYE, Player
from game.sim.command import Command
from game.sim.match.match import Match, Phase
from game.vector import Vec3, length

_THINK_INTERVAL: Final = 12  # ticks between plans, so that no two of twelve bots plan on the same tick
_TARGET_TIMEOUT: Final = 90  # ticks after which the bot stops looking at where an opponent was
_SCAN_INTERVAL: Final = 150  # ticks between the bot's looks round for a ball
_SCAN_TICKS: Final = 42  # ticks that each lasts


class Bot:
    def __init__(self, match: Match, seat: int, seed: int, skill: Skill) -> None:
        self._seat, self._skill, self._random = seat, skill, BotRandom(seed * 100 + seat)
        self._own_skill, self._anticipation, self._adaptation = skill, Anticipation(), Adaptation(seat)
        self._reset(match)

    def __call__(self, match: Match) -> Command:
        """Return the bot's command for the coming tick."""
        me = match.players[self._seat]
        self._adaptation.watch(match, self._skill)
        if me.out or match.phase != Phase.PLAY:
            self._idle = True
            return Command(yaw=me.yaw)
        is_thinking = (match.tick + self._seat * _THINK_INTERVAL // len(match.players)) % _THINK_INTERVAL == 0
        is_regraded = is_thinking and match.mode.extra_grade(match, self._seat) != self._extra_grade
        if self._idle or me.outfield != self._outfield or is_regraded:
            self._reset(match)
        if match.tick < self._start_tick:
            return Command(yaw=me.yaw)
        if is_thinking:
            self._think(match, me)
        self._anticipation.watch(match, me)
        move, jump = self._navigation.steer(me.controller, match.scene)
        attack, defence = self._attack.act(match, me), self._defence.react(match, me)
        view = attack.view or self._look_angles(match, me, move)
        is_committed = self._navigation.is_crossing or me.controller.is_launched
        planned, move = move, move if is_committed else self._footwork.steer(move)
        if defence:
            move = move if defence.move is None or is_committed else defence.move
            view = attack.view or view_angles(defence.look_at - me.controller.feet - EYE)
        if not is_committed:
            move = self._navigation.kept_from_edges(me.controller.feet, planned, move)
        yaw, pitch = self._turn_toward(me, view[0], view[1], eased=not (attack.view or defence))
        catch, dodge = (
            attack.fake or bool(defence and defence.catch),
            bool(defence and defence.dodge and not is_committed and move == defence.move),
        )
        jump = jump or bool(defence and defence.jump)
        return Command((move.x, move.z), yaw, pitch, jump, attack.charge, attack.throw, attack.style, catch, dodge)

    def _reset(self, match: Match) -> None:
        """Forget all but what it has learnt, at the start of a round, after a respawn, or for a change of grade."""
        self._extra_grade = match.mode.extra_grade(match, self._seat)
        self._skill = regraded(self._own_skill, self._extra_grade) if self._extra_grade else self._own_skill
        skill, random, adaptation = self._skill, self._random, self._adaptation
        self._footwork = Footwork(random)
        self._perception, self._navigation = (
            Perception(self._seat, skill.cunning > 0),
            Navigation(match.layout.navigation_grid, random),
        )
        self._positioning = Positioning(self._seat, self._perception, self._navigation, adaptation, skill, random)
        self._attack, self._defence = (
            Attack(self._perception, adaptation, skill, random),
            Defence(self._perception, self._anticipation, skill, random),
        )
        self._idle, self._start_tick = False, match.tick + round(skill.reaction * random.uniform(0.3, 1.5))
        self._outfield = match.players[self._seat].outfield
        if match.clock <= 1:
            self._perception.start_round(match)

    def _target(self) -> Sighting | None:
        return None if self._attack.target is None else self._perception.opponents.get(self._attack.target)

    def _think(self, match: Match, me: Player) -> None:
        self._perception.look(match, self._attack.target)
        self._attack.think(match, me)
        self._footwork.think(match, me, self._perception.nearest_danger(me, match.tick), self._adaptation.footwork.way)
        goal = self._positioning.goal(match, me, self._target(), self._attack.is_stalking)
        self._navigation.set_goal(goal, me.controller, match.bounds(me))

    def _look_angles(self, match: Match, me: Player, move: Vec3) -> tuple[float, float]:
        """The yaw and pitch to turn to: at the target, unless it is safe to fetch a ball or to look for one."""
        danger, fetching = self._perception.nearest_danger(me, match.tick), self._positioning.fetching is not None
        target = danger if danger and danger.winding_up and me.is_in else self._target()
        target = target if target and match.tick < target.tick + _TARGET_TIMEOUT else None
        safe = not (target and target.winding_up)
        if not (me.armed or fetching) and safe and (match.tick + 37 * self._seat) % _SCAN_INTERVAL < _SCAN_TICKS:
            return me.yaw + (40 if self._seat % 2 else -40), -10.0
        if target and (target.armed or not fetching):
            return view_angles(target.extrapolate(match.tick) + CHEST - me.controller.feet - EYE)
        if match.mode.halved and not fetching:  # the opponents must be in the other half
            half = match.layout.halves[1 - me.team]
            center = (half.low + half.high) / 2
            return view_angles((center - me.controller.feet).horizontal())
        return view_angles(move) if length(move) else (me.yaw + 20, 0.0)

    def _turn_toward(self, me: Player, yaw: float, pitch: float, eased: bool) -> tuple[float, float]:
        limit, gain = self._skill.turn, 0.25 if eased else 0.6
        yaw_step = min(max(wrapped(yaw - me.yaw) * gain, -limit), limit)
        pitch_step = min(max((pitch - me.pitch) * gain, -limit), limit)
        return wrapped(me.yaw + yaw_step), me.pitch + pitch_step
