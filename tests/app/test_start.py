"""What the start imports, and what it builds ahead of time."""

import re
import subprocess
import sys

from game.app import arena_cache
from game.app.game import Game
from game.content.arenas import ARENAS
from game.match_setup import Setup
from game.paths import ROOT
from game.render.level import level_meshes
from game.ui.controls import Input

NOT_FOR_A_MATCH = (
    *("game.editor", "game.models", "game.net.client", "game.net.messages", "game.net.room"),
    *("game.content.level_writer", "game.app.activities.playground", "game.app.activities.model_preview"),
    *("numpy.ma", "numpy.random", "base64", "difflib", "statistics", "tempfile", "zipfile"),
)
_FIRST_FRAMES = """
import sys
from types import SimpleNamespace

import msgspec, numpy, pygame

unwanted = tuple(f"{name}." for name in sys.argv[1:])
for name in [name for name in sys.modules if f"{name}.".startswith(unwanted)]:
    del sys.modules[name]  # What a library imports is not the game's doing.
sys.modules["page"] = SimpleNamespace()
sys.modules["pyodide.ffi"] = SimpleNamespace(JsBuffer=bytes, JsProxy=object, create_proxy=None, to_js=None)

from game.content.arenas import ARENAS
from game.host.browser import PageGame

game, inputs = PageGame(), '{"width": 160, "height": 90}'
game.model_library.is_loaded("dummy.model")
game.use_settings('{"format": 1}')
game.show_menu_background()
game.frame_json(inputs)
for arena in ARENAS:
    game.play_address('{"arena": "%s"}' % arena, False)
    game.frame_json(inputs)
print("imported:", *(name for name in sys.modules if f"{name}.".startswith(unwanted)))
"""


def test_the_menu_and_a_match_import_only_what_they_need():
    command = [sys.executable, "-c", _FIRST_FRAMES, *NOT_FOR_A_MATCH]
    assert subprocess.check_output(command, cwd=ROOT, text=True).splitlines()[-1] == "imported:"


def test_the_game_calls_nothing_that_needs_the_parts_of_numpy_that_the_site_leaves_out():
    call = re.compile(r"np\.(linalg\.|ma\.|(nan)?(median|percentile|quantile)\(|\w+1d\(|unique\((?!.*return_))")
    assert [path.name for path in (ROOT / "game").rglob("*.py") if call.search(path.read_text("utf-8"))] == []


def test_the_menu_prepares_every_arena_a_part_at_a_time(monkeypatch):
    arena_cache._shipped.cache_clear()
    game, built = Game(), []
    game.show_menu_background()

    def counted(build):
        return lambda *arguments: built.append(build) or build(*arguments)

    for name in ("Boxes", "ground_meshes", "Scenery"):
        monkeypatch.setattr(level_meshes, name, counted(getattr(level_meshes, name)))
    parts_by_frame = []
    for _ in range(75 + 30 * len(ARENAS)):
        game.frame(Input(160, 90))
        parts_by_frame.append(len(built))
        built.clear()
    assert max(parts_by_frame) == 1

    for arena in ARENAS:
        game.play(Setup(arena=arena))
    assert not built
