"""The tutorial of the first Play and of the playground, which teaches one move after another."""

from enum import IntEnum
from math import inf
from typing import get_args

from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.events import EventKind
from game.sim.playground import Playground
from game.store.settings import KeyAction
from game.translation import N_, _
from game.ui.controls import Controls
from game.vector import length

_PRAISE_TICKS, _FINAL_TICKS = 3 * TICK_RATE, 12 * TICK_RATE  # how long praise and the final prompt are shown


class Lesson(IntEnum):
    FETCH = 0
    THROW = 1
    CATCH = 2
    DODGE = 3
    TRICKS = 4
    DONE = 5


_PROMPTS = {
    Lesson.FETCH: N_("Fetch a ball: walk over it with {forward}, {left}, {back} and {right}"),
    Lesson.THROW: N_("Hit a dummy: hold {throw}, aim, and let go"),
    Lesson.CATCH: N_("Catch its throw: face it, and press {catch} as the ball arrives"),
    Lesson.DODGE: N_("Dodge one: step aside and press {dodge}"),
    Lesson.TRICKS: N_("Ready for a match! Try {curve_left} and {curve_right}, and {lob} to lob"),
}
_OWN_PROMPTS = {
    ("touch", Lesson.FETCH): N_("Fetch a ball: drag with one thumb to walk, and with the other to look"),
    ("touch", Lesson.THROW): N_("Hit a dummy: hold the orange button, drag to aim, and let go"),
    ("touch", Lesson.CATCH): N_("Catch its throw: face it, and tap the blue button as the ball arrives"),
    ("touch", Lesson.DODGE): N_("Dodge one: step aside and tap the button with the wind on it"),
    ("touch", Lesson.TRICKS): N_("Ready for a match! Flick off the orange button to curve or lob"),
    ("pad", Lesson.FETCH): N_("Fetch a ball: walk over it with the left stick, and look with the right"),
    ("toggle", Lesson.THROW): N_("Hit a dummy: press {throw} to wind up, aim, and press it again"),
}
_MOVES = {Lesson.THROW: EventKind.THROW, Lesson.CATCH: EventKind.GUARD, Lesson.DODGE: EventKind.DODGE}  # that try each


class Tutorial:
    def __init__(self, world: Playground, seat: int, patience: float = inf, first: Lesson = Lesson.THROW) -> None:
        """A lesson that is not passed gives way to the next, `patience` seconds after the player first tries it."""
        self._world, self._seat, self._patience = world, seat, patience * TICK_RATE
        self._passed = False  # the last lesson
        self._first, self.lesson = first, first if world.dummies else Lesson.DONE
        world.players[seat].endless = self.lesson != Lesson.FETCH
        self._since, self._dodging = 0, False
        self._first_try = inf  # the tick of the player's first go at this lesson

    def on_tick(self) -> bool:
        """Advance the tutorial, and return whether a lesson was just completed."""
        world, before = self._world, self.lesson
        own = {event.kind for event in world.events if event.who == self._seat}
        incoming = any(live.thrower >= len(world.players) for live in world.live.values())
        dodged = self._dodging and not incoming
        self._dodging = (self._dodging or EventKind.DODGE in own) and incoming and EventKind.HIT not in own
        player = world.players[self._seat]
        passed = {
            Lesson.FETCH: player.armed,
            Lesson.THROW: any(event.kind == EventKind.HIT and event.other == self._seat for event in world.events),
            Lesson.CATCH: bool(own & {EventKind.CATCH, EventKind.PERFECT_CATCH}),
            Lesson.DODGE: dodged,
            Lesson.TRICKS: world.tick > self._since + _FINAL_TICKS,
        }.get(self.lesson, False)
        if _MOVES.get(self.lesson) in own or (self.lesson == Lesson.FETCH and length(player.controller.walk_velocity)):
            self._first_try = min(self._first_try, world.tick)
        if passed or world.tick > self._first_try + self._patience:
            self.lesson, self._since, self._passed, self._first_try = Lesson(self.lesson + 1), world.tick, passed, inf
        player.endless = self.lesson != Lesson.FETCH
        world.sparring = self._seat if self.lesson in (Lesson.CATCH, Lesson.DODGE) else NOBODY
        return before < self.lesson < Lesson.DONE and self._passed

    def prompt(self, controls: Controls) -> str:
        if self.lesson == Lesson.DONE:
            return ""
        keys = {action: controls.label(action) for action in get_args(KeyAction)}
        keys |= {action: controls.label(action, only_one=True) for action in ("forward", "left", "back", "right")}
        device = "toggle" if controls.toggles and self.lesson == Lesson.THROW else controls.device
        sentence = _(_OWN_PROMPTS.get((device, self.lesson)) or _PROMPTS[self.lesson]).format_map(keys)
        if self.lesson == Lesson.TRICKS:
            return sentence
        if self.lesson > Lesson.THROW and not self._world.can_spar(self._seat):
            sentence = _("Stand a few steps from a dummy, so that it can throw at you")
        step = f"{self.lesson - self._first + 1}/{Lesson.TRICKS - self._first}  {sentence}"
        is_praised = self._passed and self._since > self._world.tick - _PRAISE_TICKS
        return _("Well done!  {step}").format(step=step) if is_praised else step
