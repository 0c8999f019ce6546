"""The main menu."""

from collections.abc import Sequence
from functools import partial

from game.app import routes
from game.app.controller import Controller
from game.app.menus.controls_help import ControlsHelp, controls_help
from game.app.menus.ladder import Ladder
from game.app.menus.look import LookChooser
from game.app.menus.models import model_buttons
from game.app.menus.online import Online
from game.app.menus.play import start
from game.app.menus.replays import ReplayList
from game.app.menus.settings import SettingsController
from game.app.menus.setup import SetupController
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.translation import _


class HomeMenu(Menu, frozen=True):
    play: Button
    ways: Sequence[Button]
    controls: ControlsHelp
    models: Sequence[Button]
    licences: str


class Home(Controller):
    def menu(self, widgets: Widgets) -> HomeMenu:
        app, environment = self.app, self.app.environment

        def opens(id: str, label: str, controller: type[Controller]) -> Button:
            return widgets.button(id, label, lambda: app.push(controller(app)))

        ways = []
        if environment.server_url or environment.allows_peers:
            ways.append(widgets.button("go-friends", _("Play with friends"), partial(routes.join, app, "new")))
            ways.append(opens("go-online", _("Play online") if environment.server_url else _("Join a room"), Online))
        ways += [
            opens("go-ladder", _("Ladder"), Ladder),
            opens("go-setup", _("Set up a match"), SetupController),
            widgets.button("go-playground", _("Playground"), partial(start, app, app.game.practise)),
        ]
        if app.inputs.device != "touch":
            ways.append(widgets.button("go-editor", _("Build an arena"), partial(routes.edit_latest, app)))
        ways += [
            widgets.button("go-arenas", _("My arenas"), partial(routes.open_gallery, app)),
            opens("go-replays", _("Replays"), ReplayList),
            opens("go-look", _("Your player"), LookChooser),
            opens("go-settings", _("Settings"), SettingsController),
        ]
        play = widgets.button("play", _("Play"), partial(start, app, app.game.quick_play), primary=True)
        return HomeMenu(play, ways, controls_help(app), model_buttons(app, widgets), _("Licences"))

    def back(self) -> None:
        """There is nothing before it."""
