"""A way to each of the application's screens, for the tests that must visit all of them."""

import json
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from game import tasks
from game.content.arenas import shipped
from game.match_setup import Setup
from game.models.importer import import_model
from game.models.stored_model import pack
from game.net.client.connection import Client
from game.render.geometry.mesh import joined
from game.store.storage import Item
from tests.support.app import Tab, written_out
from tests.support.model_files import obj, person
from tests.support.rooms import RoomSimulation
from tests.support.storage import Disk

STORED = Path(__file__).parents[1] / "stored"
SHORT_MATCH = Setup("brawl", "cage", 1, "hard")
FIGURE = obj(joined([bone[3] for bone in person()])).encode()
SERVER = "https://server.example/"


@cache
def packed_model(name="figure"):
    with written_out({f"{name}.obj": FIGURE}) as (path,):
        return pack(import_model(path))


def furnished_disk():
    """It has two arenas, two models, two replays, a star and some gear."""
    store = (disk := Disk()).open_store()
    for name in ("Α", "Β"):  # noqa: RUF001  (A player's names are in Greek, so that they cannot pass for English.)
        tasks.run(store.arenas.keep(replace(shipped("cage"), name=name), from_friend=name == "Β"))  # noqa: RUF001
        key = store.models.keep(name, packed_model(name))
        store.replays.add(Item(name, (STORED / "format-2.replay").read_bytes(), disk.clock(), name))
    store.progress.change(
        lambda progress: replace(progress, taught=True, stars={"Sprout": 2}, losses={"Mango": 2}, experience=700)
    )
    store.settings.change(
        lambda old: replace(old, match=SHORT_MATCH, invert=True, models=replace(old.models, dummy=key))
    )
    return disk


class SimulatedLink:
    is_open, problem, failure, is_closed = True, "", "", False

    def __init__(self, sim):
        self._sim = sim

    def connect(self, room):
        return self._sim.connect(room)

    def close(self):
        self.is_closed = True


class OnlineTab(Tab):
    """Its room is a simulated one, whose time passes with the tab's frames."""

    def __init__(self, address="", disk=None, sim=None, tab_values=(), **facts):
        self.sim = sim or RoomSimulation()
        self.link = SimulatedLink(self.sim)
        super().__init__(address, disk, lambda *_: self.link, tab_values, **{"server_url": SERVER} | facts)

    @property
    def match(self):
        return self.sim.match

    def reloaded(self):
        return OnlineTab(self.screen.address, self.disk, self.sim, self.platform.tab)

    def frame(self, *pressed, seconds=1 / 60, **more):
        self.sim.run(seconds)
        with patch("game.net.client.connection.Client", partial(Client, clock=lambda: self.sim.now)):
            super().frame(*pressed, seconds=seconds, **more)


def _after(*ids, **facts):
    tab = Tab(disk=furnished_disk(), **facts)
    tab.press(*ids)
    return tab


def _paused(*ids):
    (tab := _after(*ids)).pause()
    return tab


def _results(*ids):
    (tab := _after(*ids or ("go-setup", "setup-start"))).finish_match()
    return tab


def _gear():
    (tab := _after("go-look")).change("page", "gloves")
    return tab


def _lesson():
    (tab := Tab()).press("play")
    tab.pause()
    return tab


def _renaming():
    tab = _after("go-arenas")
    tab.press(f"rename-{tab.menu.cards[0].key}")
    return tab


def _deleted(way, rows):
    tab = _after(way)
    tab.press(f"delete-{getattr(tab.menu, rows)[0].key}")
    return tab


def _editor(*labels):
    (tab := _after("go-editor")).click_in_editor(*labels)
    return tab


def _lab():
    (tab := _after("go-code")).change("lesson", "2")
    return tab


def _importing():
    tab = _after()
    never_done = tasks.Future()  # The platform holds it, or else the collector would end the import that waits for it.
    tab.platform.import_model = lambda files, on_progress: never_done
    tab.drop(a_obj=b"")
    return tab


def _unsaved():
    tab = _after("go-arenas")
    tab.disk.capacity = 0
    tab.press(f"copy-{tab.menu.cards[0].key}")
    return tab


def _open_rooms():
    tab = OnlineTab()
    tab.platform.rooms = json.dumps(
        [{"code": "TESTS", "mode": "brawl", "arena": "park", "size": 2, "people": 1, "free": 3}]
    )
    tab.press("go-online")
    return tab


def _connecting():
    tab = OnlineTab()
    tab.link.is_open = False
    tab.press("go-friends")
    return tab


def lobby(is_host=True, disk=None):
    sim = RoomSimulation()
    if not is_host:
        sim.join("Ω")
    tab = OnlineTab("?room=TESTS", disk or furnished_disk(), sim, can_share=True)
    tab.run_until(lambda: tab.name == "lobby")
    if is_host:
        sim.join("Ω")
    tab.wait(0.3)
    return tab


def online_match(disk=None):
    tab = lobby(disk=disk)
    tab.press(next(id for id in tab.widgets if id.startswith("remove-")))
    for name in ("mode", "arena", "size", "skill"):
        tab.change(name, str(getattr(SHORT_MATCH, name)))
    tab.press("room-start")
    tab.run_until(lambda: tab.screen.mode == "playing")
    return tab


def _online_pause():
    (tab := online_match()).pause()
    return tab


def online_results(disk=None):
    (tab := online_match(disk)).finish_match()
    return tab


STOPS = {
    "home": _after,
    "home on a phone": partial(_after, is_touch_first=True, allows_peers=True),
    "more": partial(_after, "go-more"),
    "more on a phone": partial(_after, "go-more", is_touch_first=True),
    "setup": partial(_after, "go-setup"),
    "ladder": partial(_after, "go-ladder"),
    "records": partial(_after, "go-ladder", "go-records"),
    "look": partial(_after, "go-look"),
    "gear": _gear,
    "daily": partial(_after, "go-daily"),
    "waves": partial(_after, "go-waves", allows_peers=True),
    "settings": partial(_after, "go-settings", forgets_after_a_week=True),
    "defaults": partial(_after, "go-settings", "settings-reset"),
    "keys": partial(_after, "go-settings", "go-keys"),
    "privacy": partial(_after, "go-privacy"),
    "lab": _lab,
    "replays": partial(_after, "go-replays"),
    "a deleted replay": partial(_deleted, "go-replays", "rows"),
    "viewer": partial(_after, "go-replays", "watch-Α"),  # noqa: RUF001
    "clip": partial(_after, "go-replays", "watch-Α", "viewer-share"),  # noqa: RUF001
    "gallery": partial(_after, "go-arenas"),
    "a deleted arena": partial(_deleted, "go-arenas", "cards"),
    "renaming": _renaming,
    "unsaved": _unsaved,
    "editor": _editor,
    "sharing": partial(_editor, "share"),
    "models": partial(_after, "model-adjust"),
    "a removed model": partial(_after, "model-adjust", "model-remove"),
    "importing": _importing,
    "invited": partial(Tab, "?play=match"),
    "playing": partial(_after, "go-playground"),
    "paused playground": partial(_paused, "go-playground"),
    "paused match": partial(_paused, "go-ladder", "challenge"),
    "paused lesson": _lesson,
    "results": _results,
    "a rival's results": partial(_results, "go-ladder", "challenge"),
    "daily results": partial(_results, "go-daily", "challenge-start"),
    "online": _open_rooms,
    "connecting": _connecting,
    "host's lobby": lobby,
    "guest's lobby": partial(lobby, is_host=False),
    "paused online": _online_pause,
    "online results": online_results,
}
