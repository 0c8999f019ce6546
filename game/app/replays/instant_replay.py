"""Shows the three seconds round a play from the thrower's side, and slows as the ball arrives."""

import pygame

from game.app.replays.replay_view import ReplayView
from game.physics.units import TICK_RATE
from game.render.canvas import MIN_SIDE, Canvas
from game.replay.highlights import Play
from game.translation import _
from game.ui.cameras.duel import DuelCamera
from game.ui.hud.layout import DOWN, Layout
from game.ui.hud.text import GOLD, NAVY, SMALL, blit_image, draw_label

_BEFORE, _AFTER = 2 * TICK_RATE, TICK_RATE
_SLOW_FROM, _SLOW_UNTIL, _SLOW = -10, 8, 0.25  # ticks from the play, and the speed between them
_INSET_WIDTH = 190  # HUD units
_INSET_RATE = 30  # frames a second, as it is drawn on top of a whole frame


class InstantReplay:
    def __init__(self, view: ReplayView, play: Play, caption: str) -> None:
        self._view, self._play, self._caption = view, play, caption
        self._camera, self._seconds = DuelCamera(play.thrower, play.target), 0.0
        self._inset: Canvas | None = None
        view.seek(play.frame - _BEFORE, with_falls=False)

    @property
    def is_over(self) -> bool:
        return self._view.frame >= self._play.frame + _AFTER or self._view.at_end

    def advance(self, seconds: float, audible: bool) -> None:
        is_slow = _SLOW_FROM <= self._view.frame - self._play.frame < _SLOW_UNTIL
        self._seconds += seconds
        self._view.presenter.sounds.is_muted = not audible
        self._view.play(seconds, _SLOW if is_slow else 1.0)

    def draw(self, canvas: Canvas, layout: Layout, skip_hint: str) -> None:
        self._draw_scene(canvas)
        surface, bar = canvas.surface, round(0.07 * canvas.height)
        for top in (0, canvas.height - bar):
            surface.fill(NAVY, (0, top, canvas.width, bar))
        layout.add_top(layout.label_image(self._caption, 17, GOLD))
        layout.footnote(skip_hint, SMALL)

    def draw_inset(self, canvas: Canvas, layout: Layout) -> None:
        """It is a part of the picture, and no finer than the rest."""
        unit, scale = layout.unit, canvas.width / layout.surface.width
        width = max(round(scale * min(_INSET_WIDTH * unit, 0.4 * layout.surface.width)), 2 * MIN_SIDE)
        if not self._inset or self._inset.width != width:
            self._inset, self._seconds = Canvas(width, width * 9 // 16), 1.0
        if self._seconds > 0.9 / _INSET_RATE:
            self._draw_scene(self._inset)
        if not (
            area := layout.reserve(pygame.Rect(8 * unit, 8 * unit, width / scale, self._inset.height / scale), DOWN)
        ):
            return
        shown = blit_image(canvas.surface, self._inset.surface, topleft=(area.x * scale, area.y * scale))
        pygame.draw.rect(
            canvas.surface, NAVY, shown.inflate(4 * unit * scale, 4 * unit * scale), round(2 * unit * scale) + 1
        )
        draw_label(layout.surface, _("Replay"), SMALL * unit, GOLD, topleft=area.topleft)

    def _draw_scene(self, canvas: Canvas) -> None:
        time, seconds, self._seconds = self._view.time, self._seconds, 0.0
        eye, yaw, pitch, field_of_view = self._camera.view(time, seconds)
        self._view.presenter.draw_from(canvas, time, eye, yaw, pitch, field_of_view=field_of_view)
