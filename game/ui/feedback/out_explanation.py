"""Tells a player who hit them, with what, and why the catch failed."""

from collections.abc import Sequence

from game.content.ball_kinds import kind_name
from game.physics.balls.state import NOBODY
from game.physics.units import TICK, TICK_RATE
from game.sim.command import Style
from game.sim.events import Cause, Event, EventKind, Miss

_LATE_TICKS = 24  # after a hit, within which a press counts as a late catch
_SHOWN_TICKS = 4 * TICK_RATE
_STYLES = {Style.CURVE_LEFT: "curve", Style.CURVE_RIGHT: "curve", Style.LOB: "lob"}
_MISSES = {
    Miss.NO_PRESS: "no catch",
    Miss.NOT_FACING: "not facing",
    Miss.WINDING_UP: "you were winding up",
    Miss.BLAST: "too close to the blast",
}


def is_plain(cause: Cause) -> bool:
    """Whether there is nothing to say about a throw."""
    return not (cause.style in _STYLES or cause.ball_kind or cause.low)


def describe_throw(cause: Cause) -> str:
    """Such as "throw", "low curve" or "bomb"."""
    words = [_STYLES.get(cause.style, ""), kind_name(cause.ball_kind) if cause.ball_kind else ""]
    throw = " ".join(filter(None, words)) or "throw"
    return f"low {throw}" if cause.low else throw


class OutExplanation:
    def __init__(self) -> None:
        self._subject = self._reason = ""
        self._tick = -_SHOWN_TICKS
        self._could_be_late = False

    def on_event(self, event: Event, seat: int, names: Sequence[str], tick: int) -> None:
        if event.who != seat:
            return
        cause = event.cause
        if event.kind == EventKind.HIT:
            self._subject = f"{names[event.other]}, {describe_throw(cause)}: "
            self._reason = _MISSES.get(cause.miss) or f"{cause.ticks_early * TICK:.2f} s early"
        elif event.kind == EventKind.CAUGHT_OUT:
            self._subject, self._reason = "", f"{names[event.other]} caught your {describe_throw(cause)}"
        elif event.kind == EventKind.OUT and event.other == NOBODY:
            self._subject, self._reason = "", "You fell off"
        else:
            return
        self._tick = tick
        self._could_be_late = event.kind == EventKind.HIT and cause.miss in (Miss.NO_PRESS, Miss.WINDING_UP)

    def on_catch_pressed(self, tick: int) -> None:
        """`tick` is the one that the press will end on."""
        if self._could_be_late and tick <= self._tick + _LATE_TICKS:
            self._reason, self._could_be_late = f"{max(tick - self._tick, 1) * TICK:.2f} s late", False

    def text(self, tick: int) -> str:
        return self._subject + self._reason if tick < self._tick + _SHOWN_TICKS else ""
