"""A bot's defence: it catches, blocks, dodges or jumps a ball that is coming at it, and runs from a lit bomb."""

from typing import Final, NamedTuple

from game.bots.anticipation import CLOSE, READ, Anticipation
from game.bots.perception import Perception
from game.bots.skill import BotRandom, Skill
from game.physics.balls.state import NOBODY, Ball
from game.physics.units import TICK, TICK_RATE
from game.sim.ball_effects import BLAST_RADIUS, effect_of
from game.sim.catches import LOW, REACH, catch_window
from game.sim.characters.player import CATCH_WINDOW, CHEST, Player
from game.sim.match.match import Match
from game.sim.throws import closest_approach
from game.vector import UP, Vec3, cross, dot, length

_THREAT_RADIUS: Final = 1.15  # metres from the bot's chest within which a passing ball is a threat
_LOOK_AHEAD: Final = 0.9  # seconds ahead that the bot predicts a ball's path
_CHECK_INTERVAL: Final = 4  # ticks between visibility checks on a live ball that the bot has not seen yet
_WARNING_DELAY: Final = 16  # ticks after which the HUD's warning has told it of a throw from off screen
_DODGE_LENGTH: Final = 3.3  # metres, with the slide that follows
_DODGE_LEAD: Final = 0.3  # seconds before a ball arrives at which the bot dodges or jumps
_JUMP_LEAD: Final = 0.45  # the same, for a jump over a ball that it expects
_TIME_TO_JUMP: Final = 0.17  # seconds, with less than which it tries to catch even a low ball
_SOFT: Final = 16.0  # metres per second, below which no throw is a surprise
_LONG_AWAITED: Final = 7 * TICK_RATE // 2  # the same for the time for which the thrower has been seen with the ball
_TOO_LATE: Final = 3.0  # metres from which even a throw that it expects leaves no time to react


class DefenceInput(NamedTuple):
    move: Vec3 | None  # None to keep going as before
    look_at: Vec3
    catch: bool = False
    dodge: bool = False
    jump: bool = False


class _Threat(NamedTuple):
    throw_tick: int
    react_tick: int  # when the bot's reaction time is over
    will_catch: bool  # whether it will catch or block rather than dodge
    timing: float  # how long before the ball arrives the bot presses catch, as a share of the time that a press is good
    is_expected: bool


class _Course(NamedTuple):
    """How a ball will pass, as the bot judges it."""

    seconds: float
    miss: Vec3  # from the bot's chest
    on_target: bool
    is_low: bool
    is_wide: bool  # It splits, so a step aside will not do.


class Defence:
    def __init__(self, perception: Perception, anticipation: Anticipation, skill: Skill, random: BotRandom) -> None:
        self._anticipation, self._is_alert = anticipation, random.chance(skill.cunning)
        self._perception, self._skill, self._random = perception, skill, random
        self._threats: dict[int, _Threat] = {}

    def react(self, match: Match, me: Player) -> DefenceInput | None:
        if not me.is_in:
            return None
        soonest, response = _LOOK_AHEAD, self._flee_bomb(match, me) or self._forestall(match, me)
        for ball, live in match.live.items():
            if live.team == me.team or live.receiver != NOBODY:
                continue
            position, threat = match.balls[ball].position, self._threats.get(ball)
            if threat is None or threat.throw_tick != live.throw_tick:
                age = match.tick - live.throw_tick
                if age % _CHECK_INTERVAL == 0 and (age >= _WARNING_DELAY or self._perception.sees(match, position)):
                    self._threats[ball] = self._assess(match, ball)
                continue
            if match.tick < threat.react_tick:
                continue
            seconds, miss = closest_approach(
                me.chest - position, match.balls[ball].velocity, match.arena.physics.gravity
            )
            danger_radius = _THREAT_RADIUS + length(me.controller.walk_velocity) * seconds
            if 0 < seconds < soonest and -1.7 < miss.y < 1.4 and length(miss.horizontal()) < danger_radius:
                soonest, response = seconds, _respond(match, me, threat, match.balls[ball], seconds, miss)
        return response

    def _forestall(self, match: Match, me: Player) -> DefenceInput | None:
        """With empty hands, face a rusher. Start the catch as their throw is due, if there is no surer answer."""
        if me.armed or not self._is_alert:
            return None
        anticipation = self._anticipation
        for seat, seen in self._perception.opponents.items():
            gap = length(seen.position - me.controller.feet) if seen.armed else CLOSE
            if gap < CLOSE and match.tick < seen.tick + 20:
                can_react = gap > _TOO_LATE and anticipation.familiarity(seat) * self._skill.learning > READ
                guesses = not (can_react or anticipation.expects_low_ball(seat))
                is_due = guesses and anticipation.expects_throw(seat, seen, me, match.tick)
                return DefenceInput(None, seen.extrapolate(match.tick) + CHEST, catch=is_due)
        return None

    def _flee_bomb(self, match: Match, me: Player) -> DefenceInput | None:
        for index, bomb in enumerate(match.balls):
            if bomb.fuse and index not in match.live and match.players[bomb.lit_by].team != me.team:
                away, threat = (me.chest - bomb.position).horizontal(), self._threats.get(index)
                if threat and match.tick >= threat.react_tick and length(away) < BLAST_RADIUS + 0.5:
                    way = _safe_way(match, me, away / (length(away) + 1e-9))
                    return DefenceInput(way, bomb.position, dodge=bomb.fuse < 14 and way is not None)
        return None

    def _assess(self, match: Match, ball: int) -> _Threat:
        """A throw that the bot has come to expect is answered sooner, and caught more often and more surely."""
        skill, random, live = self._skill, self._random, match.live[ball]
        seen = self._perception.opponents.get(live.thrower)
        is_obvious = length(match.balls[ball].velocity) < _SOFT or (seen is not None and seen.held > _LONG_AWAITED)
        expected = (1.0 if is_obvious else self._anticipation.familiarity(live.thrower)) * skill.learning
        react_tick = match.tick + round(skill.reaction * random.uniform(0.8, 1.35) * (1 - 0.8 * expected))
        will_catch = random.chance(skill.catch_chance + 0.5 * expected)
        error = random.error(skill.timing * (1 - 0.5 * expected))
        return _Threat(live.throw_tick, react_tick, will_catch, 0.4 + error / CATCH_WINDOW, expected > READ)


