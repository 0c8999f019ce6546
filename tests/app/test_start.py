"""What the start imports, and what it builds ahead of time."""

import re
import subprocess
import sys
from collections import Counter

from game.content.arenas import ARENAS
from game.paths import ROOT

# Each runs in an interpreter of its own, in which nothing has been imported or built yet.
_FIRST_SCREENS = """
import sys
from types import SimpleNamespace

from game import tasks
from game.app import routes
from game.app.app import App
from game.app.menus.home import Home
from game.app.platform import Environment
from game.store.storage import MemoryStorage
from game.ui.controls import Input

pictures = {"encode_picture": bytes, "picture_url": lambda data: ""}
app = App(SimpleNamespace(environment=Environment(), storage=MemoryStorage(), pick_files=None, **pictures))
tasks.run(app.open())
app.push(Home(app))
for address in ("", "?play=match"):
    tasks.run(routes.open_first_address(app, address))
    app.frame(Input(160, 90))
    assert app.screen().menu and not app.notices.text
print(*sys.modules)
"""
_MESHES_BUILT = """
from game.app.game import Game
from game.content.arenas import ARENAS
from game.match_setup import Setup
from game.render.level import level_meshes
from game.ui.controls import Input

for name in ("Boxes", "ground_meshes", "Scenery"):
    setattr(level_meshes, name, lambda *given, build=getattr(level_meshes, name): print(moment) or build(*given))
moment = "start"
(game := Game(0.1)).show_menu_background()
for moment in range(75 + 30 * len(ARENAS)):
    game.frame(Input(160, 90))
moment = "play"
for arena in ARENAS:
    game.play(Setup(arena=arena))
"""


def printed_by(program):
    return subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()


def test_the_menu_and_a_match_need_neither_the_editor_nor_models_nor_the_network():
    modules = printed_by(_FIRST_SCREENS)
    assert "game.app.activities.match" in modules
    assert [name for name in modules if re.match(r"game\.(editor|models|net\.(client|room|election))\b", name)] == []


def test_the_menu_prepares_every_arena_a_part_at_a_time_so_that_a_match_builds_none():
    moments = Counter(printed_by(_MESHES_BUILT))
    del moments["start"]
    assert "play" not in moments and set(moments.values()) == {1} and len(moments) >= len(ARENAS)
