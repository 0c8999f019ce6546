"""A throw from close up arrives before anyone can react, so a bot learns when each opponent lets go."""

from typing import Final, NamedTuple

from game.bots.perception import Sighting, teammates
from game.physics.balls.state import NOBODY
from game.sim.characters.player import FASTEST_THROW, FULL_CHARGE, SLOWEST_THROW, Player
from game.sim.match.match import Match
from game.vector import length

CLOSE: Final = 6.5  # metres, within which a fast ball leaves no time to react
_DISTANCE_MARGIN: Final = 0.2  # metres
_CHARGE_MARGIN: Final = 4  # ticks
_SHIELD_MARGIN: Final = 16  # ticks of the bot's own shield that a throw can outlast


class _Habit(NamedTuple):
    distance: float  # the furthest of an opponent's recent close throws, in metres
    charge: int  # the wind-up of the last, in ticks


class Anticipation:
    """It lasts for the whole match."""

    def __init__(self) -> None:
        self._habits: dict[int, _Habit] = {}  # by seat

    def watch(self, match: Match, me: Player) -> None:
        """Note each throw that has just been made near the bot, and how near the thrower came to anyone for it."""
        for ball, live in match.live.items():
            if live.throw_tick == match.tick and live.team != me.team and live.receiver == NOBODY:
                thrower = match.players[live.thrower].chest
                power = (length(match.balls[ball].velocity) - SLOWEST_THROW) / (FASTEST_THROW - SLOWEST_THROW)
                if length(thrower - me.chest) < CLOSE:
                    distance = min([length(thrower - target.chest) for target in [me, *teammates(match, me)]])
                    last = self._habits.get(live.thrower)
                    furthest = max(distance, last.distance - 0.1) if last else distance
                    self._habits[live.thrower] = _Habit(furthest, round(min(power, 1.0) * FULL_CHARGE))

    def expects_throw(self, seat: int, seen: Sighting, me: Player, tick: int) -> bool:
        """Whether an opponent is as near and as wound up as when they threw before."""
        if (habit := self._habits.get(seat)) is None or not seen.armed or me.shield > _SHIELD_MARGIN:
            return False
        charge = seen.charge + tick - seen.tick if seen.charge else 0
        is_near = length(seen.extrapolate(tick) - me.controller.feet) < habit.distance + _DISTANCE_MARGIN
        return is_near and charge >= habit.charge - _CHARGE_MARGIN
