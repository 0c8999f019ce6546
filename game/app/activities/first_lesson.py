"""The first Play: the tutorial on the court, and then the first match."""

from collections.abc import Callable

from msgspec.structs import replace

from game.app.activities.playground import PlaygroundActivity
from game.app.arena_cache import prepared_arena
from game.content.level import Ball, Dummy, Player
from game.physics.units import TICK_RATE
from game.translation import N_, _
from game.ui.activity import AppContext
from game.ui.controls import Input
from game.ui.tutorial import Lesson

_DUMMIES = Dummy((0, 0, -3.5)), Dummy((-3, 0, -5.5)), Dummy((3, 0, -5.5))  # so that one is on its feet to throw back
_PLAYER, _BALL = Player((0, 0, 7.5)), Ball((0.8, 0.2, 3.5))
_FAREWELL = 2.5  # seconds of the last prompt
# Each key has its name.
_SKIP_KEYS = {"mouse": ("Enter", N_("Enter")), "pad": ("Pad8", N_("View")), "touch": ("Touch:skip", "")}


class FirstLesson(PlaygroundActivity):
    patience, first_lesson = 18.0, Lesson.FETCH
    waits_for_player, has_debug_keys = True, False

    def __init__(self, context: AppContext, on_done: Callable[[], None]) -> None:
        arena, renderer = prepared_arena("court")
        super().__init__(
            replace(arena.level, ball=(_BALL,), player=(_PLAYER,), dummy=_DUMMIES), context, True, renderer
        )
        self._on_done, self._farewell_ticks = on_done, round(_FAREWELL * TICK_RATE)

    def advance(self, inputs: Input) -> None:
        super().advance(replace(inputs, paused=inputs.paused or inputs.waiting))
        if self._farewell_ticks <= 0 or any(key in inputs.pressed for key, _name in _SKIP_KEYS.values()):
            self.finish()

    def tick(self) -> None:
        super().tick()
        self._farewell_ticks -= bool(self._tutorial and self._tutorial.lesson >= Lesson.TRICKS)

    def finish(self) -> None:
        self._context.store.progress.change(lambda progress: replace(progress, taught=True))
        self._on_done()

    def _footnote(self) -> str:
        key = _SKIP_KEYS.get(self._controls.device, ("", ""))[1]
        return key and _("{key} skips to the match").format(key=_(key))

    def _debug_keys(self, pressed: list[str]) -> int:
        return 0
