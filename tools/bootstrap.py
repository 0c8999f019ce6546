"""Sets up .venv, compiles and builds the site, then serves, tests or measures it. Needs the standard library only."""

import argparse
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python"
# A change to any of these files triggers a new install.
_INPUTS = [ROOT / name for name in ("pyproject.toml", "package-lock.json", "hatch_build.py", "tools/brotli_decoder.py")]
_INPUTS += sorted([*ROOT.glob("game/render/loops/*"), *ROOT.glob("tools/codecs/*.*")])
_OUTPUTS = (
    "game/render/pixels.native",
    "game/render/pixels.wasm",
    "game/site/brotli_decoder.wasm",
    "game/models/codecs/wasm",
)
_MODULES = {"build": ["game.site"], "serve": ["game", "serve"], "test": ["tools.check"], "bench": ["tools.bench"]}


def install(for_tests: bool) -> None:
    stamp = VENV / "installed"
    digest = hashlib.sha256(os.fsencode(ROOT) + b"".join(path.read_bytes() for path in _INPUTS)).hexdigest()
    wanted = f"{digest}+test" if for_tests else digest
    complete = all(path.exists() for path in (stamp, PYTHON, *(ROOT / name for name in _OUTPUTS)))
    if complete and stamp.read_text().startswith(wanted):
        return
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        print("==> Creating .venv", flush=True)
        if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
            sys.exit("Could not create .venv. On Debian and Ubuntu, Python's venv module is the package python3-venv.")
    print("==> Installing the game and its libraries, and compiling its pixel loops (a minute or two)", flush=True)
    target = ".[compile,test]" if for_tests else ".[compile]"
    if subprocess.run([PYTHON, "-m", "pip", "install", "--editable", target], cwd=ROOT).returncode:
        sys.exit("pip could not install the game; its message is above. The first build needs a network.")
    stamp.write_text(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whatever Python there is)
        sys.exit(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(prog="build.sh", description=__doc__)
    parser.add_argument("command", nargs="?", choices=list(_MODULES), default="build")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="passed on: --port N to serve, or pytest's to test")
    args = parser.parse_args()
    install(for_tests=args.command in ("test", "bench"))
    if status := subprocess.run([PYTHON, "-m", "tools.core"], cwd=ROOT).returncode:
        return status
    command = [str(PYTHON), "-m", *_MODULES[args.command], *args.options]
    os.chdir(ROOT)
    if os.name != "nt":  # so that a signal to this process reaches the server
        os.execv(PYTHON, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
