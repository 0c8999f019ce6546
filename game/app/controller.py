"""The base class of what is on the application's stack: one screen's state, its menu, and what its widgets do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.screen import InputMode, Menu
from game.app.widgets import Button, Widgets
from game.translation import _
from game.ui.activity_messages import ActivityMessage
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App


class Controller:
    has_the_picture = False  # If so, a new activity takes its place.

    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def awaits_key(self) -> bool:
        return False

    def menu(self, widgets: Widgets) -> Menu | None:
        """Describe the screen as it is now. This is called on every frame, while it is on top."""
        raise NotImplementedError

    def on_show(self) -> object:
        """It has come to the top, perhaps not for the first time. It may be a coroutine."""
        return None

    def on_storage_changed(self) -> object:
        return None

    def on_frame(self, inputs: Input) -> None:
        """Called after each frame, even while another is on top."""

    def on_key(self, code: str) -> None:
        """Called while it `awaits_key`."""

    def save_work(self) -> None:
        """Store what would be lost if the page closed now."""

    def on_close(self) -> None:
        pass

    def cancel(self) -> None:
        self.back()

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.app.close(self)

    def back_button(self, widgets: Widgets) -> Button:
        return widgets.button("back", _("Back"), self.close)

    def done_button(self, widgets: Widgets) -> Button:
        return widgets.button("back", _("Done"), self.close, primary=True)


class ActivityController(Controller):
    """A screen that has the game's picture to itself. Plain menus open over it, and closing it ends its activity."""

    has_the_picture = True
    address = ""  # as in Screen
    remark = announcement = ""
    keeps_awake = False
    is_online = False  # If so, opening a file or a link does not end it.

    @property
    def mode(self) -> InputMode:
        raise NotImplementedError

    @property
    def is_underway(self) -> bool:
        """Whether there is play to pause."""
        return False

    @property
    def confirms_closing(self) -> bool:
        return False

    @property
    def wants_music(self) -> bool:
        return not self.is_underway

    def on_message(self, message: ActivityMessage) -> None:
        pass

    def resume(self) -> None:
        """The player has clicked on the picture."""
