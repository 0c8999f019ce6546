"""Sets up .venv, compiles and builds the site, then serves, tests or measures it. Needs the standard library only."""

import argparse
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / os.environ.get("DODGEBALL_VENV", ".venv")
PYTHON = VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python"
_INPUTS = [ROOT / "pyproject.toml"]  # A change to this triggers a new install.
_MODULES = {"build": "game.site", "serve": "tools.serve", "test": "tools.check", "bench": "tools.bench"}
_MODULES["test-pythons"] = "tools.check_pythons"


def install(for_tests: bool) -> None:
    stamp = VENV / "installed"
    digest = hashlib.sha256(os.fsencode(ROOT) + b"".join(path.read_bytes() for path in _INPUTS)).hexdigest()
    wanted = f"{digest}+test" if for_tests else digest
    if PYTHON.exists() and stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print(f"==> Installing the game's libraries into {VENV.name}", flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        advice = "On Debian and Ubuntu, Python's venv module is the package python3-venv."
        _run_quietly(f"Could not create {VENV.name}. {advice}", sys.executable, "-m", "venv", "--clear", VENV)
    # pip would install the libraries twice, once only to build the package. Most of their modules are never imported,
    # so none is compiled in advance.
    failure = "pip could not install the game. The first build needs a network."
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--no-compile"]
    _run_quietly(failure, *pip, *_requirements(for_tests))
    _run_quietly(failure, *pip, "--no-deps", "--no-build-isolation", "--editable", ROOT)
    stamp.write_text(wanted)


def _requirements(for_tests: bool) -> list[str]:
    import tomllib  # An older Python lacks it, and must get as far as being told so.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = ["compile", "test", "train"] if for_tests else ["compile"]
    return [*project["dependencies"], *(each for extra in extras for each in project["optional-dependencies"][extra])]


def _run_quietly(failure: str, *command: "str | Path") -> None:
    environment = os.environ | {"HATCH_BUILD_NO_HOOKS": "true"}  # tools.prepare does the hook's work.
    result = subprocess.run(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        sys.exit(f"{result.stdout.decode(errors='replace')}\n{failure}")


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whatever Python there is)
        sys.exit(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(prog="build.sh", description=__doc__)
    parser.add_argument("command", nargs="?", choices=list(_MODULES), default="build")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="passed on: --port N to serve, or pytest's to test")
    args = parser.parse_args()
    install(for_tests=args.command in ("test", "bench"))
    draft = ["--draft", "--no-fbx"] if args.command == "serve" else []
    if status := subprocess.run([PYTHON, "-m", "tools.prepare", *draft], cwd=ROOT).returncode:
        return status
    command = [str(PYTHON), "-m", _MODULES[args.command], *args.options]
    os.chdir(ROOT)
    if os.name != "nt":  # so that a signal to this process reaches the server
        os.execv(PYTHON, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
