"""Draws each frame that differs from the last, at the right size, with the HUD on a layer of its own if need be."""

from collections.abc import Callable

from game.render.canvas import MIN_SIDE, Canvas
from game.store.settings import Settings
from game.ui.controls import Input
from game.ui.dynamic_resolution import DynamicResolution
from game.ui.hud import ink, text
from game.ui.hud.fit import fit
from game.ui.hud.layer import HudLayer, layer_size


class ScreenPainter:
    def __init__(self, scale: float | None) -> None:
        self.resolution, self.canvas = DynamicResolution(scale), Canvas(MIN_SIDE, MIN_SIDE)
        self.may_use_layer = False  # A platform that can show one sets this.
        self.layer: HudLayer | None = None
        self.has_painted = False  # in the latest frame
        self._still: object = None  # all that the picture depended on, if it was a still one

    def paint(
        self, draw: Callable[[Canvas], None], inputs: Input, settings: Settings, still: object, is_timed: bool
    ) -> None:
        """If `still` is not None and is as it was, so is the picture. If `is_timed`, its cost adapts the scale."""
        size = self.resolution.size(inputs, settings.render_scale, is_timed and self.has_painted and still is None)
        if still is not None and not (self.resolution.fixed or settings.render_scale):
            size = max(size, self.resolution.size(inputs, 1.0, False))  # It is drawn seldom, so it can be sharp.
        still = (
            None
            if still is None
            else (still, size, inputs.width, inputs.height, inputs.paused, inputs.waiting, settings)
        )
        self.has_painted, self._still = still is None or still != self._still, still
        if not self.has_painted:
            return
        if size != (self.canvas.width, self.canvas.height):
            self.canvas = Canvas(*size)
        self._prepare_hud(inputs, settings)
        draw(self.canvas)
        if self.layer:
            self.layer.finish()

    def _prepare_hud(self, inputs: Input, settings: Settings) -> None:
        fit.size, fit.window_width, fit.notches = settings.hud_size, max(inputs.width, 1), inputs.notches
        fit.button_size, fit.is_left_handed = settings.button_size, settings.left_handed
        size = (
            layer_size(inputs.width, inputs.height, inputs.density, self.canvas.width) if self.may_use_layer else None
        )
        if self.layer and self.layer.surface.size == size:
            self.layer.erase()
        else:
            self.layer = HudLayer(size) if size else None
        text.layer = self.layer.surface if self.layer else None
        self.canvas.hud = text.layer or self.canvas.surface
        ink.touched.clear()
