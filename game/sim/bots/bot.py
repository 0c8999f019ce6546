"""One bot: it thinks in turns with the others, and reacts on every tick."""

from pyglm.glm import dvec3, length

from game.physics.stage import Stage
from game.physics.trig import view_along, wrapped
from game.physics.units import LEVEL, ZERO
from game.sim.bots.attack import Attack
from game.sim.bots.defence import Defence
from game.sim.bots.legs import Legs
from game.sim.bots.senses import Senses, Sighting
from game.sim.bots.skill import Dice, Skill
from game.sim.bots.tactics import Tactics
from game.sim.command import Command
from game.sim.match import Match, Phase
from game.sim.player import CHEST, EYE, Player

_TURN = 12  # ticks between thoughts, so that no two of twelve bots think on the same tick
_LOST = 90  # ticks after which it stops staring at where an opponent was
_GLANCE, _GLANCING = 150, 42  # ticks between looks round for a ball, and that one takes


class Bot:
    def __init__(self, match: Match, seat: int, skill: Skill, seed: int) -> None:
        self._seat, self._skill, self._dice = seat, skill, Dice(seed * 100 + seat)
        self._wake(match)

    def command(self, match: Match, stage: Stage) -> Command:
        """`stage` is the scenery on the match's coming tick."""
        me = match.players[self._seat]
        if me.out or match.phase != Phase.PLAY:
            self._idle = True
            return Command(yaw=me.yaw)
        if self._idle:
            self._wake(match)
        if match.tick < self._awake_at:
            return Command(yaw=me.yaw)
        if (match.tick + self._seat * _TURN // len(match.players)) % _TURN == 0:
            self._think(match, stage, me)
        move, jump = self._legs.walk(me.walker)
        hands, reflex = self._attack.act(match, me), self._defence.react(match, stage, me)
        view = hands.view or self._gaze(match, me, move)
        if reflex:
            move, view = reflex.move, hands.view or view_along(reflex.watch - me.walker.feet - EYE)
        yaw, pitch = self._turned(me, *view, eased=not hands.view)
        catch, dodge = hands.fake or bool(reflex and reflex.catch), bool(reflex and reflex.dodge)
        return Command((move.x, move.z), yaw, pitch, jump, hands.charge, hands.throw, hands.style, catch, dodge)

    def _wake(self, match: Match) -> None:
        """Start afresh, at the whistle or on coming back."""
        skill, dice = self._skill, self._dice
        self._senses, self._legs = Senses(self._seat), Legs(match.field.plan, dice)
        self._tactics = Tactics(self._senses, self._legs, skill, dice)
        self._attack, self._defence = Attack(self._senses, skill, dice), Defence(self._senses, skill, dice)
        self._idle, self._awake_at = False, match.tick + round(skill.reaction * dice.uniform(0.3, 1.5))
        if match.clock <= 1:
            self._senses.hear_the_whistle(match)

    def _target(self) -> Sighting | None:
        return None if self._attack.target is None else self._senses.opponents.get(self._attack.target)

    def _think(self, match: Match, stage: Stage, me: Player) -> None:
        self._senses.look(match, stage, self._attack.target)
        self._attack.think(match, stage, me)
        self._legs.head_for(self._tactics.goal(match, stage, me, self._target()), me.walker, match.pen(me))

    def _gaze(self, match: Match, me: Player, move: dvec3) -> tuple[float, float]:
        """At its target, unless it is after a ball and has nothing to fear, or has none in view and looks round."""
        target, fetching = self._target(), self._tactics.fetching is not None
        target = target if target and match.tick < target.tick + _LOST else None
        calm = not (target and target.winding)
        if not (me.armed or fetching) and calm and (match.tick + 37 * self._seat) % _GLANCE < _GLANCING:
            return me.yaw + (40 if self._seat % 2 else -40), -10.0
        if target and (target.armed or not fetching):
            return view_along(target.guess(match.tick) + CHEST - me.walker.feet - EYE)
        if match.halved and not fetching:  # where the others must be
            middle = sum(match.field.halves[1 - me.team], ZERO) / 2
            return view_along((middle - me.walker.feet) * LEVEL)
        return view_along(move) if length(move) else (me.yaw + 20, 0.0)

    def _turned(self, me: Player, yaw: float, pitch: float, eased: bool) -> tuple[float, float]:
        most, share = self._skill.turn, 0.25 if eased else 0.6
        across, up = (min(max(turn * share, -most), most) for turn in (wrapped(yaw - me.yaw), pitch - me.pitch))
        return wrapped(me.yaw + across), me.pitch + up
