"""The desktop's frame loop, and the few words that stand in for the page's menus."""

from collections.abc import Callable
from time import monotonic, perf_counter

import pygame

from game.app.controls import Controls, Input
from game.app.game import Game
from game.app.news import Left, Lobby, News, Notice, Results, Sound, Started
from game.app.playground import Playground
from game.errors import UserError
from game.host.desktop.lobby import Visit
from game.host.desktop.speaker import open_speaker, play_sound
from game.host.desktop.store import load_settings
from game.host.desktop.wardrobe import Wardrobe
from game.host.desktop.window import Window
from game.models.stored import Model
from game.sim.player import TEAMS

_MOST_FRAMES = 120  # per second
_NOTICE_SECONDS = 12
_DEBUG = "G shows the physics, P freezes, N steps, T slows, Backspace restarts"


class Shell:
    def __init__(
        self,
        begin: Callable[[Game], object],
        title: str,
        model: Model | None,
        scale: float | None,
        visit: Visit | None = None,
    ) -> None:
        """`begin` starts what is to be played, and again for a rematch."""
        self._game, self._begin, self._visit = Game(scale), begin, visit
        self._notice, self._noticed_at = "", 0.0
        self._results: Results | None = None
        self._game.shared.settings, damage = load_settings()
        self._say(damage)
        begin(self._game)
        self._wardrobe = Wardrobe(self._game, model, self._say)
        self._window = Window(f"Dodgeball: {title}" if title else "Dodgeball")
        open_speaker()

    def run(self) -> None:
        game, window, clock = self._game, self._window, pygame.Clock()
        last, cost = perf_counter(), 0.0
        while window.open:
            now = perf_counter()
            given = window.read(now - last, cost)
            picture = game.frame(given).surface
            last, cost = now, (perf_counter() - now) * 1000  # showing it is left out, as that may wait for the screen
            if self._results and {"Enter", "Pad0"} & set(given.pressed):
                self._results = None
                if not self._visit:
                    self._begin(game)
            elif self._visit and not (window.locked and self._visit.playing):
                self._visit.press(given)
            for news in game.take_news():
                self._hear(news)
            if window.dropped:
                self._wardrobe.drop(window.dropped)
            self._wardrobe.update(given.pressed)
            notices = [self._notice] * (monotonic() < self._noticed_at + _NOTICE_SECONDS)
            window.show(picture, self._card(given), notices + self._wardrobe.lines())
            clock.tick(_MOST_FRAMES)
        game.activity.end()
        pygame.quit()

    def _hear(self, news: News) -> None:
        match news:
            case Sound():
                play_sound(news)
            case Notice():
                self._say(news.words)
            case Results():
                self._results = news
                if self._visit:
                    self._window.lock(False)
            case Started():
                self._results = None
            case Lobby() if self._visit:
                self._visit.update()
            case Left():
                raise UserError(news.words)

    def _say(self, notice: str) -> None:
        self._notice, self._noticed_at = notice, monotonic()

    def _card(self, given: Input) -> list[str]:
        if self._results:
            return [*_table(self._results), "Enter for the room" if self._visit else "Enter for a rematch"]
        if self._visit and not (self._window.locked and self._visit.playing):
            return self._visit.card()
        if self._window.locked or self._game.previewing:
            return []
        controls = Controls(0)
        controls.read(given, self._game.shared.settings)
        key = controls.label
        return [
            "Paused: click to go on" if given.paused else "Click to play",
            f"Throw: {key('throw')}, held to charge.  Catch: {key('catch')}.  Dodge: {key('dodge')}",
            f"Curve: {key('curve_left')}, {key('curve_right')}.  Lob: {key('lob')}.  Pass: {key('pass')}",
            *[_DEBUG] * isinstance(self._game.activity, Playground),
            "Drop a model here to make it the dummy, and M adjusts it",
        ]


def _table(results: Results) -> list[str]:
    def figures(values: tuple[int, ...]) -> str:
        return ", ".join(f"{column} {value}" for column, value in zip(results.columns, values, strict=True))

    lines = [f"{line.name} ({TEAMS[line.team]}): {figures(line.figures)}" for line in results.lines]
    return [f"{results.headline}  {results.score[0]} : {results.score[1]}", *lines]
