"""What surrounds play: the invitation to click, the touch controls, the pause menu, and the way to the results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.app.controller import ActivityController
from game.app.links import LinkBox, public_url
from game.app.menus.controls_help import ControlsHelp, KeyHelp, controls_help, debug_keys_help
from game.app.menus.models import model_buttons
from game.app.menus.results import ResultsMenu, results_menu
from game.app.menus.settings import SettingsController
from game.app.menus.touch_controls import touch_controls
from game.app.screen import InputMode, Menu
from game.app.widgets import Button, Widgets
from game.translation import _
from game.ui.activity_messages import ActivityMessage, Results
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App

RESULTS_GUARD = 0.9  # seconds before the results' buttons work, so that a press meant for the match works none


class PauseMenu(Menu, frozen=True):
    play: Button
    ways: Sequence[Button]
    controls: ControlsHelp | None
    models: Sequence[Button]
    debug_keys: Sequence[KeyHelp]


class PlayController(ActivityController):
    """An activity that takes the mouse. Offline play, a room and the editor's playtest each add their own buttons."""

    has_calls = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.results: Results | None = None
        self._results_at = 0.0
        self._has_begun = False  # whether the player has had the mouse since this round of play was started

    @property
    def is_underway(self) -> bool:
        return not self.results

    @property
    def mode(self) -> InputMode:
        if not self.is_underway:
            return "menu"
        if self.app.is_captured:
            return "playing"
        return "paused" if self._has_begun else "invited"

    @property
    def confirms_closing(self) -> bool:
        """Ctrl+W is one key away from walking forward, and the Ctrl alone may have paused the match."""
        return self.mode == "playing" or (self.mode == "paused" and self.app.game.activity.pausable)

    def pause_buttons(self, widgets: Widgets) -> list[Button]:
        return []

    def results_menu(self, widgets: Widgets, results: Results, enabled: bool) -> ResultsMenu:
        raise NotImplementedError

    def invite(self) -> None:
        """A new round of play is ready. It starts at once, if the platform can take the mouse without a click."""
        self.results, self._has_begun, self.announcement = None, False, ""
        self.app.close_over(self)
        self.resume()

    def resume(self) -> None:
        if self.is_underway:
            self.app.capture_input()

    def menu(self, widgets: Widgets) -> Menu | None:
        if self.results:
            return self.results_menu(widgets, self.results, self.app.seconds >= self._results_at + RESULTS_GUARD)
        if self.mode == "playing":
            self._has_begun = True
            return touch_controls(self.app, self.has_calls)
        return self._pause_menu(widgets)

    def on_message(self, message: ActivityMessage) -> None:
        if isinstance(message, Results):
            self.results, self._results_at = message, self.app.seconds
            self.announcement = ". ".join([message.headline, " : ".join(map(str, message.score)), *message.notes])
            self.app.close_over(self)

    def cancel(self) -> None:
        if self.mode == "playing":
            self.app.release_input()

    def back(self) -> None:
        if self.mode == "playing":
            self.app.release_input()
        else:
            self.close()

    def leave_button(self, widgets: Widgets, id: str = "leave", enabled: bool = True) -> Button:
        return widgets.button(id, _("Leave"), self.close, enabled=enabled)

    def _pause_menu(self, widgets: Widgets) -> PauseMenu:
        app = self.app
        controls, models = controls_help(app, self.has_calls), model_buttons(app, widgets)
        if self.mode == "invited":
            label = {"touch": _("Tap to play"), "pad": _("Press A to play")}.get(app.inputs.device, _("Click to play"))
            play = widgets.button("play", label, self.resume, primary=True)
            # Offline, the lesson has taught the keys if there was a main menu, and the game has hints of its own.
            is_helpful = self.has_calls or bool(controls.touch) or self is app.stack[0]
            return PauseMenu(play, [self.leave_button(widgets)], controls if is_helpful else None, models, ())
        settings = widgets.button("go-settings", _("Settings"), lambda: app.push(SettingsController(app)))
        ways = [
            settings,
            *self.pause_buttons(widgets),
            *app.installing.full_screen_buttons(widgets),
            self.leave_button(widgets),
        ]
        debug_keys = debug_keys_help(app) if app.game.activity.has_debug_keys else ()
        return PauseMenu(
            widgets.button("play", _("Resume"), self.resume, primary=True), ways, controls, models, debug_keys
        )


class OfflinePlay(PlayController):
    """A match against bots, the first lesson, or free play."""

    def __init__(self, app: App, address: str = "") -> None:
        super().__init__(app)
        self.address, self._dare = address, LinkBox(app, "dare")

    def pause_buttons(self, widgets: Widgets) -> list[Button]:
        restart = widgets.button("restart", _("Restart"), self._restart)
        if self.app.game.lesson:
            return [widgets.button("skip-lesson", _("Skip the lesson"), self._skip_lesson), restart]
        return [restart]

    def results_menu(self, widgets: Widgets, results: Results, enabled: bool) -> ResultsMenu:
        """After a win the ladder is the way on, and after a loss, another try."""
        app = self.app
        climbs = bool(results.next_rival) and any(row.own and row.team == results.winner for row in results.lines)
        buttons = [
            self.leave_button(widgets, "results-leave", enabled),
            widgets.button("rematch", _("Rematch"), self._restart, primary=not climbs, enabled=enabled),
        ]
        if results.replay:
            buttons.append(widgets.button("watch-again", _("Replay"), partial(self._watch, results), enabled=enabled))
        if results.next_rival:
            label = _("Next rival: {name}").format(name=results.next_rival)
            challenge = partial(start, app, partial(app.game.challenge, results.next_rival))
            buttons.append(widgets.button("next-rival", label, challenge, primary=climbs, enabled=enabled))
        if results.drill:
            drill = partial(start, app, partial(app.game.drill, results.drill))
            buttons.append(widgets.button("drill", _("Practise for 30 seconds"), drill, enabled=enabled))
        dare = None
        if results.dare:
            url = public_url(app.environment) + results.dare.address
            dare = self._dare.widget(widgets, _("Dare a friend"), url, results.dare.line, copies_invitation=True)
        return results_menu(results, app.pictures, buttons, dare=dare)

    def on_frame(self, inputs: Input) -> None:
        if self is self.app.stack[-1] and inputs.waiting and inputs.pressed and self.app.game.activity.waits_for_player:
            self.resume()

    def _restart(self) -> None:
        self.app.game.restart()
        self.app.notices.clear()
        self.invite()

    def _skip_lesson(self) -> None:
        if lesson := self.app.game.lesson:
            lesson.finish()
        self.resume()

    async def _watch(self, results: Results) -> None:
        from game.app import routes  # It imports this module.

        await routes.watch_stored(self.app, results.replay)


def start(app: App, begin: Callable[[], object]) -> None:
    """Begin an offline activity of the game's, and go straight into play."""
    begin()
    app.notices.clear()
    app.begin(play := OfflinePlay(app))
    play.invite()
