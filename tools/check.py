"""`./build.sh test`: installs what the tests need where it may, builds the site, then lints and tests."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.paths import ROOT
from game.site.download_cache import announce, cache_folder
from tools.chromium import find_chromium

_FOR_BROWSER_TESTS = ("chromium", "firefox-esr", "coturn", "webkit2gtk-driver")
_FROM_CONDA = {"actionlint": "1.7.12", "geckodriver": "0.36"}


def _install_system_tools(browsers: bool) -> None:
    """Only as root on a Debian-like system, as in a container: this never asks for a password."""
    wanted = {"chromium": find_chromium(), "redis-server": shutil.which("redis-server")}
    if sys.platform == "linux":
        wanted |= {"xvfb": shutil.which("Xvfb"), "xdotool": shutil.which("xdotool"), "git": shutil.which("git")}
        wanted |= {"firefox-esr": shutil.which("firefox-esr"), "coturn": shutil.which("turnserver")}
        wanted["webkit2gtk-driver"] = shutil.which("WebKitWebDriver")
    lacking = [
        package for package, found in wanted.items() if not found and (browsers or package not in _FOR_BROWSER_TESTS)
    ]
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


def main(options: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="build.sh test", allow_abbrev=False, epilog="Other options go to pytest.")
    parser.add_argument("--quick", action="store_true", help="leave out the tests that need a browser")
    parser.add_argument("--all", action="store_true", help="add the slow tests, as before a release or an upgrade")
    given, pytest_options = parser.parse_known_args(options)
    _install_system_tools(browsers=not given.quick)
    _install_from_conda()
    left_out = [f"not {marker}" for marker, is_out in (("browser", given.quick), ("slow", not given.all)) if is_out]
    selection = ["-m", " and ".join(left_out), "--dist=worksteal" if given.quick else "--dist=loadfile"]
    steps = [
        ["python", "-m", "game.site"],
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports", "--no-cache"],
        ["python", "-m", "tools.check_js"],
        ["pytest", "--numprocesses=2", *selection, *pytest_options],
    ]
    for program, *arguments in steps:
        announce(" ".join([program, *arguments]))
        if status := subprocess.run([Path(sys.executable).with_name(program), *arguments], cwd=ROOT).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
