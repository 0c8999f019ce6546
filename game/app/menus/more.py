"""All that is one step from the main menu."""

from collections.abc import Sequence
from functools import partial

from game.app import routes
from game.app.controller import Controller
from game.app.menus.controls_help import ControlsHelp, controls_help
from game.app.menus.models import model_buttons
from game.app.menus.play import start
from game.app.menus.privacy import Privacy
from game.app.menus.replays import ReplayList
from game.app.menus.settings import SettingsController
from game.app.menus.setup import SetupController
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.translation import _


class MoreMenu(Menu, frozen=True):
    ways: Sequence[Button]
    controls: ControlsHelp
    others: Sequence[Button]
    licences: str
    buttons: Sequence[Button]


class More(Controller):
    def menu(self, widgets: Widgets) -> MoreMenu:
        app = self.app

        def opens(id: str, label: str, controller: type[Controller]) -> Button:
            return widgets.button(id, label, lambda: app.push(controller(app)))

        ways = [
            opens("go-setup", _("Set up a match"), SetupController),
            widgets.button("go-playground", _("Playground"), partial(start, app, app.game.practise)),
            widgets.button("go-editor", _("Build an arena"), partial(routes.edit_latest, app)),
            widgets.button("go-arenas", _("My arenas"), partial(routes.open_gallery, app)),
            widgets.button("go-code", _("Code a bot"), partial(routes.code_a_bot, app)),
            opens("go-replays", _("Replays"), ReplayList),
            opens("go-settings", _("Settings"), SettingsController),
        ]
        others = [*model_buttons(app, widgets), *app.installing.install_buttons(widgets)]
        others.append(opens("go-privacy", _("Privacy"), Privacy))
        return MoreMenu(ways, controls_help(app), others, _("Licences"), [self.back_button(widgets)])
