"""Notices a throw that only just misses, which makes a crowd gasp."""

from typing import Final

from game.physics.balls.state import NOBODY
from game.physics.units import TICK
from game.sim.world import World
from game.vector import dot, length

_NEAR: Final = 0.95  # metres from a player's chest
_FAST: Final = 10.0  # metres per second


def has_near_miss(world: World) -> bool:
    """Whether a live ball has gone past an opponent in the last tick."""
    for index, live in world.live.items():
        ball = world.balls[index]
        speed = length(ball.velocity)
        for player in world.players if live.receiver == NOBODY and speed > _FAST else []:
            offset = ball.position - player.chest
            has_just_passed = 0 <= dot(offset, ball.velocity) / speed < speed * TICK
            if has_just_passed and length(offset) < _NEAR and player.team != live.team and player.is_in:
                return True
    return False
