"""Chooses a bot's target, and the throw or the pass that suits it."""

from typing import Final, NamedTuple

from game.bots.adaptation import BRIEFLY, Adaptation
from game.bots.perception import Perception, Sighting, teammates
from game.bots.skill import BotRandom, Skill
from game.physics.balls.state import NOBODY
from game.physics.collision.line_of_sight import in_sight
from game.physics.trig import facing
from game.physics.units import TICK_RATE
from game.sim.ball_effects import effect_of
from game.sim.characters.player import CHEST, EYE, FULL_CHARGE, Player
from game.sim.command import Style
from game.sim.match.match import Match
from game.vector import UP, Vec3, dot, length

MAX_SIGHTING_AGE: Final = 20  # ticks for which a sighting is recent enough to throw at
_MAX_LOB_AGE: Final = 2 * TICK_RATE  # ticks for which the bot will lob at someone who has gone behind cover
_RANGE_SLACK: Final = 7.0  # metres beyond its favourite distance from which a bot still throws
_RUSHER_SLACK: Final = 1.5  # the same for one whose favourite distance is under `_SURE_RANGE`
_SURE_RANGE: Final = 5.5  # metres from which a full throw arrives before a person can answer it
_POINT_BLANK: Final = 3.0  # metres within which even an unarmed opponent leaves no time for a wind-up
_SHINS: Final = 0.28  # metres above the feet
_STOREY: Final = 1.5  # metres
_DEGREES: Final = 57.3  # in a radian
_FAN: Final = 8.0  # degrees more, for a ball that splits
_WIDE: Final = 1.6  # metres
_WIDEST: Final = 15.0  # degrees
_SHORT: Final = 1.5  # metres
_STEADY: Final = 30  # ticks on one course, after which a target is expected to keep it
_STALK_LEAD: Final = 0.85
_LONGEST_STALK: Final = 6 * TICK_RATE
_MAX_PASS: Final = 24.0  # metres


class ThrowPlan(NamedTuple):
    style: Style
    charge: int = 0  # ticks
    error: tuple[float, float] = (0.0, 0.0)  # degrees
    lead: float = 0.0
    fakes: bool = False
    height: float = CHEST.y  # of the aim above the target's feet
    receiver: int = NOBODY
    patience: int = 0  # ticks for which it will hold a full wind-up, so that a teammate's ball arrives with its own
    misses: bool = False  # on purpose
    stalks: int = 0  # ticks for which it will hold a full wind-up, while it walks up to the target

    def height_on(self, seen: Sighting) -> float:
        """A stalker decides at the last moment: one who is winding up cannot catch, and anyone else might."""
        return min(self.height, _under_the_hands(_SURE_RANGE)) if self.stalks and not seen.charge else self.height


