"""Programs that the build fetches from conda-forge, once."""

import asyncio
import os
import shutil
from pathlib import Path

from filelock import FileLock

from game.errors import UserError
from game.site import pins
from game.site.download_cache import announce, cache_folder


def python_prefix(version: str = pins.PYODIDE_INFO["python"]) -> Path:
    """By default a native build of the Python that Pyodide is. It writes the site's bytecode, and has the C headers."""
    major, minor, _ = map(int, version.split("."))
    build = f"*_cp{major}{minor}" if minor >= 13 else "*_cpython"  # and not the free-threaded one
    return _prefix("python", version, build)


def python(version: str = pins.PYODIDE_INFO["python"]) -> Path:
    return python_prefix(version) / ("python.exe" if os.name == "nt" else "bin/python")


def _prefix(name: str, version: str, build: str) -> Path:
    folder = cache_folder() / f"{name}-{version}"
    with FileLock(cache_folder() / f"{name}.lock"):
        if not (stamp := folder / "installed").exists():
            announce(f"Fetching {name} {version} from conda-forge")
            shutil.rmtree(folder, ignore_errors=True)
            try:
                asyncio.run(_install(f"{name} =={version} {build}", folder))
            except Exception as error:  # rattler's errors have no common base
                raise UserError(f"could not fetch {name} {version} from conda-forge: {error}") from None
            stamp.touch()
    return folder


async def _install(spec: str, folder: Path) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)
