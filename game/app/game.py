"""All that a host runs: whatever the player is doing, the imported model, and the preview of that model."""

from random import randrange
from typing import Any

from msgspec.structs import replace

from game.app.activity import Activity, Shared
from game.app.backdrop import Backdrop
from game.app.contest import Contest
from game.app.controls import Input
from game.app.news import News
from game.app.online import Online
from game.app.playground import Playground
from game.app.preview import Preview
from game.app.render_scale import RenderScale
from game.app.session import BotSession
from game.app.venue import venue
from game.content.level import Level
from game.content.setup import Setup, shipped
from game.editor.editor import EMPTY, Editor
from game.models.fitting import Build, fit
from game.models.stored import UP_AXES, Model
from game.net.client import Client, Connect
from game.net.messages import Hello, Request
from game.render.canvas import MIN_SIDE, Canvas
from game.render.costume import costume
from game.render.light import HAZE_COLOR
from game.sim.modes import new_match

_BUILDS = {
    "rigged": "It moves on its own skeleton.",
    "figure": "It has no skeleton that fits, so its limbs were found from its shape.",
    "solid": "It topples in one piece. If it has limbs, turn it until it stands and faces you.",
}


class Game:
    """Begin something, such as `rest`, before the first frame."""

    def __init__(self, scale: float | None = None) -> None:
        self.shared, self._scale = Shared(), RenderScale(scale)
        self.activity = Activity()
        self.model: Model | None = None
        self.previewing = False
        self._build: Build = "solid"
        self._playground: Playground | None = None
        self._preview: Preview | None = None
        self._canvas = Canvas(MIN_SIDE, MIN_SIDE)
        self._frames = 0

    def practise(self, level: Level | None = None) -> Playground:
        """By default in the playground, with its lessons."""
        if level:
            self._begin(playground := Playground(level, self.shared))
            return playground
        if self._playground:
            self._playground.restart()
        self._playground = self._playground or Playground(shipped("playground"), self.shared, True)
        self._begin(self._playground)
        return self._playground

    def play(self, setup: Setup, level: Level | None = None, seed: int | None = None, demo: bool = False) -> None:
        """A match against bots. A level takes the place of the set-up's arena."""
        field, renderer = venue(level or shipped(setup.arena))
        session = BotSession(new_match(field, setup), setup, randrange(10**6) if seed is None else seed, demo)
        self._begin(Contest(session, renderer, self.shared, demo))

    def edit(self, level: Level = EMPTY, key: str = "") -> Editor:
        """`key` is that of the autosave that the level came from. An editor that is open keeps its history."""
        if isinstance(self.activity, Editor):
            self.activity.open(level, key)
            return self.activity
        self._begin(editor := Editor(level, key, self.shared))
        return editor

    def join(self, connect: Connect, room: str, hello: Hello) -> Client:
        self._begin(online := Online(Client(connect, room, hello), self.shared))
        return online.client

    def tell(self, request: Request) -> None:
        """The room that the player is in."""
        if isinstance(self.activity, Online):
            self.activity.client.send(request)

    def rest(self) -> None:
        """Show something behind the menu."""
        if not isinstance(self.activity, Backdrop):
            self._begin(Backdrop(self.shared))

    def _begin(self, activity: Activity) -> None:
        self.activity.end()
        self.activity = activity

    def frame(self, given: Input) -> Canvas:
        size = self._scale.size(given, self.shared.settings.render_scale, not self.activity.hurrying)
        if size != (self._canvas.width, self._canvas.height):
            self._canvas = Canvas(*size, HAZE_COLOR)
        if self.previewing and self._preview:
            self._preview.frame(given, self._canvas)
        else:
            self.activity.advance(given)
            self.activity.draw(self._canvas)
        self._frames += 1
        return self._canvas

    def take_news(self) -> list[News]:
        news = self.shared.news.copy()
        self.shared.news.clear()
        return news

    def state(self) -> dict[str, Any]:
        canvas, model = self._canvas, self.model
        return self.activity.state() | {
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
        skin = None
        if model:
            fitted = fit(model)
            skin, self._build = costume(model, fitted), fitted.build
        self.model, self.shared.costume = model, skin
        self.show_preview(self.previewing)

    def show_preview(self, shown: bool) -> None:
        self.previewing = shown and self.model is not None
        if shown and self.shared.costume:
            self._preview = self._preview or Preview()
            self._preview.show(self.shared.costume)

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
