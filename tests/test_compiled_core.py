"""The compiled simulation is what runs, is never stale, and does what its sources do."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from types import BuiltinFunctionType

import pytest

from game import compiled_core
from game.compiled_core import PACKAGE, library_path, sources
from game.content.arenas import shipped
from game.paths import ROOT
from game.physics.trig import sin_cos
from game.site.build import build_site
from tests.conftest import need
from tests.support import seeded_play
from tools.core import build

SAFARI_16_4 = {
    *("bulk-memory", "bulk-memory-opt", "call-indirect-overlong", "multivalue", "mutable-globals"),
    *("nontrapping-fptoint", "reference-types", "sign-ext", "simd128"),
}


@pytest.fixture(autouse=True)
def compiled():
    need(compiled_core.library(), "needs the compiled simulation")


def python(source, folder=ROOT, **environment):
    command, environment = [sys.executable, "-c", source], os.environ | environment
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True)


def test_every_listed_module_is_the_compiled_one():
    assert isinstance(sin_cos, BuiltinFunctionType) and len(sources()) > 60
    assert [name for name in sources() if import_module(name).__file__.endswith(".py")] == []


@pytest.mark.parametrize(
    "call",
    [
        "match_hashes(('classic', 'park', 1, 'hard'))",
        pytest.param("match_hashes(('brawl', 'works', 1, 'hard'))", marks=pytest.mark.slow),
        "[world.hash() for world in random_play(shipped('playground'), 400)]",
    ],
)
def test_the_sources_give_the_same_hashes(call):
    source = f"from tests.support.seeded_play import *; import json, game; print(json.dumps({call}))"
    result = python(source + "; assert game.vector.__file__.endswith('.py')", DODGEBALL_INTERPRET="1")
    hashes = json.loads(result.stdout)
    assert hashes == eval(call, vars(seeded_play) | {"shipped": shipped})
    assert len(set(hashes)) >= 400 and result.stderr == ""


def test_an_edited_source_runs_at_once_and_the_game_says_so_once(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__"))
    source = "import game.sim.world; from game.physics.units import SKIN; print(SKIN)"
    assert (result := python(source, tmp_path)).stdout == "0.001\n" and result.stderr == ""
    units = tmp_path / "game" / "physics" / "units.py"
    units.write_text(units.read_text().replace("= 0.001", "= 0.002"))
    assert (result := python(source, tmp_path)).stdout == "0.002\n"
    assert result.stderr.count("runs interpreted") == 1 == result.stderr.count("\n")


@pytest.mark.slow
def test_a_missing_native_library_does_not_keep_the_browsers_from_the_site(tmp_path, monkeypatch):
    need(library_path(for_browser=True).exists(), "needs the browser's library")
    monkeypatch.setenv(compiled_core._WARNED, "1")  # Otherwise the warning sets it for good, and silences later ones.
    monkeypatch.setattr(compiled_core, "NATIVE_FOLDER", tmp_path / "none")
    monkeypatch.setattr(compiled_core, "library", compiled_core.library.__wrapped__)
    assert compiled_core.library() is None
    assert list(build_site(tmp_path / "site").glob("runtime/game_compiled.zip*"))


def test_a_damaged_library_is_passed_over(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / library_path(for_browser=False).relative_to(ROOT)).write_bytes(b"damaged")
    result = python("from game.physics.trig import sin_cos; print(sin_cos(90)[0])", tmp_path)
    assert result.stdout == "1.0\n" and "its library does not load" in result.stderr


def test_only_compiled_modules_have_final_constants():
    """mypyc copies a Final value into the code that uses it, where an edit of its own file would not reach it."""
    others = set(PACKAGE.rglob("*.py")) - set(sources(compiled_core.compiled_for(browser=False)).values())
    names = {path: {getattr(node, "id", None) for node in ast.walk(ast.parse(path.read_bytes()))} for path in others}
    assert len(names) > 100 and [path for path in others if "Final" in names[path]] == []


@pytest.mark.slow
def test_types_that_a_new_library_upsets_do_not_stop_the_translation_to_c(tmp_path):
    for name in ("game", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "package.json"):
        shutil.copy(ROOT / name, tmp_path)
    with (tmp_path / "game/array_math.py").open("a") as imported, (tmp_path / "game/vector.py").open("a") as compiled:
        imported.write("def wrong() -> int: return 'text'\n")
        compiled.write("def only_unclear() -> float: return float(2 ** len('text'))  # type: ignore\n")
    subprocess.run([sys.executable, "-m", "tools.core.generate_c", "native", "."], cwd=tmp_path, check=True)
    assert "only_unclear" in (tmp_path / "core.c").read_text("utf-8")


def test_a_type_error_in_a_compiled_module_stops_the_build(tmp_path):
    for name in ("game", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "package.json", tmp_path)
    with (tmp_path / "game/vector.py").open("a") as compiled:
        compiled.write("def wrong() -> int: return 'text'\n")
    command, environment = [sys.executable, "-m", "tools.core", "--only", "native"], {"DODGEBALL_CACHE": "cache"}
    result = subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 1 and re.search(r"does not compile:\s+game.vector.py:\d+", result.stderr)


def test_without_pythons_headers_the_build_says_so_and_goes_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DODGEBALL_CACHE", str(tmp_path))
    monkeypatch.setattr(build.sysconfig, "get_path", lambda _: str(tmp_path))
    build.build_library("native")
    assert re.search("will run interpreted.*python3-dev", capsys.readouterr().out)


@pytest.mark.parametrize(
    "path", [library_path(for_browser=True), PACKAGE / "render" / "pixels.wasm"], ids=["core", "pixels"]
)
def test_the_webassembly_needs_nothing_that_safari_16_4_lacks(path):
    """The linker lists the features of all its inputs in the module's last section."""
    section = need(path.exists() and path.read_bytes(), "needs the browser's library").rpartition(b"target_features")[2]
    features = {name.decode() for name in re.findall(rb"\+.([a-z0-9-]+)", section, re.DOTALL)}
    assert len(features) == section[0] and features <= SAFARI_16_4
