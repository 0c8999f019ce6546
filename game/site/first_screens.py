"""The main menu as the page shows it while Python loads. It comes from the same code that gives it afterwards."""

from msgspec import Struct
from msgspec.structs import replace

from game.app.app import App
from game.app.menus.home import Home, HomeMenu
from game.app.platform import Environment
from game.app.screen import Screen
from game.platform.desktop.platform import DesktopPlatform
from game.store.storage import MemoryStorage
from game.translation import language


class FirstScreen(Struct):
    """The page picks one by what only it can know."""

    has_server: bool
    screen: Screen


def first_screens(allows_peers: bool) -> list[FirstScreen]:
    screens = []
    for has_server in (False, True):
        environment = Environment(server_url="/" if has_server else "", allows_peers=allows_peers)
        app = App(DesktopPlatform(environment, MemoryStorage()))
        app.push(Home(app))
        menu = app.screen().menu
        assert isinstance(menu, HomeMenu)
        # Who the player and their rival are is known only once the game has read what is stored.
        tiles = [tile if tile.id == "go-friends" else replace(tile, picture="", caption="") for tile in menu.tiles]
        screens.append(FirstScreen(has_server, Screen("loading", replace(menu, tiles=tiles), language=language().code)))
    return screens
