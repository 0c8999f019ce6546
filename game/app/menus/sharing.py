"""A level's link."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.controller import Controller
from game.app.links import LEVEL_MARK, LinkBox, SharedLink, public_url
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App


class SharingMenu(Menu, frozen=True):
    title: str
    link: SharedLink
    about: str
    buttons: list[Button]


class Sharing(Controller):
    def __init__(self, app: App, code: str) -> None:
        super().__init__(app)
        self._url, self._link_box = public_url(app.environment) + LEVEL_MARK + code, LinkBox(app, "level-link")

    def menu(self, widgets: Widgets) -> SharingMenu:
        return SharingMenu(
            _("Share this level"),
            self._link_box.widget(widgets, _("Link"), self._url, _("Try my dodgeball arena."), primary=True),
            _("The whole level is in the link, so nothing is uploaded. Later changes need a new link."),
            [widgets.button("back", _("Done"), self.close)],
        )
