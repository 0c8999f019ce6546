"""Counts what one player does in a match, for the awards, the ladder's challenges and the personal records."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from game.content.ball_kinds import kind_name
from game.sim.command import Style
from game.sim.events import Event, EventKind
from game.sim.match.match import Stats
from game.translation import _
from game.vector import Vec3, length

_BY_EVENT = {
    EventKind.HIT: ("hit",),
    EventKind.CATCH: ("catch", "save"),
    EventKind.PERFECT_CATCH: ("catch", "perfect catch", "save"),
    EventKind.BLOCK: ("block", "save"),
    EventKind.PASS: ("pass",),
    EventKind.DODGE: ("dodge",),
}
_LONG = 8.0  # metres
_BY_STYLE = {Style.LOB: "lob hit", Style.CURVE_LEFT: "curve hit", Style.CURVE_RIGHT: "curve hit"}


class Challenge(NamedTuple):
    text: str
    play: str  # a key of `PlayCounts.counts`
    times: int = 1


def doer_of(event: Event) -> int | None:
    """The seat that an event is counted for, if it is counted."""
    if event.kind not in _BY_EVENT:
        return None
    return event.other if event.kind == EventKind.HIT else event.who


@dataclass
class PlayCounts:
    counts: Counter[str] = field(default_factory=Counter)
    longest_hit: float = 0.0  # metres

    def add(self, event: Event, position: Vec3) -> None:
        """Count an event of which this player, who is at `position`, is the doer."""
        self.counts.update(_BY_EVENT[event.kind])
        if event.kind == EventKind.HIT:
            self.counts[f"{kind_name(event.cause.ball_kind)} hit"] += 1
            if style := _BY_STYLE.get(event.cause.style):
                self.counts[style] += 1
            if event.cause.low:
                self.counts["low hit"] += 1
            if style or event.cause.low:
                self.counts["trick hit"] += 1
            if (distance := length(event.position - position)) >= _LONG:
                self.counts["long hit"] += 1
            self.longest_hit = max(self.longest_hit, distance)

    def has_met(self, challenge: Challenge) -> bool:
        return self.counts[challenge.play] >= challenge.times

    def tally_for(self, challenge: Challenge) -> str:
        done = min(self.counts[challenge.play], challenge.times)
        return _("{goal}: {done} of {all}").format(goal=_(challenge.text), done=done, all=challenge.times)

    def agreeing_with(self, stats: Stats) -> "PlayCounts":
        """A copy with the referee's own figures. Online, this page may not have seen all that the referee did."""
        official = {"hit": stats.hits, "catch": stats.catches, "block": stats.blocks, "pass": stats.passes}
        official["perfect catch"] = min(self.counts["perfect catch"], stats.catches)
        return PlayCounts(Counter({**self.counts, **official}), self.longest_hit if stats.hits else 0.0)
