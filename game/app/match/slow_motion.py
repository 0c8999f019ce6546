"""Shows a round's last out in slow motion. The match goes on at its own pace, and the picture then catches up."""

from collections.abc import Sequence

from game.render.tick_interpolation import RenderTime
from game.replay.recording import OUTS
from game.sim.events import Event, EventKind
from game.sim.world import World

_SLOW_TICKS, _SLOW_SPEED, _FAST_SPEED = 54, 0.3, 1.7  # It is over within the two seconds before a match's finale.
_MOST_LAG = _SLOW_TICKS * (1 - _SLOW_SPEED)
_LENGTH = _SLOW_TICKS + _MOST_LAG / (_FAST_SPEED - 1)  # ticks
_ENDINGS = EventKind.ROUND_WON, EventKind.MATCH_WON


class SlowMotion:
    def __init__(self) -> None:
        self._worlds: list[World] = []  # one for each tick since the out

    def on_tick(self, before: World, events: Sequence[Event]) -> None:
        """`before` must not change afterwards."""
        if len(self._worlds) > _LENGTH + 1:
            self._worlds = []
        elif self._worlds or (
            any(each.kind in _ENDINGS for each in events) and any(each.kind in OUTS for each in events)
        ):
            self._worlds.append(before)

    def slowed(self, time: RenderTime) -> RenderTime:
        """The time to show in place of the present one."""
        age = len(self._worlds) - 1 + time.blend
        lag = min(age * (1 - _SLOW_SPEED), _MOST_LAG - (age - _SLOW_TICKS) * (_FAST_SPEED - 1))
        if not self._worlds or lag <= 0:
            return time
        index, blend = divmod(age - lag, 1)
        before, after = [*self._worlds, time.after][int(index) : int(index) + 2]
        return RenderTime(before, after, blend)
