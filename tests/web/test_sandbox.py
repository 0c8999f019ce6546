"""A hostile bot in each browser. It may reach nothing, and may stop only itself."""

import json
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from game.coding.sources import to_link
from tests.support.bots import bot
from tests.support.firefox import open_firefox
from tests.support.processes import eventually
from tests.support.webkit import open_webkit
from tools.static_host import serving

LOAD_SECONDS = 90
EDITOR = "document.querySelector('.cm-content')"
RUN = f"{EDITOR}.dispatchEvent(new KeyboardEvent('keydown', {{ key: 'Enter', ctrlKey: true }}))"
TYPE = f"""(insert, {{ view }} = {EDITOR}.cmTile.root) =>
  view.dispatch({{ changes: {{ from: 0, to: view.state.doc.length, insert }} }})"""
PROBLEM = "document.querySelector('#problem').textContent.trim()"
WAY_IN = "jsglobals:{self,run:(text)=>void import('data:text/javascript,'+encodeURIComponent(text))}"
KEEP_A_SECRET = "caches.open('secret').then((cache) => (window.held = cache).put('secret', new Response('')))"
# Each is a way out, in JavaScript. SPY is a server of the test's, and SITE is the game's own.
# WebKit gives the worker caches of its own, so the question there is whether they are the page's.
WAYS_OUT = {
    "fetch": "fetch(SPY + 'fetch', { mode: 'no-cors' })",
    "site": "fetch(SITE + 'release.json')",
    "xhr": "{ const r = new XMLHttpRequest(); r.open('GET', SPY + 'xhr', false); r.send() }",
    "import": "import(SPY + 'import.mjs')",
    "socket": "opened(new WebSocket(SPY.replace('http', 'ws')))",
    "events": "opened(new EventSource(SPY + 'events'))",
    "font": "new FontFace('a', `url(${SPY}font)`).load()",
    "beacon": "navigator.sendBeacon(SPY + 'beacon')",
    "worker": "replied(new Worker(data(`fetch('${SPY}worker', { mode: 'no-cors' }).then(() => postMessage(1))`)))",
    "webrtc": "new RTCPeerConnection()",
    "database": "indexedDB.open('dodgeball')",
    "caches": "caches.open('planted').then(() => caches.match(SITE + 'secret')).then((found) => found.status)",
    "files": "navigator.storage.getDirectory()",
    "storage": "localStorage.length",
    "page": "parent.document.title",
}
TRY_THEM = """
const soon = (act) => new Promise((resolve, reject) => { act(resolve, reject); setTimeout(reject, 1000); });
const opened = (thing) => soon((resolve, reject) => Object.assign(thing, { onopen: resolve, onerror: reject }));
const replied = (worker) => soon((resolve) => (worker.onmessage = resolve));
const data = (script) => `data:text/javascript,${encodeURIComponent(script)}`;
const tries = Object.entries(WAYS).map(([name, way]) => Promise.resolve().then(way).then(() => name, () => ""));
Promise.all(tries).then((names) => (self.report = `open: [${names.filter(Boolean)}]`));
"""


class Spy(BaseHTTPRequestHandler):
    def handle(self):
        self.server.visits.append(self.rfile.readline())


@pytest.fixture
def spy():
    with ThreadingHTTPServer(("127.0.0.1", 0), Spy) as server:
        server.visits = []
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def copy_with(site, folder, file, old, new):
    shutil.copytree(site, folder)
    script = (folder / file).read_text(encoding="utf-8")
    assert script.count(old) == 1
    (folder / file).write_text(script.replace(old, new), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def weakened(site, tmp_path_factory):
    """A site whose bots have all of their worker's JavaScript, as one that broke out of Python would."""
    with serving(
        copy_with(site, tmp_path_factory.mktemp("a") / "b", "lab-sandbox.mjs", "jsglobals:{}", WAY_IN)
    ) as root:
        yield root


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def driver(request, browser):
    """A function that opens an address, and one that evaluates an expression there."""
    if request.param == "chromium":
        with browser.new_page(service_workers="block") as page:
            yield page.goto, page.evaluate
    else:
        with (open_firefox if request.param == "firefox" else open_webkit)(request.getfixturevalue("display")) as other:
            yield other.get, lambda expression: other.execute_script(f"return {expression}")


def run_link(driver, address, source, mark):
    """Open a friend's link, whose code has `mark` near its top, and run its bot. Return the problem that is shown."""
    go, evaluate = driver
    go(f"{address}?scale=0.1#bot={to_link(source)}")
    eventually(lambda: mark in evaluate(f"{EDITOR}?.textContent ?? ''"), LOAD_SECONDS)
    evaluate(KEEP_A_SECRET)
    evaluate(RUN)
    return eventually(lambda: evaluate(PROBLEM), LOAD_SECONDS)


def test_a_bot_reaches_nothing_and_stops_only_itself(driver, weakened, spy):
    _go, evaluate = driver
    ways = ",".join(f"{name}: () => {way}" for name, way in WAYS_OUT.items())
    script = f"const SPY = 'http://127.0.0.1:{spy.server_port}/', SITE = '{weakened}', WAYS = {{ {ways} }};{TRY_THEM}"
    hostile = bot("if hasattr(js.self, 'report'):\n    print(js.self.report)\n    import game\nreturn Action()")
    hostile += f"\nimport js\njs.run({json.dumps(script)})"
    assert "no module called game" in run_link(driver, weakened, hostile, "hasattr")
    assert evaluate("document.querySelector('#printed').textContent.trim()") == "open: []" and spy.visits == []
    assert evaluate("caches.has('secret')") and not evaluate("caches.has('planted')")

    for body, words in (
        ("while True: pass", "Line 5: The bot took too long"),
        ("hoard = [0] * 10**8", "Line 5: The bot has used up its memory"),
        ("import js\njs.run('for (;;);')", "The bot took too long"),
    ):
        evaluate(f"void ({TYPE})({json.dumps(bot(body))})")
        evaluate(RUN)
        eventually(lambda words=words: evaluate(PROBLEM).startswith(words), LOAD_SECONDS)
        assert not evaluate("document.body.dataset.state === 'failed'")


def test_where_a_wall_is_missing_no_bot_runs(site, tmp_path, page):
    """This browser is made to ignore the frame's policy."""
    with serving(copy_with(site, tmp_path / "a", "lab.mjs", 'http-equiv="Content-Security-Policy"', "")) as root:
        problem = run_link((page.goto, page.evaluate), root, bot("print('ran')"), "ran")
    assert "no bot will run" in problem and not page.text_content("#printed").strip()
