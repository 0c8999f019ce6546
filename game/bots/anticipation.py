"""A bot learns what each opponent repeats: when they let go from close up, and which throw they keep making."""

from typing import Final, NamedTuple

from game.bots.perception import Sighting, teammates
from game.physics.balls.state import NOBODY
from game.sim.catches import LOW
from game.sim.characters.player import FASTEST_THROW, FULL_CHARGE, SLOWEST_THROW, Player
from game.sim.match.match import Match
from game.vector import length

CLOSE: Final = 6.5  # metres, within which a fast ball leaves no time to react
READ: Final = 0.5  # the familiarity above which a throw is no surprise
_THROWS_KEPT: Final = 12
_THROWS_TO_READ: Final = 4  # the fewest that a share is taken of, so that the first few count for less
_VARIED: Final = 0.5  # This and the next are shares of the kept throws that are alike.
_MONOTONOUS: Final = 0.7
_FAST: Final = 0.6  # of a full wind-up
_DISTANCE_MARGIN: Final = 0.2  # metres
_CHARGE_MARGIN: Final = 4  # ticks
_SHIELD_MARGIN: Final = 16  # ticks of the bot's own shield that a throw can outlast


class _Habit(NamedTuple):
    distance: float  # the furthest of an opponent's recent close throws, in metres
    charge: int  # the wind-up of the last, in ticks


class _Throw(NamedTuple):
    style: int
    is_fast: bool
    is_low: bool


class _Pattern(NamedTuple):
    familiarity: float
    is_low: bool  # whether the usual throw is


class Anticipation:
    """It lasts for the whole match."""

    def __init__(self) -> None:
        self._habits: dict[int, _Habit] = {}  # by seat
        self._throws: dict[int, list[_Throw]] = {}  # each opponent's latest
        self._patterns: dict[int, _Pattern] = {}  # in those

    def familiarity(self, seat: int) -> float:
        """How well the bot can read an opponent's throws, from 0 to 1."""
        return self._patterns[seat].familiarity if seat in self._patterns else 0.0

    def expects_low_ball(self, seat: int) -> bool:
        return self.familiarity(seat) > READ and self._patterns[seat].is_low

    def watch(self, match: Match, me: Player) -> None:
        """Note each throw that has just been made near the bot, and how near the thrower came to anyone for it."""
        for ball, live in match.live.items():
            if live.throw_tick == match.tick and live.team != me.team and live.receiver == NOBODY:
                thrower = match.players[live.thrower].chest
                power = (length(match.balls[ball].velocity) - SLOWEST_THROW) / (FASTEST_THROW - SLOWEST_THROW)
                if not match.balls[ball].fragment:
                    throw = _Throw(live.style, power > _FAST, _arrives_low(match, ball, me))
                    self._throws[live.thrower] = [*self._throws.get(live.thrower, []), throw][-_THROWS_KEPT:]
                    self._patterns[live.thrower] = _pattern_of(self._throws[live.thrower])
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


def _pattern_of(throws: list[_Throw]) -> _Pattern:
    """A change of style is always a surprise. Pace and height are hard to judge, so one odd reading changes little."""
    usual = max(throws, key=throws.count)
    share = throws.count(usual) / max(len(throws), _THROWS_TO_READ) if throws[-1].style == usual.style else 0.0
    return _Pattern(min(max((share - _VARIED) / (_MONOTONOUS - _VARIED), 0.0), 1.0), usual.is_low)


def _arrives_low(match: Match, ball: int, me: Player) -> bool:
    position, velocity, feet = match.balls[ball].position, match.balls[ball].velocity, me.controller.feet
    closing = length((velocity - me.controller.velocity).horizontal())
    seconds = length((feet - position).horizontal()) / (closing + 1e-9)
    return position.y + velocity.y * seconds - match.arena.physics.gravity * seconds * seconds / 2 - feet.y < LOW
