"""One level and one list of commands give the same hash on every tick, natively and in WebAssembly."""

from pathlib import Path

import msgspec
import pytest

from game.compiled_core import DECLARES_TYPES, sources
from game.content.level_reader import load_level
from game.paths import PLAYGROUND, ROOT
from game.physics import trig
from tests.support import seeded_play
from tools.chromium import run_python


def test_hashes_match_in_the_browser(page, address):
    scenes = [(load_level(path), 150) for path in sorted((ROOT / "tests" / "scenes").glob("*.toml"))]
    cases = msgspec.to_builtins([(load_level(PLAYGROUND), 900), *scenes])
    theirs = run_python(page, address, Path(seeded_play.__file__).read_text(encoding="utf-8"), cases)
    assert theirs == seeded_play.run(cases)
    assert len(set(theirs[0])) == 900


@pytest.mark.parametrize(
    "setup", [("classic", "park", 3, "hard"), ("brawl", "works", 6, "hard")], ids=lambda setup: setup[0]
)
def test_a_whole_match_between_bots_hashes_alike_in_the_browser(page, address, setup):
    source = Path(seeded_play.__file__).read_text(encoding="utf-8") + "\nrun = match_hashes"
    theirs = run_python(page, address, source, setup)
    assert theirs == seeded_play.match_hashes(setup)
    assert len(set(theirs)) > 1000


def test_the_page_runs_the_compiled_simulation_unless_a_source_is_edited(page, address):
    source = "def run():\n    from game.physics import trig\n    return type(trig.sin_cos).__name__, trig.RADIAN"
    assert run_python(page, address, source) == ["builtin_function_or_method", trig.RADIAN]
    paths = [*sources().values(), *sources(DECLARES_TYPES).values()]  # `pygbag .` packs them, and a site does not.
    files = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    files["game/physics/trig.py"] += "RADIAN = 2.0"
    page.unroute_all()
    assert run_python(page, address, source, files=files) == ["function", 2.0]
