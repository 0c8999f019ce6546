import os
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support.processes import running

_QUICK = settings(
    derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.register_profile("quick", _QUICK)
settings.register_profile("thorough", _QUICK, derandomize=False, max_examples=1500, phases=[Phase.generate])
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "address"} & set(item.fixturenames):
            item.add_marker("browser")


@pytest.fixture(scope="session", autouse=True)
def own_data_folder(tmp_path_factory):
    os.environ["DODGEBALL_DATA"] = str(tmp_path_factory.mktemp("data"))


def need(found, reason):
    """Skip on a machine that lacks something, except in CI, where nothing may skip."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    from game.site.build import build_site

    return build_site(tmp_path_factory.mktemp("host") / "some" / "sub path")


@pytest.fixture(scope="session")
def address(site):
    """The site on a plain static host, under a sub-path."""
    from tools.static_host import serving

    with serving(site.parent.parent) as root:
        yield f"{root}some/sub%20path/"


@pytest.fixture(scope="session")
def browser():
    from tools.chromium import chromium, find_chromium

    need(find_chromium(), "needs Chromium or Chrome: install one, or name it in DODGEBALL_CHROMIUM")
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A test that uses it fails on any error that the page does not catch."""
    errors = []
    with browser.new_page(viewport={"width": 960, "height": 540}) as opened:
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert errors == []


@pytest.fixture(scope="session")
def display():
    """The environment of a program that is to open its window on a private X server."""
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "needs Xvfb and xdotool, on Linux")
    with running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
