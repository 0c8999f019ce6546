"""The main menu as the page shows it while Python loads. It comes from the same code that gives it afterwards."""

from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from game.app.app import App
from game.app.menus.home import Home, HomeMenu
from game.app.platform import Environment
from game.app.screen import Screen
from game.platform.desktop.platform import DesktopPlatform
from game.store.storage import MemoryStorage


class FirstScreen(Struct):
    """The page picks one by what only it can know."""

    has_server: bool
    is_touch_first: bool
    screen: Screen


def first_screens(allows_peers: bool) -> list[FirstScreen]:
    screens = []
    for has_server, is_touch_first in product((False, True), repeat=2):
        environment = Environment(
            server_url="/" if has_server else "", allows_peers=allows_peers, is_touch_first=is_touch_first
        )
        app = App(DesktopPlatform(environment, MemoryStorage()))
        app.push(Home(app))
        menu = app.screen().menu
        assert isinstance(menu, HomeMenu)
        # A file picker opens only during a click, so that button cannot wait for the game.
        screens.append(FirstScreen(has_server, is_touch_first, Screen("loading", replace(menu, models=()))))
    return screens
