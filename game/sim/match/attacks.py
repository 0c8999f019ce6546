"""Tells a real attack from a throw that only passes time, and runs the clocks that depend on that."""

from typing import Final

from game.physics.balls.state import NOBODY
from game.physics.collision.line_of_sight import in_sight
from game.physics.units import TICK_RATE
from game.sim.events import Event, EventKind
from game.sim.match.match import Match
from game.sim.throws import closest_approach
from game.vector import Vec3, dot, length

STALL_WARNING: Final = 4 * TICK_RATE  # ticks left to attack, from which the HUD counts down
EXPOSED_AFTER: Final = 12 * TICK_RATE  # ticks without an attack, after which a player is shown through walls
_NEAR: Final = 2.0  # metres across, or up or down, by which an attack may miss a chest
_COS_TOWARD: Final = 0.95  # the same as an angle, 18 degrees, for a throw from close up
_SOON: Final = 1.0  # seconds
_ANSWERS: Final = (EventKind.HIT, EventKind.CATCH, EventKind.PERFECT_CATCH, EventKind.BLOCK)


def threatens(match: Match, ball: int) -> bool:
    """Whether a live ball is on course for an opponent, or for where they are heading, with nothing in the way."""
    live, position, velocity = match.live[ball], match.balls[ball].position, match.balls[ball].velocity
    if live.receiver != NOBODY:
        return False
    gravity = match.arena.physics.gravity
    for player in match.players:
        if player.team != live.team and player.is_in:
            offset, running = player.chest - position, player.controller.velocity.horizontal()
            is_on_course = _will_pass(offset, velocity, gravity) or _will_pass(offset, velocity - running, gravity)
            if is_on_course and in_sight(match.scene, position, player.chest):
                return True
    return False


def _will_pass(offset: Vec3, velocity: Vec3, gravity: float) -> bool:
    """Whether a ball will soon pass close by a point that is `offset` from it."""
    level = velocity.horizontal()
    if dot(offset, level) <= _COS_TOWARD * length(offset.horizontal()) * length(level):
        return False
    seconds, miss = closest_approach(offset, velocity, gravity)
    return seconds < _SOON and length(miss.horizontal()) < _NEAR and abs(miss.y) < _NEAR


def has_reached_someone(event: Event) -> bool:
    """If so, the event's `other` has attacked, even if the ball was never seen to threaten."""
    return event.kind in _ANSWERS


def warn_of_stall(match: Match, team: int, ticks_left: int) -> None:
    if 0 < ticks_left <= STALL_WARNING and ticks_left % TICK_RATE == 0:
        match.events.append(Event(EventKind.STALL_WARNING, team))
