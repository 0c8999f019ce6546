"""Tells a real attack from a throw that only passes time, and runs the clocks that depend on that."""

from typing import Final

from game.physics.balls.state import NOBODY
from game.physics.collision.line_of_sight import in_sight
from game.physics.units import TICK_RATE
from game.sim.events import Event, EventKind
from game.sim.match.match import Match
from game.vector import dot, length

STALL_WARNING: Final = 4 * TICK_RATE  # ticks left to attack, from which the HUD counts down
EXPOSED_AFTER: Final = 12 * TICK_RATE  # ticks without an attack, after which a player is shown through walls
_NEAR: Final = 3.0  # metres from an opponent's chest
_COS_TOWARD: Final = 0.6  # With `_NEAR`, it lets a ball miss by 2.4 m.
_ANSWERS: Final = (EventKind.HIT, EventKind.CATCH, EventKind.PERFECT_CATCH, EventKind.BLOCK)


def threatens(match: Match, ball: int) -> bool:
    """Whether a live ball is close to an opponent, and flying at them with nothing in the way."""
    live, position, velocity = match.live[ball], match.balls[ball].position, match.balls[ball].velocity
    if live.receiver != NOBODY:
        return False
    for player in match.players:
        if player.team != live.team and player.is_in:
            offset = player.chest - position
            distance = length(offset)
            is_toward = distance < _NEAR and dot(offset, velocity) > _COS_TOWARD * distance * length(velocity)
            if is_toward and in_sight(match.scene, position, player.chest):
                return True
    return False


def has_reached_someone(event: Event) -> bool:
    """If so, the event's `other` has attacked, even if the ball was never seen to threaten."""
    return event.kind in _ANSWERS


def warn_of_stall(match: Match, team: int, ticks_left: int) -> None:
    if 0 < ticks_left <= STALL_WARNING and ticks_left % TICK_RATE == 0:
        match.events.append(Event(EventKind.STALL_WARNING, team))
