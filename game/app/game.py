"""All that a host runs: the playground, the model that its dummies wear, and the preview of that model."""

from typing import Any

from msgspec.structs import replace

from game.app.controls import Input
from game.app.playground import Playground
from game.app.preview import Preview
from game.app.render_scale import RenderScale
from game.content.level import Level
from game.models.fitting import Build, fit
from game.models.stored import UP_AXES, Model
from game.render.canvas import MIN_SIDE, Canvas
from game.render.costume import costume
from game.render.light import HAZE_COLOR

_BUILDS = {
    "rigged": "It moves on its own skeleton.",
    "figure": "It has no skeleton that fits, so its limbs were found from its shape.",
    "solid": "It topples in one piece. If it has limbs, turn it until it stands and faces you.",
}


class Game:
    def __init__(self, level: Level, scale: float | None = None) -> None:
        self.playground, self._scale = Playground(level), RenderScale(scale)
        self.model: Model | None = None
        self.previewing = False
        self._build: Build = "solid"
        self._own_skin = self.playground.renderer.figures.dummy_skin
        self._preview: Preview | None = None
        self._canvas = Canvas(MIN_SIDE, MIN_SIDE)
        self._frames = 0

    def frame(self, given: Input) -> Canvas:
        size = self._scale.size(given)
        if size != (self._canvas.width, self._canvas.height):
            self._canvas = Canvas(*size, HAZE_COLOR)
        if self.previewing and self._preview:
            self._preview.frame(given, self._canvas)
        else:
            self.playground.advance(given)
            self.playground.draw(self._canvas)
        self._frames += 1
        return self._canvas

    def state(self) -> dict[str, Any]:
        canvas, model = self._canvas, self.model
        return self.playground.state() | {
            "frame": {
                "count": self._frames,
                "width": canvas.width,
                "height": canvas.height,
                "triangles": canvas.triangles,
            },
            "model": model and {"name": model.name, "build": self._build, "up": model.up, "turns": model.turns},
        }

    def wear(self, model: Model | None) -> None:
        """None brings back the game's own character."""
        skin = self._own_skin
        if model:
            fitted = fit(model)
            skin, self._build = costume(model, fitted), fitted.build
        self.model, self.playground.renderer.figures.dummy_skin = model, skin
        self.show_preview(self.previewing)

    def show_preview(self, shown: bool) -> None:
        self.previewing = shown and self.model is not None
        if self.previewing:
            self._preview = self._preview or Preview()
            self._preview.show(self.playground.renderer.figures.dummy_skin)

    def turn_model(self) -> None:
        if self.model:
            self.wear(replace(self.model, turns=(self.model.turns + 1) % 4))

    def tip_model(self) -> None:
        """Take the next axis for up."""
        if self.model:
            self.wear(replace(self.model, up=UP_AXES[(UP_AXES.index(self.model.up) + 1) % len(UP_AXES)]))

    def about_model(self) -> list[str]:
        """Lines for the player, the name first."""
        if not self.model:
            return []
        warnings = [f"{warning[0].upper()}{warning[1:]}." for warning in self.model.warnings[:3]]
        return [self.model.name, f"Up is {self.model.up.upper()}. {_BUILDS[self._build]}", *warnings]
