"""Imports the simulation from its compiled library, in place of its sources. tools/core builds the library.

The library is named after a hash of the sources that it was made from. After an edit no library has that name, so
the sources run, and stale code never does. `DODGEBALL_INTERPRET=1` makes them run in any case.
"""

import hashlib
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from game.paths import STAMP

LIBRARY = "dodgeball__mypyc"  # the name of the extension module that holds all the compiled ones
PACKAGE = Path(__file__).resolve().parent
NATIVE_FOLDER, BROWSER_FOLDER = PACKAGE / "compiled" / "native", PACKAGE / "compiled" / "browser"

# What is compiled, by package or module. docs/architecture.md says why.
COMPILED = (
    "game.vector",
    "game.state_schema",
    "game.physics",
    "game.sim",
    "game.bots",
    "game.net.client.error_smoothing",
    "game.net.client.interpolation",
    "game.net.client.prediction",
    "game.net.client.state_checks",
    "game.net.room.authoritative_match",
    "game.net.room.command_buffer",
    "game.net.state_bounds",
    "game.net.wire_format",
    "game.replay.frames",
    "game.replay.playback",
    "game.render.ball_renderer",
    "game.render.ball_shapes",
    "game.render.camera",
    "game.render.canvas",
    "game.render.hit_stop",
    "game.render.renderer",
    "game.render.shadows",
    "game.render.tick_interpolation",
    "game.render.effects.bursts",
    "game.render.effects.markers",
    "game.render.effects.reflections",
    "game.render.effects.ribbons",
    "game.render.effects.sprites",
    "game.render.level.contact_shadows",
    "game.render.characters.body_language",
    "game.render.geometry.transforms",
    "game.render.characters.character_renderer",
    "game.render.characters.retargeting",
    "game.render.characters.skin",
    "game.ui.feedback.near_misses",
    "game.ui.hud.crosshair",
    "game.ui.hud.layout",
    "game.ui.hud.head_positions",
    "game.ui.hud.polar",
    "game.ui.hud.threats",
)
# These are for training, which needs the speed. The page runs their sources, so that its download is no larger.
NATIVE_ONLY = ("game.coding.episode", "game.coding.pilot", "game.coding.senses", "game.coding.spaces")
_WARNED = "_DODGEBALL_WARNED_OF_INTERPRETER"  # in the environment, so that child processes do not warn again
DECLARES_TYPES = (
    "game.content.level",
    "game.content.rules",
    "game.content.things",
    "game.content.values",
    "game.net.messages",
    "game.net.room.saved_play",
    "game.net.room.scorebook",
    "game.net.room.tick_messages",
    "game.problems",
)  # not compiled, but the compiled code checks values against its types


def is_interpreted_by_choice() -> bool:
    return os.environ.get("DODGEBALL_INTERPRET", "") not in ("", "0")


def sources(names: Sequence[str] = COMPILED) -> dict[str, Path]:
    """The source file of each compiled module, by the module's name."""
    roots = [PACKAGE.parent.joinpath(*name.split(".")) for name in names]
    paths = [path for root in roots for path in (root.rglob("*.py") if root.is_dir() else [root.with_suffix(".py")])]
    found = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path for path in paths}
    return {name: found[name] for name in sorted(found) if not name.endswith("__init__")}


def source_files() -> set[str]:
    """The paths of the sources that the browser has compiled, from the project's root."""
    return {path.relative_to(PACKAGE.parent).as_posix() for path in sources().values()}


def compiled_for(browser: bool) -> tuple[str, ...]:
    return COMPILED if browser else COMPILED + NATIVE_ONLY


def library_path(for_browser: bool) -> Path:
    """Where the library for the sources as they are now is, if it has been built."""
    if for_browser and (PACKAGE.parent / STAMP).exists():  # A published site has one library, and no sources for it.
        return next(BROWSER_FOLDER.iterdir())
    digest = hashlib.sha256()
    for name, path in sources(compiled_for(for_browser) + DECLARES_TYPES).items():
        digest.update(b"%b\0%b\0" % (name.encode(), path.read_bytes()))
    stem = digest.hexdigest()[:16]
    return BROWSER_FOLDER / f"{stem}.wasm" if for_browser else NATIVE_FOLDER / f"{stem}{EXTENSION_SUFFIXES[0]}"


@cache
def library() -> ModuleType | None:
    """The compiled library, or None if the sources must run."""
    if is_interpreted_by_choice():
        return None
    path = library_path(for_browser=sys.platform == "emscripten")
    try:
        loader = ExtensionFileLoader(LIBRARY, str(path))
        spec = ModuleSpec(LIBRARY, loader, origin=str(path))
        spec.has_location = True
        module = sys.modules[LIBRARY] = module_from_spec(spec)
    except ImportError as error:
        cause = f"its library does not load ({error})" if path.exists() else "these sources have not been compiled here"
        advice = "Build or install the game again to compile it"
        if _WARNED not in os.environ:
            print(f"dodgeball: the simulation runs interpreted, and slowly: {cause}. {advice}.", file=sys.stderr)
        os.environ[_WARNED] = "1"
        return None
    return module


class CompiledFinder:
    """An import hook, and the loader for what it finds."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.startswith(COMPILED + NATIVE_ONLY) and hasattr(library(), _entry_point(name)):
            return ModuleSpec(name, self, origin=LIBRARY)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Call the module's initialiser. mypyc's own way takes a library for each module, and loads slowly."""
        import ctypes

        signature = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        entry = _entry_point(spec.name)
        pointer = signature(("PyCapsule_GetPointer", ctypes.pythonapi))
        address = pointer(getattr(library(), entry), f"{LIBRARY}.{entry}".encode())
        module: ModuleType = ctypes.PYFUNCTYPE(ctypes.py_object)(address)()
        return module

    def exec_module(self, module: ModuleType) -> None:
        """The initialiser has run the module already."""


def _entry_point(module: str) -> str:
    return "init_" + module.replace(".", "___")
