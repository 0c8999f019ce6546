"""Tells a player who hit them, with what, and why the catch failed."""

from collections.abc import Sequence

from game.content.ball_kinds import kind_name
from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.characters.player import CATCH_WINDOW, LOW_CATCH_WINDOW
from game.sim.command import Style
from game.sim.events import Cause, Event, EventKind, Miss
from game.translation import N_, _

_LATE_TICKS = 24  # after a hit, within which a press counts as a late catch
_SHOWN_TICKS = 4 * TICK_RATE
_STYLES = {
    Style.CURVE_LEFT: N_("curve"),
    Style.CURVE_RIGHT: N_("curve"),
    Style.LOB: N_("lob"),
    Style.SMASH: N_("smash"),
}
_HITS = {
    Miss.NO_PRESS: N_("{name}, {throw}: no catch"),
    Miss.EARLY: N_("{name}, {throw}"),
    Miss.NOT_FACING: N_("{name}, {throw}: not facing"),
    Miss.WINDING_UP: N_("{name}, {throw}: you were winding up"),
    Miss.BLAST: N_("{name}, {throw}: too close to the blast"),
}


def is_plain(cause: Cause) -> bool:
    """Whether there is nothing to say about a throw."""
    return not (cause.style in _STYLES or cause.ball_kind or cause.low)


def describe_throw(cause: Cause) -> str:
    """Such as "throw", "low curve" or "bomb"."""
    style, ball = _(_STYLES.get(cause.style, "")), _(kind_name(cause.ball_kind)) if cause.ball_kind else ""
    throw = _("{style} {ball}").format(style=style, ball=ball) if style and ball else style or ball or _("throw")
    return _("low {throw}").format(throw=throw) if cause.low else throw


class OutExplanation:
    def __init__(self) -> None:
        self._sentence = self._name = self._throw = ""
        self._tick, self._window = -_SHOWN_TICKS, CATCH_WINDOW
        self._press: int | None = None  # ticks from the hit to the press that was meant to catch it
        self._could_be_late = False

    def on_event(self, event: Event, seat: int, names: Sequence[str], tick: int) -> None:
        if event.who != seat:
            return
        cause = event.cause
        if event.kind == EventKind.HIT:
            self._sentence = _(_HITS[cause.miss])
        elif event.kind == EventKind.CAUGHT_OUT:
            self._sentence = _("{name} caught your {throw}")
        elif event.kind == EventKind.OUT and event.other == NOBODY:
            self._sentence = _("You fell off")
        else:
            return
        self._name, self._throw = "" if event.other == NOBODY else names[event.other], describe_throw(cause)
        self._tick, self._window = tick, LOW_CATCH_WINDOW if cause.low else CATCH_WINDOW
        was_early = event.kind == EventKind.HIT and cause.miss == Miss.EARLY
        self._press = -self._window - cause.ticks_early if was_early else None
        self._could_be_late = event.kind == EventKind.HIT and cause.miss in (Miss.NO_PRESS, Miss.WINDING_UP)

    def on_catch_pressed(self, tick: int) -> None:
        """`tick` is the one that the press will end on."""
        if self._could_be_late and tick <= self._tick + _LATE_TICKS:
            self._sentence, self._press = _("{name}, {throw}"), max(tick - self._tick, 1)
            self._could_be_late = False

    def text(self, tick: int) -> str:
        if tick >= self._tick + _SHOWN_TICKS:
            return ""
        return self._sentence.format(name=self._name, throw=self._throw)

    def timing(self, tick: int) -> tuple[int, int] | None:
        """For the timing bar: the press and the catch's window, in ticks."""
        return None if self._press is None or tick >= self._tick + _SHOWN_TICKS else (self._press, self._window)