class ThrowPlanner:
    def __init__(self, perception: Perception, adaptation: Adaptation, skill: Skill, random: BotRandom) -> None:
        self._perception, self._adaptation, self._skill, self._random = perception, adaptation, skill, random

    def best_target(self, match: Match, me: Player) -> int | None:
        known = self._perception.opponents
        targets = [seat for seat, seen in known.items() if seen.is_in]
        return min(targets, key=lambda seat: self._cost(match, me, seat, known[seat]), default=None)

    def is_rushed_by(self, match: Match, me: Player, seat: int) -> bool:
        """One who is holding fire, or a good catcher with empty hands, is only hoping for a hasty throw."""
        seen, tick = self._perception.opponents[seat], match.tick
        distance = length(seen.extrapolate(tick) - me.controller.feet)
        is_hittable = tick <= seen.tick + MAX_SIGHTING_AGE and seen.shield <= tick - seen.tick + 6
        if seen.armed:
            return is_hittable and distance < _SURE_RANGE and not seen.is_holding_fire
        return is_hittable and distance < _POINT_BLANK and not _has_sure_hands(match, seat)

    def has_sure_hit(self, match: Match, me: Player, seen: Sighting, plan: ThrowPlan) -> bool:
        """Whether a stalker has come near enough, with no cover or teammate in the way."""
        feet, target = me.controller.feet, seen.extrapolate(match.tick)
        is_near = length(target - feet) <= _SURE_RANGE + self._adaptation.extra_range / 4
        if match.tick > seen.tick + MAX_SIGHTING_AGE or not is_near:
            return False
        if any(_is_between(mate, feet, target) for mate in teammates(match, me)):
            return False
        return in_sight(match.scene, feet + EYE, target + UP * max(plan.height_on(seen), _SHINS), 0.1)

    def would_feed(self, match: Match, me: Player, target: int | None, plan: ThrowPlan) -> bool:
        """Whether a throw has become a gift since it was planned, as it does when a good catcher lets go of a ball."""
        if target is None or plan.misses or plan.style == Style.PASS or not _has_sure_hands(match, target):
            return False
        return _is_easily_caught(match, me, self._perception.opponents[target])

    def snap_throw(self, match: Match, target: int) -> ThrowPlan:
        seen = self._perception.opponents[target]
        height = _under_the_hands(_SURE_RANGE) if _has_sure_hands(match, target) else CHEST.y if seen.armed else _SHINS
        return ThrowPlan(Style.STRAIGHT, 0, self._error(), self._lead(seen), height=height)

    def plan_pass(self, match: Match, me: Player) -> ThrowPlan | None:
        """Now and then, a pass to a teammate who has empty hands and can be reached."""
        skill, eye = self._skill, me.controller.feet + EYE
        for seat, mate in enumerate(match.players):
            if mate.team != me.team or mate.out or mate.armed or me.boost:
                continue
            chance = skill.pass_chance * (2 if mate.outfield else 1)
            if seat in match.people:
                chance = max(chance, skill.generosity)
            is_served = any(live.receiver == seat for live in match.live.values())
            if not is_served and 2 < length(mate.chest - eye) < _MAX_PASS and self._random.chance(chance):
                return (
                    ThrowPlan(Style.PASS, receiver=seat)
                    if in_sight(match.scene, eye, mate.chest + UP * 0.4, 0.2)
                    else None
                )
        return None

    def plan_throw(self, match: Match, me: Player, target: int, hurried: bool) -> ThrowPlan | None:
        skill, random, seen = self._skill, self._random, self._perception.opponents[target]
        eye, aim, age = me.controller.feet + EYE, seen.extrapolate(match.tick) + CHEST, match.tick - seen.tick
        distance, slack = length(aim - eye), _RUSHER_SLACK if skill.distance < _SURE_RANGE else _RANGE_SLACK
        is_far = distance > skill.distance + max(self._adaptation.extra_range, 0.0) + slack
        is_sitting_out = match.mode.halved and target in match.exposed  # The bot cannot walk up to them.
        if (is_far and not (hurried or is_sitting_out)) or seen.shield > age + FULL_CHARGE:
            return None
        height = effect_of(match.balls[me.ball]).aim_height
        if not hurried and self._should_stalk(match, target):
            lead, fakes = skill.lead * _STALK_LEAD, skill.fake_chance >= 1  # Only a habit is worth the lost moment.
            return ThrowPlan(Style.STRAIGHT, FULL_CHARGE, self._error(), lead, fakes, height, stalks=_LONGEST_STALK)
        obstructed = age > MAX_SIGHTING_AGE or not in_sight(match.scene, eye, aim, 0.15)
        if obstructed or any(_is_between(mate, eye, aim) for mate in teammates(match, me)):
            feeds = _has_sure_hands(match, target) and random.chance(skill.cunning)
            chance = 0.3 if seen.is_hiding and match.mode.halved else skill.lob_chance + skill.curve_chance / 3
            lobs = hurried or is_sitting_out or (age < _MAX_LOB_AGE and not feeds and random.chance(chance))
            error = self._wide_of(match, me, distance) if feeds else self._error()
            return ThrowPlan(Style.LOB, FULL_CHARGE // 2, error, misses=feeds) if lobs else None

        varies = self._must_vary()
        style = self._curve() if varies else self._style()
        power, fakes = max(random.uniform(*skill.power), min(distance / 30, 1.0)), random.chance(skill.fake_chance)
        aims_low, patience = random.chance(skill.low_chance), FULL_CHARGE // 2 if random.chance(skill.cunning) else 0
        sees_shins = in_sight(match.scene, eye, aim - UP * (CHEST.y + seen.lift - _SHINS), 0.1)
        if _has_sure_hands(match, target) and random.chance(skill.cunning):
            if not sees_shins or _is_easily_caught(match, me, seen):
                must_attack = hurried or (sees_shins and target in match.exposed)
                return self._warning_shot(match, me, seen, sees_shins) if must_attack else None
            fakes, height = (fakes or random.chance(0.3)) and not hurried, min(height, _under_the_hands(distance))
            style = style if varies else Style.STRAIGHT
            return ThrowPlan(style, FULL_CHARGE, self._error(), self._lead(seen), fakes, height, NOBODY, patience)
        if aims_low and style != Style.LOB and sees_shins:
            height = min(height, _SHINS)
        if self._adaptation.wind_up.way == BRIEFLY:
            power = min(power, max(random.uniform(0.5, 0.9), distance / 14))
        charge, lead = round(power * FULL_CHARGE), self._lead(seen)
        return ThrowPlan(style, charge, self._error(), lead, fakes and not hurried, height, NOBODY, patience)

    def _must_vary(self) -> bool:
        """Once its usual throw seems to have been read, half of its throws are curves."""
        return self._adaptation.seems_read and not self._skill.has_trademark and self._random.chance(0.5)

    def _should_stalk(self, match: Match, target: int) -> bool:
        """Whether to wind up and walk into sure range, because a longer throw would only give the ball away."""
        if match.mode.halved or not self._skill.learns:
            return False
        is_passive = target in match.exposed or self._perception.opponents[target].is_holding_fire
        return match.mode.close_quarters or is_passive or self._adaptation.keeps_missing

    def _warning_shot(self, match: Match, me: Player, seen: Sighting, sees_shins: bool) -> ThrowPlan:
        """A throw that a good catcher cannot reach: into the floor in front of them, or else wide."""
        offset = seen.position - me.controller.feet
        distance = length(offset)
        if sees_shins and offset.y < _STOREY and distance > 3 * _SHORT:
            depth = (EYE.y - offset.y) * _SHORT / (distance - _SHORT)
            return ThrowPlan(Style.STRAIGHT, FULL_CHARGE, lead=0.6, height=-depth, misses=True)
        return ThrowPlan(Style.STRAIGHT, FULL_CHARGE, self._wide_of(match, me, distance), 1.0, misses=True)

    def _style(self) -> Style:
        if self._random.chance(self._skill.lob_chance):
            return Style.LOB
        return self._curve() if self._random.chance(self._skill.curve_chance) else Style.STRAIGHT

    def _curve(self) -> Style:
        return Style.CURVE_LEFT if self._random.chance(0.5) else Style.CURVE_RIGHT

    def _error(self) -> tuple[float, float]:
        return self._random.error(self._skill.aim), self._random.error(self._skill.aim / 2)

    def _wide_of(self, match: Match, me: Player, distance: float) -> tuple[float, float]:
        """An error that makes a throw count as an attack, and keeps it out of a good catcher's hands."""
        spread = _FAN if effect_of(match.balls[me.ball]).fragments else 0.0
        return (min(_WIDE / distance * _DEGREES, _WIDEST) + spread) * (1.0 if self._random.chance(0.5) else -1.0), 0.0

    def _lead(self, seen: Sighting) -> float:
        """A target that keeps changing course may be anywhere from where it is to where it is heading."""
        spread = self._random.uniform(0.88, 1.12) if seen.steady >= _STEADY else self._random.uniform(0.2, 1.2)
        return self._skill.lead * spread

    def _cost(self, match: Match, me: Player, seat: int, seen: Sighting) -> float:
        """In metres. The best target is near, was seen lately, and is the least likely to stop the ball."""
        cost = length(seen.position - me.controller.feet) + (match.tick - seen.tick + seen.shield) / 12
        weakness = -2.0 if seen.is_open else 4.0 if _has_sure_hands(match, seat) and not seen.armed else 0.0
        if any(is_aiming_near(mate, seen.position) for mate in teammates(match, me)):
            weakness -= 4.0
        cost -= match.mode.target_appeal(match, seat)
        return cost + weakness * self._skill.cunning + (self._skill.mercy if seat in match.people else 0.0)


def is_aiming_near(mate: Player, feet: Vec3) -> bool:
    offset = (feet - mate.controller.feet).horizontal()
    return mate.charge > 0 and dot(facing(mate.yaw), offset) > 0.975 * length(offset)


def _has_sure_hands(match: Match, seat: int) -> bool:
    stats = match.stats[seat]
    return 6 * (stats.catches + stats.blocks) > stats.outs


def _is_easily_caught(match: Match, me: Player, seen: Sighting) -> bool:
    """However low it is aimed: from another floor, or because any of several balls will do."""
    is_on_another_floor = abs(me.controller.feet.y - seen.position.y) > _STOREY
    return (
        match.mode.halved and not seen.armed and (is_on_another_floor or effect_of(match.balls[me.ball]).fragments > 0)
    )


def _under_the_hands(distance: float) -> float:
    """The height to aim at, so that a ball that is on its way down is already low when it comes within reach."""
    return max(_SHINS - 0.7 / distance, 0.08)


def _is_between(mate: Player, eye: Vec3, aim: Vec3) -> bool:
    to_aim, offset = (aim - eye).horizontal(), (mate.chest - eye).horizontal()
    fraction = dot(offset, to_aim) / (dot(to_aim, to_aim) + 1e-9)
    return 0 < fraction < 1 and length(offset - to_aim * fraction) < 0.7
