"""Importing models in real Chromium."""

import re

import pytest

from game.paths import ROOT
from tests.support.model_files import png, rigged
from tests.support.processes import eventually
from tools.chromium import LOAD_MS, open_game
from tools.page_objects import Player, press_in_more

QUERY = "play=playground&scale=0.25"
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of Object.entries(files)) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
STORE = """([key, bytes]) => new Promise((resolve) => {
  indexedDB.open("dodgeball").onsuccess = ({ target: { result } }) => {
    const transaction = result.transaction("files", "readwrite");
    transaction.objectStore("files").put(new Uint8Array(bytes), key);
    transaction.oncomplete = () => resolve();
  };
})"""
# For a worker. As in WebKit, finalizers run during a synchronous read. Here they all do, whether due or not.
FINALIZE_IN_READS = """
{
  const due = [], { readAsArrayBuffer } = FileReaderSync.prototype;
  self.FinalizationRegistry = class {
    constructor(finalize) { this.finalize = finalize; }
    register(target, held) { due.push(() => this.finalize(held)); }
    unregister() {}
  };
  FileReaderSync.prototype.readAsArrayBuffer = function (blob) {
    console.log(`finalizing ${due.length}`);
    for (const finalize of due.splice(0)) try { finalize(); } catch (error) { reportError(error); }
    return readAsArrayBuffer.call(this, blob);
  };
}
"""


def begin_worker_with(page, script):
    def send(route):
        route.fulfill(response=(sent := route.fetch()), body=script + sent.text())

    page.route("**/import-worker.mjs*", send)


def pick(page, name, data):
    with page.expect_file_chooser() as chooser:
        press_in_more(page, "#model-pick")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_model_is_imported_found_after_a_reload_and_removed(page, address):
    open_game(page, address, QUERY)
    player = Player(page)
    pick(page, "<b>hero.glb", rigged("mixamo").binary())
    page.wait_for_selector("#import-progress")
    player.pass_frames(2)
    page.wait_for_selector("#preview", timeout=LOAD_MS)
    assert page.inner_text("#model-name") == "<b>hero.glb"
    page.click("#model-turn")
    page.click("#model-turn")
    page.click("#model-done")
    imported = {"name": "<b>hero.glb", "build": "rigged", "up": "+y", "turns": 2}
    assert player.state()["model"] == imported

    pick(page, "cut.glb", rigged("mixamo").binary()[:-99])
    page.wait_for_selector("#notice", timeout=LOAD_MS)
    assert "cut.glb: it is cut short" in page.inner_text("#notice") and player.state()["model"] == imported
    eventually(lambda: player.state() and not page.workers)  # Playwright updates the list only during a call.

    open_game(page, address, QUERY)
    assert player.state()["model"] == imported
    press_in_more(page, "#model-adjust")
    page.click("#model-remove")
    page.wait_for_selector("#menu")
    open_game(page, address, QUERY)
    assert player.state()["model"] is None


@pytest.mark.slow
def test_every_codec_runs_in_the_page_and_each_role_keeps_its_model(page, address):
    fetched = []
    page.context.on("request", lambda request: fetched.extend(re.findall(r"codecs/(\w+)\.wasm", request.url)))
    open_game(page, address, QUERY)
    page.evaluate(STORE, ["dummy.model", list((ROOT / "tests/stored/format-1.model").read_bytes())])
    open_game(page, address, QUERY)
    assert (player := Player(page)).state()["model"]["name"] == "person.glb" and not fetched
    for name in ("hero-draco.glb", "hero-meshopt-webp.glb", "hero.fbx"):
        pick(page, name, (ROOT / "tests/samples" / name).read_bytes())
        page.wait_for_selector(f"#model-name >> text={name}", timeout=LOAD_MS)
        assert page.inner_text("#model-about") == "Up is +Y. It moves on its own skeleton."
        page.click("#model-done")
    assert set(fetched) == {"draco", "fbx", "meshopt", "simplifier"}

    press_in_more(page, "#model-adjust")
    page.check("#model-choice input[value$='draco.glb']")
    page.wait_for_selector("#model-name >> text=hero-draco.glb")
    page.check("#model-roles [name=worn-by-dummy]")
    page.click("#model-build")
    page.evaluate(STORE, ["flush", [0]])  # Writes finish in order.
    open_game(page, address, QUERY)
    assert player.state()["model"] == {"name": "hero-draco.glb", "build": "figure", "up": "+y", "turns": 0}
    press_in_more(page, "#model-adjust")
    page.check("#model-choice input[value='dummy.model']")
    page.wait_for_selector("#worn-by-player:checked")


@pytest.mark.parametrize(
    ("sabotage", "message"),
    [
        ("IDBObjectStore.prototype.add = () => { throw new DOMException('', 'QuotaExceededError'); }", "is full"),
        (
            "Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('', 'SecurityError'); } })",
            "is blocked",
        ),
    ],
)
def test_dropped_files_are_used_even_if_they_cannot_be_stored(page, address, sabotage, message):
    page.add_init_script(sabotage)
    open_game(page, address, QUERY)
    files = {
        "a.obj": b"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1",
        "a.mtl": b"newmtl m\nmap_Kd maps/a.png",
        "a.png": png([[(255, 0, 255, 255)]]),
    }
    page.evaluate(DROP, {name: list(data) for name, data in files.items()})
    page.wait_for_selector("#preview", timeout=LOAD_MS)
    assert message in page.inner_text("#unsaved") and Player(page).state()["model"]["name"] == "a.obj"
    assert "missing" not in page.inner_text("#preview") and "damaged" not in page.inner_text("#preview")


def test_an_importer_whose_script_fails_to_load_is_tried_again(browser, address, tmp_path):
    (model := tmp_path / "hero.glb").write_bytes(rigged("mixamo").binary())
    with browser.new_page(service_workers="block") as page:
        open_game(page, address, "play=playground&scale=0.2")
        page.evaluate("""() => {
          const Real = Worker;
          window.Worker = function (url, options) {
            window.Worker = Real;
            return new Real("missing.mjs", options);
          };
        }""")
        page.set_input_files("#files", model)
        Player(page).wait("s.model?.build === 'rigged'", 120)


def test_an_import_survives_finalizers_that_run_while_a_file_is_read(browser, address):
    printed = []
    with browser.new_page(service_workers="block") as page:
        begin_worker_with(page, FINALIZE_IN_READS)
        page.on("console", lambda message: printed.append(message.text))
        open_game(page, address, QUERY)
        pick(page, "hero.glb", rigged("mixamo").binary())
        page.wait_for_selector("#preview, #notice", timeout=LOAD_MS)
        assert page.is_visible("#preview"), page.inner_text("#notice")
    assert any(re.fullmatch(r"finalizing [1-9]\d*", line) for line in printed)


def test_an_importer_that_crashes_says_why_and_is_not_tried_again(browser, address):
    workers = []
    with browser.new_page(service_workers="block") as page:
        begin_worker_with(page, "setTimeout(() => { throw new Error('out of luck'); });")
        page.on("worker", lambda worker: workers.append(worker.url))
        open_game(page, address, QUERY)
        pick(page, "hero.glb", rigged("mixamo").binary())
        page.wait_for_selector("#notice", timeout=LOAD_MS)
        assert "out of luck" in page.inner_text("#notice")
    assert sum("import-worker" in url for url in workers) == 1
