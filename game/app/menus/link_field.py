"""A field into which a player pastes a link or types a code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app import routes
from game.app.widgets import TextField, Widgets

if TYPE_CHECKING:
    from game.app.app import App


class LinkField:
    """It opens any of the game's links, whichever menu it is in. `default_mark` is as for `routes.open_link`."""

    def __init__(self, app: App, id: str, default_mark: str = "") -> None:
        self._app, self._id, self._default_mark = app, id, default_mark
        self._text = ""

    def widget(self, widgets: Widgets, label: str, button_label: str) -> TextField:
        submit = widgets.button(f"{self._id}-open", button_label, self._open, enabled=bool(self._text.strip()))
        return widgets.text_field(self._id, label, self._text, self._on_change, submit=submit)

    def _on_change(self, text: str) -> None:
        self._text = text

    async def _open(self) -> None:
        await routes.open_link(self._app, self._text, self._default_mark)
