"""Copies installed outside the checkout, and the workflows."""

import os
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pygame
import pytest
from uv import find_uv_bin

from game.paths import ROOT
from tests.conftest import need
from tests.support.processes import SCRIPTS, find_window, running
from tools.check import find_tool
from tools.chromium import open_game


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository with the working tree as its only commit, so that uncommitted changes are tested too."""
    need(shutil.which("git") and (ROOT / ".git").exists(), "needs git, and a clone")
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run([*git, "init", "-q", folder], check=True)
    for step in (["add", "-A"], ["commit", "-qm", "Everything"]):
        subprocess.run([*git, "--git-dir", folder / ".git", "--work-tree", ROOT, *step], cwd=ROOT, check=True)
    subprocess.run([*git, "checkout", "-q", "."], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def dodgeball(request, repository, tmp_path_factory):
    """The `dodgeball` command, installed in its own virtual environment.

    uv fills an isolated build environment in a tenth of pip's time. pip runs the same build for `./build.sh`.
    """
    folder = tmp_path_factory.mktemp(request.param)

    def uv(*arguments):
        subprocess.run([find_uv_bin(), *arguments, "--quiet", "--system-certs"], cwd=folder, check=True)

    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":  # The wheel is built from a source archive.
        uv("build", "--python", sys.executable, "--out-dir", folder, repository)
        source = next(folder.glob("*.whl"))
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python", "venv", source)
    return folder / "venv" / SCRIPTS.name / "dodgeball"


@pytest.fixture(autouse=True)
def outside_the_checkout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_shot(dodgeball):
    result = subprocess.run([dodgeball, "shot", "--out", "shot.png"], check=True, capture_output=True, text=True)
    assert "interpreted" not in result.stderr
    assert pygame.surfarray.array3d(pygame.image.load("shot.png")).std() > 30


def test_window(dodgeball, display):
    with running([dodgeball], env=os.environ | {"DISPLAY": display["DISPLAY"]}) as game:
        assert find_window(display)[1] == "Dodgeball: Playground" and game.poll() is None


def test_serve(dodgeball, page):
    with running([dodgeball, "serve", "--port", "0"]) as server:
        address = next(found[0] for line in server.stdout if (found := re.search(r"http://localhost:\d+/", line)))
        assert urlopen(f"{address}healthz").read() == b"ok\n"
        assert b"Mozilla Public License" in urlopen(f"{address}NOTICES.txt").read()
        open_game(page, address)
        assert page.evaluate("dodgeball.state().frame.triangles") > 1000
        assert b"game_compiled" in urlopen(f"{address}release.json").read()


def test_it_takes_no_import_name_but_its_own(dodgeball):
    listing = "from importlib.metadata import files; print(*{file.parts[0] for file in files('dodgeball')})"
    names = subprocess.check_output([dodgeball.with_name("python"), "-c", listing], text=True).split()
    assert {name for name in names if name.isidentifier() or name.endswith(".py")} - {"dodgeball"} == {"game"}


@pytest.mark.parametrize("workflow", sorted(ROOT.glob(".github/workflows/*.yml")), ids=lambda path: path.name)
def test_each_workflow_is_valid(workflow):
    actionlint = need(find_tool("actionlint"), "needs actionlint")
    assert subprocess.run([actionlint, workflow]).returncode == 0
