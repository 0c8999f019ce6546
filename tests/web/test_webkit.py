"""The game in WebKitGTK, which shares its engine with Safari."""

import shutil
from functools import partial
from pathlib import Path

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.conftest import need
from tests.support.firefox import wait_in_firefox as wait_for
from tests.support.model_files import rigged

DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([new Uint8Array(arguments[0])], "hero.glb"));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
"""
LOAD_SECONDS = 180


@pytest.fixture
def webkit(display):
    driver = need(shutil.which("WebKitWebDriver"), "needs WebKitWebDriver, from the package webkit2gtk-driver")
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with WebKitGTK(options, WebKitGTKService(driver, env=display)) as browser:
        yield browser


def test_a_match_a_model_and_a_repeat_visit_that_finds_the_model(webkit, address):
    wait = partial(wait_for, webkit, seconds=LOAD_SECONDS)
    # An automated session is a private one, where WebKit empties a cache that no page has open. So a window holds it.
    webkit.get(f"{address}NOTICES.txt")
    webkit.execute_script(
        "return caches.open(arguments[0]).then((cache) => void (window.held = cache))", f"snapshot of {address}"
    )
    webkit.switch_to.new_window("window")

    webkit.get(f"{address}?scale=0.25&play=demo")
    wait("s.match.players.some((each) => each.throws) && s.frame.triangles > 1000")
    assert webkit.execute_script("return performance.getEntriesByName('simulation is compiled').length") == 1
    wait("dataset.kept")

    webkit.get(f"{address}?scale=0.25&play=playground")
    wait("true")
    assert webkit.execute_script("return performance.getEntriesByName('snapshot restored').length") == 1
    webkit.execute_script(DROP, list(rigged("mixamo").binary()))
    wait("s.model?.build === 'rigged' && document.getElementById('preview')")

    webkit.get(f"{address}?scale=0.25&play=playground")
    wait("s.model?.name === 'hero.glb'")
