"""Loading the page in real Chromium: on the trimmed runtime, and through failures."""

import pytest

from game.site.build import build_site
from game.site.patches import PATCHES, SWITCH
from tools.chromium import LOAD_MS, open_game, run_python
from tools.page_objects import Player, press_in_more
from tools.static_host import serving

QUERY = "play=playground&scale=0.2"
IMPORT_EVERYTHING = """
import importlib, pathlib, sys, types
def run():
    sys.modules["page"] = types.ModuleType("page")
    root = pathlib.Path("/app/assets")
    names = [".".join(path.relative_to(root).with_suffix("").parts) for path in root.glob("game/**/*.py*")]
    names = [name for name in names if "__pycache__" not in name]
    return [importlib.import_module(name.removesuffix(".__init__")).__name__ for name in names]
"""
DAMAGE = """async (pattern) => {
  let count = 0;
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of (await cache.keys()).filter(({ url }) => `${name} ${url}`.match(pattern))) {
      const response = await cache.match(request);
      const bytes = new Uint8Array(await response.arrayBuffer());
      await cache.put(request, new Response(bytes.fill(7, bytes.length >> 4), { headers: response.headers }));
      count++;
    }
  }
  return count;
}"""


def visit_until_kept(page, address, query=QUERY):
    open_game(page, address, query)
    page.wait_for_selector("body[data-kept]", state="attached")
    return page.get_attribute("body", "data-kept")


def restored_a_snapshot(page):
    return page.evaluate("performance.getEntriesByName('snapshot restored').length") == 1


def test_every_module_of_the_game_imports_on_the_trimmed_runtime(page, address):
    names = run_python(page, address, IMPORT_EVERYTHING)
    assert {"game.editor.editor", "game.models.formats.gltf", "game.net.client.connection"} <= set(names)


def test_a_click_on_play_while_it_loads_is_kept_and_the_bar_never_goes_back(page, address):
    held = []
    page.route("**/numpy*", held.append)
    page.goto(f"{address}?scale=0.2")
    page.evaluate(
        "window.seen = []; void setInterval(() => seen.push(document.getElementById('progress')?.value ?? 1), 20)"
    )
    page.click("#play")
    page.wait_for_function("performance.getEntriesByName('python started').length", timeout=LOAD_MS)
    assert "as soon as" in page.inner_text("#hint") and page.evaluate("!window.dodgeball")
    held[0].continue_()
    page.wait_for_function("window.dodgeball?.state().dummies.length === 3", timeout=LOAD_MS)
    seen = page.evaluate("seen")
    assert seen == sorted(seen) and len(set(seen)) > 3


def test_a_download_that_is_cut_off_is_tried_again(page, site):
    sent = []
    with serving(site, sent, cut_once=("asm.wasm", ".apk")) as address:
        open_game(page, address, QUERY)
    assert [sum(name in path for path in sent) for name in ("asm.wasm", ".apk", "numpy")] == [2, 2, 1]
    assert Player(page).state()["frame"]["triangles"] > 1000


def test_a_repeat_visit_restores_a_snapshot_and_a_damaged_cache_is_mended(page, site):
    sent = []
    with serving(site, sent) as address:
        visit_until_kept(page, address)
        assert not restored_a_snapshot(page)
        assert page.evaluate("navigator.storage.estimate()")["usage"] < 25e6
        names, printed = [], []
        page.on("console", lambda message: printed.append(message.text))
        for _ in range(2):
            visit_until_kept(page, address, "play=match&bots=6&scale=0.2")
            assert restored_a_snapshot(page)
            names.append([player["name"] for player in Player(page).state()["match"]["players"]])
        assert names[0] != names[1], "the snapshot froze the random seed"
        assert "pygame-ce" not in "".join(printed), "a repeat visit imported the libraries again"
        page.click("#leave")
        press_in_more(page, "#go-editor")  # which imports more, some of it compiled
        Player(page).wait("s.editor")

        assert page.evaluate(DAMAGE, r"numpy|/main\.mjs|\.snapshot") == 4
        sent.clear()
        visit_until_kept(page, address)
        assert not restored_a_snapshot(page)
        assert [path.split("-")[0] for path in sent if path.endswith(".pack")] == ["/runtime/numpy"]
    open_game(page, address, QUERY)  # The host is gone, and the cache is whole again.
    assert restored_a_snapshot(page)


@pytest.mark.slow
def test_the_game_plays_with_every_patch_off(page, tmp_path, monkeypatch):
    """The free lists keep theirs, as the simulation would take a minute to compile."""
    monkeypatch.setenv(SWITCH, ",".join(set(PATCHES) - {"free-lists"}))
    with serving(build_site(tmp_path / "site")) as address:
        for _ in range(2):
            visit_until_kept(page, address, "play=demo&scale=0.2")
            assert not restored_a_snapshot(page)
        Player(page).wait("s.match.phase === 'play'")
