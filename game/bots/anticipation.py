"""A bot learns what each opponent repeats: when they let go from close up, and which throw they keep making."""

from typing import Final, NamedTuple

from game.bots.perception import Sighting, teammates
from game.physics.balls.state import NOBODY
from game.sim.catches import LOW
from game.sim.characters.player import FASTEST_THROW, FULL_CHARGE, SLOWEST_THROW, Player
from game.sim.match.match import Match
from game.vector import length

CLOSE: Final = 6.5  # metres, within which a fast ball leaves no time to react
_THROWS_KEPT: Final = 5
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
        self._throws: dict[int, list[int]] = {}  # each opponent's latest, as `_signature` has them

    def familiarity(self, seat: int) -> float:
        """How like their earlier ones an opponent's latest throw is, from 0 to 1."""
        throws = self._throws.get(seat, [])
        repeats = throws.count(throws[-1]) - 1 if throws else 0
        return max(2 * repeats / max(len(throws) - 1, 2) - 0.8, 0.0) / 1.2

    def expects_low_ball(self, seat: int) -> bool:
        return self.familiarity(seat) > 0.5 and self._throws[seat][-1] % 2 == 1

    def watch(self, match: Match, me: Player) -> None:
        """Note each throw that has just been made near the bot, and how near the thrower came to anyone for it."""
        for ball, live in match.live.items():
            if live.throw_tick == match.tick and live.team != me.team and live.receiver == NOBODY:
                thrower = match.players[live.thrower].chest
                power = (length(match.balls[ball].velocity) - SLOWEST_THROW) / (FASTEST_THROW - SLOWEST_THROW)
                if not match.balls[ball].fragment:
                    earlier = self._throws.get(live.thrower, [])[-_THROWS_KEPT:]
                    self._throws[live.thrower] = [*earlier, _signature(match, ball, power, me)]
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


def _signature(match: Match, ball: int, power: float, me: Player) -> int:
    """A number that is the same for throws that look alike: in style, in pace, and in whether they arrive low."""
    position, velocity, feet = match.balls[ball].position, match.balls[ball].velocity, me.controller.feet
    seconds = length((feet - position).horizontal()) / (length(velocity.horizontal()) + 1e-9)
    height = position.y + velocity.y * seconds - match.arena.physics.gravity * seconds * seconds / 2 - feet.y
    return 4 * match.live[ball].style + (2 if power > 0.6 else 0) + (1 if height < LOW else 0)
