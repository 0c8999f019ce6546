"""A hard bot keeps score of its own habits, and drops one that keeps losing. It need not know why."""

from typing import Final

from game.bots.skill import Skill
from game.sim.characters.player import Player
from game.sim.events import Event, EventKind
from game.sim.match.match import Match
from game.vector import length

# Footwork, while an opponent winds up.
KEEP_GOING: Final = 0
WEAVE: Final = 1
BACK_OFF: Final = 2
# When to wind up.
AT_ONCE: Final = 0
AFTER_THEIRS: Final = 1  # not while the target has a throw ready
BRIEFLY: Final = 2  # at once, but only half way
# Which ball to fetch.
NEAREST: Final = 0
THEIRS: Final = 1  # the one that an opponent wants, if the bot can get there first
SAFEST: Final = 2  # one that is far from the opponents

NO_KIND: Final = -1
_RANGES: Final = [0.0, 3.0, -2.0, 6.0]  # metres added to the distances that the bot's skill likes
_PATIENCE: Final = 2.0  # losses by which a way must be worse than another, before it is dropped
_CLOSE: Final = 6.0  # metres
_SEVERAL_MISSES: Final = 3
_MANY_MISSES: Final = 12


class Habit:
    """Several ways to do one thing, each with its wins less its losses."""

    def __init__(self, ways: int) -> None:
        self.way, self._scores = 0, [0.0] * ways

    def win(self) -> None:
        self._scores[self.way] = min(self._scores[self.way] + 0.7, 1.0)

    def lose(self, suggested: int) -> None:
        """Of ways that have done equally well, the `suggested` one is tried first."""
        scores = self._scores
        scores[self.way] -= 1
        best = suggested if scores[suggested] == max(scores) else scores.index(max(scores))
        if scores[best] - scores[self.way] >= _PATIENCE:
            self.way = best


class Adaptation:
    """It lasts for the whole match."""

    def __init__(self, seat: int) -> None:
        self._seat, self._range, self.footwork, self.wind_up = seat, Habit(len(_RANGES)), Habit(3), Habit(3)
        self._hits_by_kind: dict[int, int] = {}
        self.fetching = Habit(3)
        self.denied_kind = NO_KIND  # of ball, which it takes before any other
        self._was_armed = False
        self._throws_since_hit = 0

    @property
    def extra_range(self) -> float:
        return _RANGES[self._range.way]

    @property
    def seems_read(self) -> bool:
        return self._throws_since_hit >= _SEVERAL_MISSES

    @property
    def keeps_missing(self) -> bool:
        return self._throws_since_hit >= _MANY_MISSES

    def watch(self, match: Match, skill: Skill) -> None:
        """Call this on every tick, even while the bot is out."""
        me = match.players[self._seat]
        if not skill.learns:
            return
        for event in match.events:
            if event.kind == EventKind.HIT and event.who == self._seat:
                self._on_hit(event, me, match.players[event.other])
            elif event.kind == EventKind.HIT and event.other == self._seat:
                self._throws_since_hit = 0
                for habit in [self._range, self.footwork, self.wind_up, self.fetching]:
                    habit.win()
            elif event.kind == EventKind.THROW and event.who == self._seat:
                self._throws_since_hit += 1
            elif event.kind in (EventKind.CATCH, EventKind.PERFECT_CATCH) and event.other == self._seat:
                self.wind_up.lose(BRIEFLY)
        self._was_armed = me.armed

    def _on_hit(self, hit: Event, me: Player, thrower: Player) -> None:
        is_close = length(thrower.chest - me.chest) < _CLOSE
        self._range.lose(3 if is_close else 1)
        self.footwork.lose(BACK_OFF if is_close else WEAVE)
        if self._was_armed:
            self.wind_up.lose(BRIEFLY if is_close else AFTER_THEIRS)
        else:
            self.fetching.lose(SAFEST if is_close else THEIRS)
        if kind := hit.cause.ball_kind:
            self._hits_by_kind[kind] = self._hits_by_kind.get(kind, 0) + 1
            if self._hits_by_kind[kind] >= max(self._hits_by_kind.values()):
                self.denied_kind = kind
