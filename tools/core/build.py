"""Builds the libraries that game/compiled_core.py loads, and keeps recent ones in the cache."""

import hashlib
import shutil
import sys
import sysconfig
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from game.compiled_core import LIBRARY, PACKAGE, is_interpreted_by_choice, library_path
from game.site import pins
from game.site.download_cache import announce, cache_folder, work_folder
from game.site.patches import applied, free_lists
from game.site.programs import run_quietly
from tools.core.browser_headers import browser_headers

TARGETS = ("native", "browser")
_KEPT = 6  # libraries for each target in the cache, so that going back to a recent commit needs no build

# Fusing a multiply and an add would round differently from the interpreter, and from other processors.
_FLAGS = ["-O2", "-g0", "-w", "-DNDEBUG", "-fPIC", "-fvisibility=hidden", "-fwrapv", "-fno-strict-aliasing"]
_FLAGS += ["-fno-math-errno", "-ffp-contract=off"]
# Only WebAssembly features that Safari 16.4 has.
_WASM = ["-target", "wasm32-wasi-musl", "-mcpu=mvp+bulk_memory+mutable_globals+nontrapping_fptoint+sign_ext"]
_WASM += ["-D_WASI_EMULATED_SIGNAL", "-D_WASI_EMULATED_PROCESS_CLOCKS"]
_WASM_LINK = ["-shared", "--experimental-pic", "--no-entry", "-Bsymbolic", "--unresolved-symbols=import-dynamic"]
_WASM_LINK += ["--strip-all", "--keep-section=target_features", "--compress-relocations"]


def build_library(target: str) -> None:
    """Bring a library up to date. A machine that lacks its own Python's headers does without the native one."""
    if is_interpreted_by_choice():
        return
    with FileLock(cache_folder() / f"core-{target}.lock"):
        try:
            _update(target)
        except _NoHeaders as cause:
            announce(f"The window and the server will run interpreted: {cause}")


class _NoHeaders(Exception):
    pass


def _update(target: str) -> None:
    library = library_path(for_browser=target == "browser")
    cached = cache_folder() / "core" / f"{_recipe()}-{library.name}"
    if not cached.exists():
        _compile(target, cached)
    if library_path(for_browser=target == "browser") != library:  # A source was edited during the build.
        cached.unlink()
        _update(target)
        return
    cached.touch()
    for old in sorted(cached.parent.glob(f"*{cached.suffix}"), key=lambda path: path.stat().st_mtime)[:-_KEPT]:
        old.unlink(missing_ok=True)
    if not library.exists() or library.read_bytes() != cached.read_bytes():
        shutil.rmtree(library.parent, ignore_errors=True)  # a running game keeps the old one
        library.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(cached, library)


def _recipe() -> str:
    """A hash of everything but the sources that decides what a library holds."""
    paths = [*sorted(Path(__file__).parent.glob("*.*")), Path(free_lists.__file__)]
    scripts = [path.read_text(encoding="utf-8") for path in paths]
    parts = [*scripts, str("free-lists" in applied()), version("mypy"), version("ziglang"), pins.PYODIDE_VERSION]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:8]


def _compile(target: str, output: Path) -> None:
    headers = browser_headers() if target == "browser" else _native_headers()
    with work_folder() as work:
        announce(f"Compiling the simulation ({target}). That takes a minute or two, and DODGEBALL_INTERPRET=1 skips it")
        _run("tools.core.generate_c", target, work)
        source, built = Path(work, "core.c"), Path(work, output.name)
        flags = [*_FLAGS, f"-I{headers}", f"-I{files('mypyc') / 'lib-rt'}", f"-I{work}"]
        if target == "browser":
            _run("ziglang", "cc", *_WASM, *flags, "-c", source, "-o", f"{built}.o")
            _run("ziglang", "wasm-ld", *_WASM_LINK, f"--export=PyInit_{LIBRARY}", f"{built}.o", "-o", built)
        else:
            _run("ziglang", "cc", "-shared", "-mcpu=baseline", *flags, source, *_native_link(), "-o", built)
        output.parent.mkdir(exist_ok=True)
        built.replace(output)


def _native_headers() -> Path:
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise _NoHeaders(f"{headers} has no Python.h. On Debian and Ubuntu, that is in the package python3-dev")
    return headers


def _native_link() -> list[str]:
    if sys.platform == "win32":
        return [f"-L{Path(sys.base_prefix, 'libs')}", f"-lpython{sysconfig.get_config_var('py_version_nodot')}"]
    return ["-Wl,-undefined,dynamic_lookup"] if sys.platform == "darwin" else []


def _run(module: str, *arguments: str | Path) -> None:
    run_quietly("the simulation does not compile", sys.executable, "-m", module, *arguments, folder=PACKAGE.parent)
