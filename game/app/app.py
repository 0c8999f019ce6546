"""The application, which is the same in the page and in the window: an Action goes in, and a Screen comes out.

It keeps a stack of controllers. The top one gives the menu, and going back closes it.
"""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from game import tasks
from game.app import actions, routes
from game.app.controller import ActivityController, Controller
from game.app.double_press import DoublePressGuard
from game.app.game import Game
from game.app.installing import Installing
from game.app.languages import Languages
from game.app.links import is_shared_link, with_kept_options
from game.app.notices import Notices
from game.app.pictures import Pictures
from game.app.platform import Platform
from game.app.safekeeping import Safekeeping
from game.app.screen import InputMode, Screen
from game.app.widgets import Widgets
from game.errors import UserError
from game.render.canvas import Canvas
from game.store.storage import PlayerFile
from game.store.store import Store
from game.translation import _, language
from game.ui.activity_messages import Notice, Sound, Vibration
from game.ui.controls import Input
from game.ui.feedback.music import MENU_MIX

T = TypeVar("T")

# Milliseconds between frames. The first lets every frame of a 90 Hz screen through, and every other one at 120 Hz.
_USUAL_INTERVAL, _MENU_INTERVAL, _RESTING_INTERVAL = 10.0, 28.0, 95.0
_ATTENTIVE = 0.7  # seconds after an action


class _NoLongerWanted(Exception):
    pass


