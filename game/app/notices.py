"""The one line of news at the top of the screen. Every error that the player can mend is shown here."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.app.screen import Message
from game.app.widgets import Widgets
from game.errors import UserError
from game.translation import _

_FULL_STOPS = ".!?…。"


class Offer(NamedTuple):
    """A button beside a notice."""

    label: str
    accept: Callable[[], object]


class Notices:
    def __init__(self) -> None:
        self.text, self.is_error = "", False
        self._offer: Offer | None = None

    def show(self, text: str, offer: Offer | None = None) -> None:
        self.text, self._offer, self.is_error = text, offer, False

    def show_error(self, error: UserError) -> None:
        self.show(str(error))
        self.is_error = True

    def show_undoable(self, text: str, undo: Callable[[], object]) -> None:
        self.show(text, Offer(_("Undo"), undo))

    def clear(self) -> None:
        self.show("")

    def message(self, widgets: Widgets) -> Message | None:
        if not self.text:
            return None
        buttons = [widgets.button("notice-close", _("OK"), self.clear)]
        if offer := self._offer:
            buttons.insert(0, widgets.button("notice-offer", offer.label, partial(self._accept, offer)))
        return Message(self.text if self.text[-1] in _FULL_STOPS else f"{self.text}.", buttons)

    def _accept(self, offer: Offer) -> object:
        self.clear()
        return offer.accept()