def _respond(match: Match, me: Player, threat: _Threat, ball: Ball, seconds: float, miss: Vec3) -> DefenceInput:
    course = _judge_course(me, threat, ball, seconds, miss)
    if _should_guard(me, threat, course):
        return _guard(threat, ball, course)
    return _evade(match, me, threat, ball, course)


def _judge_course(me: Player, threat: _Threat, ball: Ball, seconds: float, miss: Vec3) -> _Course:
    """Only for a throw that it expects does the bot allow for its own steps, and for a triple's spread."""
    on_target, height = length(miss.horizontal()) < REACH - 0.1, CHEST.y + miss.y
    if not threat.is_expected:
        return _Course(seconds, miss, on_target, height < LOW - 0.2, False)
    is_wide = effect_of(ball).fragments > 0
    is_in_path = length((miss - me.controller.walk_velocity * seconds).horizontal()) < REACH
    return _Course(seconds, miss, on_target or is_in_path or is_wide, height < LOW + 0.1, is_wide)


def _should_guard(me: Player, threat: _Threat, course: _Course) -> bool:
    """A bot that knows that it cannot dodge will give up a wind-up, and in the last resort, try for a low ball."""
    if me.fumbling or (me.armed and not course.on_target):
        return False
    if threat.is_expected and (course.is_wide or me.dodge_cooldown > 0):
        is_too_late_to_jump = course.seconds < _TIME_TO_JUMP and me.controller.ground_normal is not None
        return not course.is_low or (course.on_target and is_too_late_to_jump)
    return threat.will_catch and not me.charge and not course.is_low


def _guard(threat: _Threat, ball: Ball, course: _Course) -> DefenceInput:
    """Step into the ball's path, and catch or block it."""
    to_path, lead = course.miss.horizontal(), threat.timing * catch_window(0.0 if course.is_low else CHEST.y)
    is_due = (course.seconds - REACH / length(ball.velocity)) / TICK <= lead
    return DefenceInput(to_path / max(length(to_path), 0.6), ball.position, catch=is_due)


def _evade(match: Match, me: Player, threat: _Threat, ball: Ball, course: _Course) -> DefenceInput:
    """Step aside, and dodge if that is not enough. Jump a low ball that cannot be dodged."""
    sidestep, grid = _sidestep(match, me, ball.velocity, course.miss, course.on_target), match.layout.navigation_grid
    if not course.on_target:
        return DefenceInput(sidestep, ball.position)
    can_dodge = not me.dodge_cooldown and not grid.leads_to_fall(me.controller.feet, sidestep * _DODGE_LENGTH)
    is_jump_due = course.seconds < (_JUMP_LEAD if threat.is_expected else _DODGE_LEAD)
    if course.is_low and (course.is_wide or not can_dodge) and is_jump_due and not _would_leap_off(match, me):
        return DefenceInput(sidestep, ball.position, jump=True)
    return DefenceInput(sidestep, ball.position, dodge=can_dodge and course.seconds < _DODGE_LEAD)


def _sidestep(match: Match, me: Player, velocity: Vec3, miss: Vec3, on_target: bool) -> Vec3:
    """The way out of a ball's path: the shorter, unless there is no room for it."""
    across = cross(velocity, UP)
    way = across * ((1 if dot(across, miss - me.controller.walk_velocity * 0.05) < 0 else -1) / length(across))
    feet, bounds, grid = me.controller.feet, match.bounds(me), match.layout.navigation_grid
    end = feet + way * 1.2
    if on_target and ((bounds and bounds.nearest(end) != end) or not grid.is_walkable(feet, end)):
        way = -way
    return -way if grid.leads_to_fall(feet, way) else way


def _safe_way(match: Match, me: Player, wanted: Vec3) -> Vec3 | None:
    """That direction, or else one across it, in which a dodge stays on the floor."""
    for way in [wanted, cross(wanted, UP), cross(UP, wanted)]:
        if not match.layout.navigation_grid.leads_to_fall(me.controller.feet, way * _DODGE_LENGTH):
            return way
    return None


def _would_leap_off(match: Match, me: Player) -> bool:
    """A jump keeps the speed of a dodge for as long as it lasts."""
    feet, velocity = me.controller.feet, me.controller.velocity.horizontal()
    return match.layout.navigation_grid.leads_to_fall(feet, velocity * 0.5)
