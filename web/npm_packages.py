"""The page's JavaScript libraries. npm only fetches them: each is checked against its pin, and runs no script."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from game.errors import UserError
from web import conda_packages, pins, tar_files
from web.download_cache import add_to_cache, announce, cached
from web.pins import Pin


def unpack_into(folder: Path) -> Path:
    """Make a node_modules in `folder`, where esbuild finds it, and return it."""
    modules = folder / "node_modules"
    for spec, pin in pins.NPM_PACKAGES.items():
        tar_files.unpack(package(spec, pin), modules / spec.rpartition("@")[0])
    return modules


def package(spec: str, pin: Pin) -> Path:
    if found := cached(pin):
        return found
    announce(f"Fetching {spec} with npm")
    path = os.environ["PATH"] if shutil.which("npm") else conda_packages.node_path() + os.pathsep + os.environ["PATH"]
    with TemporaryDirectory() as work:
        command = [shutil.which("npm", path=path) or "npm", "pack", "--loglevel=error", spec]
        if subprocess.run(command, cwd=work, env=os.environ | {"PATH": path}, stdout=subprocess.DEVNULL).returncode:
            raise UserError(f"npm could not fetch {spec}; its message is above")
        return add_to_cache(pin, next(Path(work).glob("*.tgz")), "npm")
