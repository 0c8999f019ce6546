"""Picks a match's best play."""

from collections import Counter
from typing import NamedTuple

from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.replay.recording import OUTS, Recording
from game.sim.command import Style
from game.sim.events import Event, EventKind
from game.sim.match.match import Phase
from game.vector import Vec3, length

CATCHES = EventKind.CATCH, EventKind.PERFECT_CATCH


class Play(NamedTuple):
    """An out, or a catch."""

    frame: int
    event: Event

    @property
    def thrower(self) -> int:
        return self.event.who if self.event.kind == EventKind.CAUGHT_OUT else self.event.other

    @property
    def target(self) -> int:
        return self.event.other if self.event.kind == EventKind.CAUGHT_OUT else self.event.who


def best_play(recording: Recording) -> Play | None:
    """Distance, a special throw, a catch and a second out at the same moment all count. A tie goes to the later."""
    plays = [Play(*each) for each in recording.all_events(*OUTS, EventKind.PERFECT_CATCH) if each[1].other != NOBODY]
    plays = [play for play in plays if play.event.kind in OUTS or _was_in_play(recording, play.frame)]
    outs = Counter((play.frame // TICK_RATE, play.event.other) for play in plays if play.event.kind in OUTS)

    def merit(play: Play) -> tuple[float, int]:
        event, cause = play.event, play.event.cause
        bonuses = (4, cause.style != Style.STRAIGHT), (3, cause.ball_kind > 0), (6, event.kind == EventKind.CAUGHT_OUT)
        flair = sum(points for points, is_earned in bonuses if is_earned)
        return _distance_of(recording, play) + flair + 8 * outs[play.frame // TICK_RATE, event.other], play.frame

    return max(plays, key=merit, default=None)


def _was_in_play(recording: Recording, frame: int) -> bool:
    return recording.values("match.phase", max(frame - 1, 0)) == [Phase.PLAY]


def _distance_of(recording: Recording, play: Play) -> float:
    axes = [recording.values(f"player.{axis}", play.frame) for axis in "xyz"]
    start, end = (Vec3(*(axis[seat] for axis in axes)) for seat in (play.thrower, play.target))
    return length(end - start) / 100
