"""A bot's defence: it catches, blocks, dodges or jumps a ball that is coming at it, and runs from a lit bomb."""

from typing import Final, NamedTuple

from game.bots.anticipation import CLOSE, Anticipation
from game.bots.perception import Perception
from game.bots.skill import BotRandom, Skill
from game.physics.balls.state import NOBODY
from game.physics.units import TICK
from game.sim.ball_effects import BLAST_RADIUS
from game.sim.catches import LOW, REACH
from game.sim.characters.player import CATCH_WINDOW, CHEST, Player
from game.sim.match.match import Match
from game.vector import UP, Vec3, cross, dot, length

_THREAT_RADIUS: Final = 1.15  # metres from the bot's chest within which a passing ball is a threat
_LOOK_AHEAD: Final = 0.9  # seconds ahead that the bot predicts a ball's path
_CHECK_INTERVAL: Final = 4  # ticks between visibility checks on a live ball that the bot has not seen yet
_WARNING_DELAY: Final = 16  # ticks after which the HUD's warning has told it of a throw from off screen
_DODGE_LENGTH: Final = 3.3  # metres, with the slide that follows
_JUMP_LEAD: Final = 0.45  # the same, for a low ball that it has come to expect
_DODGE_LEAD: Final = 0.3  # seconds before a ball arrives at which the bot dodges or jumps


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
    catch_lead: float  # ticks before the ball arrives at which the bot presses catch
    is_expected: bool  # If so, it jumps a low ball in good time.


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
                    self._threats[ball] = self._assess(live.throw_tick, match.tick, live.thrower)
                continue
            velocity, offset = match.balls[ball].velocity, me.chest - position
            closing = dot(velocity.horizontal(), offset)
            if match.tick < threat.react_tick or closing <= 0:
                continue
            seconds = closing / dot(velocity.horizontal(), velocity)
            miss = velocity * seconds - UP * (match.arena.physics.gravity * seconds * seconds / 2) - offset
            danger_radius = _THREAT_RADIUS + length(me.controller.walk_velocity) * seconds
            if seconds < soonest and -1.7 < miss.y < 1.4 and length(miss.horizontal()) < danger_radius:
                soonest, response = seconds, self._respond(match, me, threat, position, velocity, seconds, miss)
        return response

    def _forestall(self, match: Match, me: Player) -> DefenceInput | None:
        """With empty hands, face a rusher, and start the catch as their throw is due, unless it will be low."""
        for seat, seen in self._perception.opponents.items():
            is_close = seen.armed and length(seen.position - me.controller.feet) < CLOSE and match.tick < seen.tick + 20
            if is_close and self._is_alert and not me.armed:
                is_due = self._anticipation.expects_throw(seat, seen, me, match.tick)
                is_low, chest = self._anticipation.expects_low_ball(seat), seen.extrapolate(match.tick) + CHEST
                return DefenceInput(None, chest, catch=is_due and not is_low)
        return None

    def _flee_bomb(self, match: Match, me: Player) -> DefenceInput | None:
        for index, bomb in enumerate(match.balls):
            if bomb.fuse and index not in match.live and match.players[bomb.lit_by].team != me.team:
                away, threat = (me.chest - bomb.position).horizontal(), self._threats.get(index)
                if threat and match.tick >= threat.react_tick and length(away) < BLAST_RADIUS + 0.5:
                    way = _safe_way(match, me, away / (length(away) + 1e-9))
                    return DefenceInput(way, bomb.position, dodge=bomb.fuse < 14 and way is not None)
        return None

    def _assess(self, throw_tick: int, tick: int, thrower: int) -> _Threat:
        """A throw that the bot has come to expect is answered sooner, and caught more often and more surely."""
        skill, random = self._skill, self._random
        expected = self._anticipation.familiarity(thrower) * skill.learning
        react_tick = tick + round(skill.reaction * random.uniform(0.8, 1.35) * (1 - 0.8 * expected))
        will_catch = random.chance(skill.catch_chance + 0.5 * expected)
        error = random.error(skill.timing * (1 - 0.5 * expected))
        return _Threat(throw_tick, react_tick, will_catch, CATCH_WINDOW * 0.4 + error, expected > 0.5)

    def _respond(
        self, match: Match, me: Player, threat: _Threat, position: Vec3, velocity: Vec3, seconds: float, miss: Vec3
    ) -> DefenceInput:
        on_target = length(miss.horizontal()) < REACH - 0.1
        is_low = CHEST.y + miss.y < LOW - 0.2
        if threat.will_catch and not is_low and (on_target or not me.armed) and not me.charge and not me.fumbling:
            to_path = miss.horizontal()  # the bot steps into the ball's path
            due = (seconds - REACH / length(velocity)) / TICK <= threat.catch_lead
            return DefenceInput(to_path / max(length(to_path), 0.6), position, catch=due)
        across = cross(velocity, UP)
        sidestep = across * ((1 if dot(across, miss - me.controller.walk_velocity * 0.05) < 0 else -1) / length(across))
        feet, bounds, grid = me.controller.feet, match.bounds(me), match.layout.navigation_grid
        end = feet + sidestep * 1.2
        if on_target and ((bounds and bounds.nearest(end) != end) or not grid.is_walkable(feet, end)):
            sidestep = -sidestep
        if grid.leads_to_fall(feet, sidestep):
            sidestep = -sidestep
        is_close = on_target and seconds < _DODGE_LEAD
        dodges = is_close and not grid.leads_to_fall(feet, sidestep * _DODGE_LENGTH)
        must_jump = is_close and (me.dodge_cooldown > 0 or not dodges)
        is_time_to_jump = must_jump or (threat.is_expected and seconds < _JUMP_LEAD)
        jumps = is_low and is_time_to_jump and not _would_leap_off(match, me)
        return DefenceInput(sidestep, position, dodge=dodges and not jumps, jump=jumps)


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
