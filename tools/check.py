"""`./build.sh test`: installs what the tests need where it may, builds the site, then lints and tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.paths import ROOT
from tools.chromium import find_chromium
from web.cache import announce, cache_folder

_FROM_CONDA = {"actionlint": "1.7.12", "geckodriver": "0.36"}


def _install_system_tools() -> None:
    """Only as root on a Debian-like system, as in a container: this never asks for a password."""
    wanted = {"chromium": find_chromium(), "redis-server": shutil.which("redis-server")}
    if sys.platform == "linux":
        wanted |= {"xvfb": shutil.which("Xvfb"), "xdotool": shutil.which("xdotool"), "git": shutil.which("git")}
        wanted["firefox-esr"] = shutil.which("firefox-esr")
    lacking = [package for package, found in wanted.items() if not found]
    if lacking and shutil.which("apt-get") and os.geteuid() == 0:
        announce(f"Installing {', '.join(lacking)}")
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-q"], env=environment)
        subprocess.run(["apt-get", "install", "-qy", *lacking], env=environment)
    elif lacking:
        announce(f"Not installed: {', '.join(lacking)}. The tests that need them will be skipped")


def find_tool(name: str) -> str | None:
    """One of those that come from conda-forge."""
    return shutil.which(name) or shutil.which(_folder_of(name) / "bin" / name)


def _folder_of(name: str) -> Path:
    return cache_folder() / f"{name}-{_FROM_CONDA[name]}"


def _install_from_conda() -> None:
    for name, version in _FROM_CONDA.items():
        if not find_tool(name) and shutil.which("micromamba"):
            announce(f"Installing {name}")
            command = ["micromamba", "create", "-qy", "-p", str(_folder_of(name)), "-c", "conda-forge"]
            subprocess.run([*command, f"{name}={version}"])


def main(pytest_options: list[str]) -> int:
    _install_system_tools()
    _install_from_conda()
    tests = ["pytest", "--numprocesses=2", "--dist=loadfile", *pytest_options]
    for step in (["web"], ["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], tests):
        announce(f"python -m {' '.join(step)}")
        if status := subprocess.run([sys.executable, "-m", *step], cwd=ROOT).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
