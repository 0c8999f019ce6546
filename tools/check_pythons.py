"""`./build.sh test-pythons` runs the quick tests on the oldest and the newest Python that the game supports."""

import os
import subprocess
import sys
from pathlib import Path

from game.errors import UserError
from game.paths import ROOT
from game.site import conda_packages
from game.site.download_cache import announce

_OLDEST = "3.11.2"  # Debian 12's


def _oldest_python() -> Path:
    """The system's own if it is that version, since Debian patches its Python."""
    system = Path("/usr/bin/python3")
    if system.exists() and subprocess.check_output([system, "--version"], text=True).split() == ["Python", _OLDEST]:
        return system
    return conda_packages.python(_OLDEST)


def main(options: list[str]) -> None:
    for name, python in (("oldest", _oldest_python()), ("newest", conda_packages.python())):
        announce(f"The quick tests on the {name} Python, {python}")
        command = [str(python), "tools/bootstrap.py", "test", "--quick", *options]
        if subprocess.run(command, cwd=ROOT, env=os.environ | {"DODGEBALL_VENV": f".venv-{name}"}).returncode:
            raise UserError(f"the tests fail on {python}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except UserError as error:
        sys.exit(f"test-pythons: {error}")
