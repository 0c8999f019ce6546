"""Runs a plain `pygbag .` in a checkout, which serves the latest build with the game packed afresh."""

import os
import subprocess
from contextlib import contextmanager
from urllib.request import urlopen

from tests.support.processes import SCRIPTS, eventually, free_port, running


@contextmanager
def pygbag_server(checkout):
    port = free_port()
    environment = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    command = [SCRIPTS / "pygbag", "--port", str(port), "."]
    with running(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        eventually(lambda: urlopen(f"http://localhost:{port}/").read())
        yield f"http://localhost:{port}/"
