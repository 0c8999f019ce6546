"""The game in WebKitGTK, which shares its engine with Safari."""

from functools import partial

import pytest

from tests.support.firefox import wait_in_firefox as wait_for
from tests.support.model_files import rigged
from tests.support.webkit import open_webkit

DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([new Uint8Array(arguments[0])], "hero.glb"));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
"""
LOAD_SECONDS = 180


@pytest.fixture
def webkit(display):
    with open_webkit(display) as browser:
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
