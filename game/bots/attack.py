"""A bot's attack: it waits for its moment, winds up, and releases the ball as its plan says."""

from typing import Final, NamedTuple

from game.bots.adaptation import AFTER_THEIRS, Adaptation
from game.bots.perception import Perception, Sighting, teammates
from game.bots.skill import BotRandom, Skill
from game.bots.throw_planning import MAX_SIGHTING_AGE, ThrowPlan, ThrowPlanner, is_aiming_near
from game.physics.trig import view_angles, wrapped
from game.physics.units import TICK_RATE
from game.sim.characters.player import EYE, FULL_CHARGE, Player
from game.sim.command import Style
from game.sim.match.match import Match
from game.vector import UP, length

_HURRY_TICKS: Final = 3 * TICK_RATE  # ticks left on the stall clock below which the bot throws at any range
_LONGEST_WAIT: Final = 90  # ticks for which it waits for an opponent to throw first
_AIM_TOLERANCE: Final = 2.5  # degrees
_BOOSTED_WIND_UP: Final = 12  # ticks, so that even a ball that needs none can be seen coming


class AttackInput(NamedTuple):
    view: tuple[float, float] | None = None
    charge: bool = False
    throw: bool = False
    style: Style = Style.STRAIGHT
    fake: bool = False


_NO_ATTACK: Final = AttackInput()


class Attack:
    def __init__(self, perception: Perception, adaptation: Adaptation, skill: Skill, random: BotRandom) -> None:
        self._perception, self._adaptation, self._skill, self._random = perception, adaptation, skill, random
        self._planner = ThrowPlanner(perception, adaptation, skill, random)
        self.target: int | None = None
        self._ready_tick: int | None = None  # the tick from which the bot may throw the ball that it holds
        self._may_pass = self._is_alert = False  # Both are decided once for each ball.
        self._plan: ThrowPlan | None = None

    @property
    def is_stalking(self) -> bool:
        return self._plan is not None and self._plan.stalks > 0

    def think(self, match: Match, me: Player) -> None:
        known, tick, planner = self._perception.opponents, match.tick, self._planner
        if not self._plan or self.target not in known or not known[self.target].is_in:
            self.target = planner.best_target(match, me)
        if not me.armed:
            self._ready_tick = self._plan = None
            return
        if self._ready_tick is None:
            self._ready_tick = tick + round(self._random.uniform(*self._skill.hesitation) * (0.3 if me.boost else 1))
            self._may_pass, self._is_alert = True, self._random.chance(self._skill.cunning)
        rushers = [seat for seat, seen in known.items() if seen.is_in and planner.is_rushed_by(match, me, seat)]
        is_ready_for_them = self.is_stalking and self.target in rushers and me.power > 0.5
        if rushers and self._is_alert and not is_ready_for_them:
            self.target = min(rushers, key=lambda seat: length(known[seat].position - me.controller.feet))
            self._plan = planner.snap_throw(match, self.target)
        elif self._plan is None or (self._is_alert and planner.would_feed(match, me, self.target, self._plan)):
            self._plan = self._new_plan(match, me, self._ready_tick)
        elif self.target is None and self._plan.style != Style.PASS:
            self._plan = None

    def act(self, match: Match, me: Player) -> AttackInput:
        plan, seen = self._plan, None if self.target is None else self._perception.opponents.get(self.target)
        if plan and me.armed and plan.style == Style.PASS:
            return self._pass(match, me, plan)
        if plan is None or seen is None or not me.armed:
            return _NO_ATTACK
        to_aim = seen.extrapolate(match.tick) + UP * (plan.height_on(seen) - seen.lift) - me.controller.feet - EYE
        seconds = 0.0 if plan.style == Style.LOB else match.flight_time(me, length(to_aim))
        yaw, pitch = view_angles(to_aim + seen.velocity.horizontal() * (seconds * plan.lead))
        view = yaw + plan.error[0], pitch + plan.error[1]
        is_aimed = abs(wrapped(view[0] - me.yaw)) + abs(view[1] - me.pitch) < _AIM_TOLERANCE + self._skill.turn / 3
        is_shielded = seen.shield > match.tick - seen.tick + seconds * TICK_RATE
        if me.charge < (min(_BOOSTED_WIND_UP, plan.charge) if me.boost else plan.charge) or is_shielded or not is_aimed:
            return AttackInput(view, charge=not me.must_release)
        if plan.stalks and not (self._planner.has_sure_hit(match, me, seen, plan) or _is_hurried(match, me)):
            self._plan = plan._replace(stalks=plan.stalks - 1)
            return AttackInput(view, charge=True)
        if plan.fakes:
            self._plan = plan._replace(fakes=False, charge=max(plan.charge, FULL_CHARGE * 3 // 4))
            return AttackInput(view, fake=True)
        if plan.patience and any(mate.power < 0.9 for mate in _partners(match, me, seen)):
            self._plan = plan._replace(patience=plan.patience - 1)
            return AttackInput(view, charge=True)
        self._plan = None
        if match.tick > seen.tick + MAX_SIGHTING_AGE and plan.style != Style.LOB:
            return AttackInput(view)
        return AttackInput(view, throw=True, style=plan.style)

    def _new_plan(self, match: Match, me: Player, ready_tick: int) -> ThrowPlan | None:
        hurried = _is_hurried(match, me)
        if self._may_pass and not hurried:
            self._may_pass = False
            if plan := self._planner.plan_pass(match, me):
                return plan
        if self.target is None:
            return None
        joins_in = self._is_alert and bool(_partners(match, me, self._perception.opponents[self.target]))
        if self._adaptation.wind_up.way == AFTER_THEIRS and self._perception.opponents[self.target].winding_up:
            ready_tick += _LONGEST_WAIT
        is_due = match.tick >= ready_tick or hurried or joins_in
        return self._planner.plan_throw(match, me, self.target, hurried) if is_due else None

    def _pass(self, match: Match, me: Player, plan: ThrowPlan) -> AttackInput:
        receiver = match.players[plan.receiver]
        view = view_angles((receiver.chest - me.controller.feet).horizontal())
        is_wanted, is_turned = not (receiver.armed or receiver.out), abs(wrapped(view[0] - me.yaw)) < 10
        if is_turned or not is_wanted:
            self._plan = None
        return AttackInput(view, throw=is_wanted and is_turned, style=Style.PASS)


def _is_hurried(match: Match, me: Player) -> bool:
    left = match.mode.ticks_to_throw(me.team)
    return left is not None and left < _HURRY_TICKS


def _partners(match: Match, me: Player, target: Sighting) -> list[Player]:
    """The teammates who are winding up at the same opponent."""
    return [mate for mate in teammates(match, me) if is_aiming_near(mate, target.position)]
