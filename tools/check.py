"""`./build.sh test`: installs what the tests need where it may, builds the site, then lints and tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.paths import ROOT
from tools.chromium import find_chromium
from web.cache import announce, cache_folder

_ACTIONLINT = "1.7.12"


def _install_system_tools() -> None:
    """Only as root on a Debian-like system, as in a container: this never asks for a password."""
    wanted = {"chromium": find_chromium(), "redis-server": shutil.which("redis-server")}
    if sys.platform == "linux":
        wanted |= {"xvfb": shutil.which("Xvfb"), "xdotool": shutil.which("xdotool"), "git": shutil.which("git")}
    lacking = [package for package, found in wanted.items() if not found]
    if lacking and shutil.which("apt-get") and os.geteuid() == 0:
        announce(f"Installing {', '.join(lacking)}")
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-q"], env=environment)
        subprocess.run(["apt-get", "install", "-qy", *lacking], env=environment)
    elif lacking:
        announce(f"Not installed: {', '.join(lacking)}. The tests that need them will be skipped")


def find_actionlint() -> str | None:
    return shutil.which("actionlint") or shutil.which(_actionlint_folder() / "bin" / "actionlint")


def _actionlint_folder() -> Path:
    return cache_folder() / f"actionlint-{_ACTIONLINT}"


def _install_actionlint() -> None:
    if not find_actionlint() and shutil.which("micromamba"):
        announce("Installing actionlint")
        subprocess.run(
            [
                "micromamba",
                "create",
                "-qy",
                "-p",
                _actionlint_folder(),
                "-c",
                "conda-forge",
                f"actionlint={_ACTIONLINT}",
            ]
        )


def main(pytest_options: list[str]) -> int:
    _install_system_tools()
    _install_actionlint()
    for step in (["web"], ["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["pytest", *pytest_options]):
        announce(f"python -m {' '.join(step)}")
        if status := subprocess.run([sys.executable, "-m", *step], cwd=ROOT).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