class App:
    def __init__(self, platform: Platform, scale: float | None = None) -> None:
        """Await `open`, and then put something on the stack, before the first frame."""
        self.platform, self.environment = platform, platform.environment
        defaults = {
            "reduced_motion": self.environment.prefers_reduced_motion,
            "trackpad": self.environment.has_trackpad,
        }
        self.store = Store(platform.storage, defaults)
        self.game, self.notices = Game(scale, self.store), Notices()
        self.safekeeping, self.pictures = Safekeeping(self), Pictures(platform)
        self.languages, self.installing = Languages(self), Installing(self)
        self.stack: list[Controller] = []
        self.inputs = Input(1, 1, device="touch" if self.environment.is_touch_first else "mouse")  # the latest
        self.seconds = 0.0  # the sum of all frames' times
        self.is_captured = False  # whether the mouse and the keys go to the game
        self.url = ""  # the address that the page was opened at
        self._hint, self._acted_at = "", 0.0
        self._guard = DoublePressGuard()

    async def open(self) -> None:
        """Read the player's settings, progress and models."""
        await self.store.refresh_documents()
        problems = await self.languages.open()
        problems += [*await self.store.open(), *await self.game.model_library.load_worn()]
        self.notices.show(" ".join(problems))

    @property
    def activity(self) -> ActivityController | None:
        """The controller of what the picture shows, unless that is the menu's background."""
        return next((each for each in reversed(self.stack) if isinstance(each, ActivityController)), None)

    @property
    def mode(self) -> InputMode:
        activity = self.activity
        if activity and activity is self.stack[-1]:
            return activity.mode
        return "paused" if activity and activity.is_underway else "menu"

    def dispatch(self, action: actions.Action) -> None:
        self._acted_at = self.seconds
        if self.stack:
            self.attempt(lambda: self._handle(action, self.stack[-1]))

    def frame(self, inputs: Input) -> Canvas:
        """`inputs` has all that the player did. What the game should not see just now is taken out."""
        self.inputs, self.seconds = inputs, self.seconds + inputs.seconds
        mode = self.mode
        if mode != "playing":
            inputs = replace(inputs, device="", paused=mode == "paused", waiting=mode == "invited")
        if mode in ("menu", "paused"):
            inputs = replace(inputs, held=frozenset(), pressed=(), look=(0, 0), sticks=(0, 0, 0, 0), wheel=0)
        canvas = self.game.frame(inputs, is_behind_menu=mode == "paused")
        self._deliver_messages()
        for controller in tuple(self.stack):
            if controller in self.stack:
                controller.on_frame(inputs)
        self.safekeeping.advance(inputs.seconds)
        self.pictures.on_frame()
        self.languages.on_frame()
        self.installing.on_frame()
        return canvas

    def screen(self, widgets: Widgets | None = None) -> Screen:
        """`widgets`, if given, collects what each of the screen's widgets does."""
        widgets, mode, activity = widgets or Widgets(), self.mode, self.activity
        if not self.stack:
            return Screen(mode, None)
        if self.is_captured and mode != "playing":
            self.release_input()
        top = self.stack[-1]
        return Screen(
            mode,
            top.menu(widgets),
            depth=len(self.stack) - 1,
            address=with_kept_options(activity.address if activity else "", self.url),
            notice=self.notices.message(widgets),
            unsaved=self.safekeeping.banner(widgets),
            hint=self._hint,
            remark=activity.remark if activity else "",
            music=MENU_MIX
            if not activity or activity.wants_music
            else self.game.activity.music()
            if mode == "playing"
            else (),
            music_volume=self.store.settings.value.music_volume,
            awaits_key=top.awaits_key,
            confirms_closing=bool(activity and activity.confirms_closing) or bool(self.store.queue.failures()),
            keeps_awake=bool(activity and activity.keeps_awake),
            frame_interval=self._frame_interval(mode),
            language=language().code,
            announcement=activity.announcement if activity else "",
        )

    def _frame_interval(self, mode: InputMode) -> float:
        """A still picture needs few frames, but a menu that has just been used may have pictures to draw."""
        if self.game.is_still and self.seconds > self._acted_at + _ATTENTIVE:
            return _RESTING_INTERVAL
        if mode == "paused" or self.game.is_still:
            return _MENU_INTERVAL
        return 0.0 if self.store.settings.value.every_frame else _USUAL_INTERVAL

    def push(self, controller: Controller) -> None:
        self.stack.append(controller)
        self._on_top_changed()

    def begin(self, controller: ActivityController) -> None:
        """Put the controller of the game's new activity on top, in place of any earlier one and its menus."""
        if earlier := next((each for each in self.stack if each.has_the_picture), None):
            self._pop_to(self.stack.index(earlier))
        self.push(controller)

    def close(self, controller: Controller) -> None:
        """Take a controller off the stack, with all that are over it."""
        if controller not in self.stack:
            return
        activity = self.activity
        self._pop_to(self.stack.index(controller))
        if self.stack:
            if self.activity is not activity:
                self.game.show_menu_background()
            self._on_top_changed()

    def close_over(self, controller: Controller) -> None:
        if controller in self.stack[:-1]:
            self.close(self.stack[self.stack.index(controller) + 1])

    def save_work(self) -> None:
        self.game.activity.save_work()
        for controller in self.stack:
            controller.save_work()

    def capture_input(self) -> None:
        if not self.is_captured:
            self.platform.capture_input()

    def release_input(self) -> None:
        self.is_captured = False
        self.platform.release_input()

    def save_file(self, name: str, data: bytes, replaces: PlayerFile | None = None) -> PlayerFile | None:
        """Give the player a file. Return it, if the platform can write over it later."""
        writer = self.platform.new_file(name, replaces)
        writer.write(data)
        saved = writer.finish()
        if saved.report:
            self.notices.show(saved.report)
        return saved.file

    def attempt(self, work: Callable[[], object]) -> None:
        """Do something that the player has asked for, which may be a coroutine. An error becomes a notice."""
        try:
            if isinstance(result := work(), Coroutine):
                tasks.start(self._await(result))
        except UserError as error:
            self.notices.show_error(error)

    async def wait_here(self, work: Awaitable[T]) -> T:
        """Await something on behalf of the screen on top. If the player has gone on by then, the caller is dropped."""
        top, result = self.stack[-1:], await work
        if self.stack[-1:] != top:
            raise _NoLongerWanted
        return result

    async def _await(self, work: Coroutine[Any, None, object]) -> None:
        try:
            with suppress(_NoLongerWanted):
                await work
        except UserError as error:
            self.notices.show_error(error)

    def _handle(self, action: actions.Action, top: Controller) -> object:
        match action:
            case actions.Press() | actions.Change():
                return self._work_widget(action)
            case actions.PressPicture() if isinstance(top, ActivityController):
                if self._guard.allows("picture", action.gesture):
                    top.resume()
            case actions.ChooseKey() if top.awaits_key:
                top.on_key(action.code)
            case actions.Cancel():
                top.cancel()
            case actions.Back():
                top.back()
            case actions.InputCaptured():
                self.is_captured, self._hint = True, ""
            case actions.CaptureRefused():
                self._hint = _("The browser did not hand over the mouse. Wait a second, and click again.")
            case actions.InputReleased():
                self.release_input()
            case actions.ReleaseFound():
                self.installing.has_update = True
            case actions.InstallOffered():
                self.installing.can_install = action.is_offered
            case actions.Hidden():
                self.save_work()
            case actions.StorageChanged():
                return self._refresh()
            case actions.OpenAddress() if is_shared_link(action.url):
                return routes.open_link(self, action.url)
            case actions.OpenFiles():
                return routes.open_files(self, self.platform.take_files())
            case actions.Warn():
                self.notices.show(action.text)
        return None

    def _work_widget(self, action: actions.Press | actions.Change) -> object:
        self.screen(widgets := Widgets())
        handler = widgets.handlers.get(action.id)
        if not handler or not self._guard.allows(action.id, action.gesture, action.id in widgets.repeating):
            return None
        self._hint = ""
        return handler() if isinstance(action, actions.Press) else handler(action.value)

    async def _refresh(self) -> None:
        await self.store.refresh_documents()
        await self.game.model_library.load_worn()
        if self.stack:
            self.attempt(self.stack[-1].on_storage_changed)

    def _deliver_messages(self) -> None:
        for message in self.game.take_messages():
            if isinstance(message, Sound):
                self.platform.play_sound(message)
            elif isinstance(message, Vibration):
                self.platform.vibrate(message.milliseconds)
            elif isinstance(message, Notice):
                self.notices.show(message.text)
            elif activity := self.activity:
                self.attempt(partial(activity.on_message, message))

    def _pop_to(self, length: int) -> None:
        while len(self.stack) > length:
            self.stack.pop().on_close()

    def _on_top_changed(self) -> None:
        self._hint = ""
        self.attempt(self.stack[-1].on_show)
