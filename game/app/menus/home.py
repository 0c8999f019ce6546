"""The main menu: what most players want, and the way to the rest."""

from collections.abc import Sequence
from functools import partial

from game.app import routes
from game.app.controller import Controller
from game.app.menus.daily import DailyChallenge
from game.app.menus.ladder import Ladder
from game.app.menus.look import LookChooser
from game.app.menus.more import More
from game.app.menus.online import Online
from game.app.menus.play import start
from game.app.menus.waves import WavesIntroduction
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.career.rivals import RIVALS
from game.sim.characters.player import BLUE, ORANGE
from game.translation import _


class HomeMenu(Menu, frozen=True):
    play: Button
    tiles: Sequence[Button]
    others: Sequence[Button]


class Home(Controller):
    def menu(self, widgets: Widgets) -> HomeMenu:
        app, environment, portrait = self.app, self.app.environment, self.app.pictures.portrait
        look, rival = app.game.context.look, app.store.progress.value.next_rival()

        def opens(id: str, label: str, controller: type[Controller], picture: str = "", caption: str = "") -> Button:
            return widgets.button(id, label, lambda: app.push(controller(app)), picture=picture, caption=caption)

        rival_title, rival = _("Next rival") if rival else _("The ladder"), rival or RIVALS[-1]
        tiles = [
            opens("go-ladder", rival_title, Ladder, portrait(rival.look, ORANGE), rival.name),
            opens("go-look", _("Your player"), LookChooser, portrait(look, BLUE), look.character),
        ]
        others = [opens("go-daily", _("Daily"), DailyChallenge), opens("go-waves", _("Waves"), WavesIntroduction)]
        others.append(opens("go-more", _("More"), More))
        if environment.server_url or environment.allows_peers:
            friends = partial(routes.join, app, "new")
            tiles.insert(0, widgets.button("go-friends", _("Friends"), friends, caption=_("Make a room")))
            online = _("Play online") if environment.server_url else _("Join a room")
            others.insert(-1, opens("go-online", online, Online))
        others += app.installing.full_screen_buttons(widgets)
        play = widgets.button("play", _("Play"), partial(start, app, app.game.quick_play), primary=True)
        return HomeMenu(play, tiles, others)

    def back(self) -> None:
        """There is nothing before it."""
