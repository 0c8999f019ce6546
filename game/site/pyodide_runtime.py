"""Gathers what the page needs to run Python: Pyodide, and the wheels."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from game.errors import UserError
from game.site import pins
from game.site.download_cache import add_to_cache, announce, cache_folder, cached, download, mark_as_used, sha256
from game.site.node import node_modules
from game.site.pins import Pin
from game.site.programs import run_quietly

_COMPILE_SCRIPT = Path(__file__).with_name("compile_pygame.sh")


def release_url() -> str:
    return os.environ.get("DODGEBALL_PYODIDE_URL") or pins.PYODIDE_RELEASE


def pyodide() -> list[Path]:
    """Pyodide's own files, with the standard library last."""
    names = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"
    return [node_modules() / "pyodide" / name for name in names]


def wheels() -> list[Path]:
    return [*map(wheel, pins.WHEELS), pygame()]


def wheel(pin: Pin) -> Path:
    if path := cached(pin):
        return path
    name, version = pin.name.split("-")[:2]
    with TemporaryDirectory() as work:
        target = ["--platform", pins.PLATFORM, "--python-version", pins.PYTHON_VERSION, "--only-binary=:all:"]
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", work, *target, f"{name}=={version}"]
        run_quietly(f"pip could not download {pin.name}", *command)
        return add_to_cache(pin, next(Path(work).glob("*.whl")), "pip")


def pygame(pin: Pin = pins.PYGAME) -> Path:
    """Return Pyodide's own pygame-ce wheel if it can be downloaded, and otherwise compile one."""
    choice = os.environ.get("DODGEBALL_RUNTIME", "")
    if choice not in ("", "source"):
        raise UserError(f"DODGEBALL_RUNTIME is {choice!r}: set it to `source`, or leave it unset")
    if choice:
        return _compiled(pin.name, "DODGEBALL_RUNTIME=source asks for pygame-ce to be compiled")
    try:
        return cached(pin) or download(pin, release_url())
    except UserError as error:
        return _compiled(pin.name, str(error))


def missing_build_tools() -> list[str]:
    """List what compile_pygame.sh lacks. It takes its compiler from conda-forge and SDL's sources from Debian 12."""
    missing = [tool for tool in ("bash", "apt-get", "micromamba") if not shutil.which(tool)]
    if sys.platform != "linux" or platform.freedesktop_os_release().get("VERSION_CODENAME") != "bookworm":
        missing.insert(0, "Debian 12")
    return missing


def _compiled(name: str, reason: str) -> Path:
    folder = cache_folder() / f"pygame-{sha256(_COMPILE_SCRIPT)[:16]}"
    path, record = folder / name, folder / "sha256"
    if path.exists() and record.exists() and record.read_text() == sha256(path):
        mark_as_used(folder)
        return path
    if missing := missing_build_tools():
        raise UserError(
            f"{reason}. Compiling pygame-ce for the browser needs {' and '.join(missing)}, which this machine lacks. "
            "With a network connection, and DODGEBALL_RUNTIME unset, it is downloaded and no compiler is needed"
        )
    announce(f"{reason}.\n    Compiling pygame-ce for the browser: a few minutes and 2 GB of disk, once")
    folder.mkdir(exist_ok=True)
    stdlib = pyodide()[-1]
    if subprocess.run(["bash", _COMPILE_SCRIPT, path, cache_folder() / "toolchain", stdlib, sys.executable]).returncode:
        raise UserError("compiling pygame-ce failed; the cause is above")
    record.write_text(sha256(path))
    shutil.rmtree(cache_folder() / "toolchain", ignore_errors=True)
    return path
