"""The game in real Chromium."""

import io
from urllib.request import urlopen
from zipfile import ZipFile

import brotli
import numpy as np
import pygame
import pytest
from pytest import approx

from game.compiled_core import sources
from game.paths import ROOT, STAMP
from game.site.build import build_site
from tests.support.pygbag_server import pygbag_server
from tools.chromium import open_game, replace_files
from tools.page_objects import Player, press_in_more
from tools.static_host import serving


@pytest.fixture(scope="module")
def pygbag():
    build_site()
    with pygbag_server(ROOT) as address:
        yield address


@pytest.fixture
def built_site():
    """Serves the existing build/web, which is what gets deployed."""
    folder = ROOT / "build" / "web"
    with serving(folder if folder.exists() else build_site()) as address:
        yield address


def feet(player):
    return np.array(player.state()["players"][0]["position"])


def screenshot(page):
    return pygame.surfarray.array3d(pygame.image.load(io.BytesIO(page.screenshot()))).astype(int)


@pytest.mark.parametrize("host", ["built_site", "pygbag"])
def test_look_walk_jump_and_throw(page, host, request):
    open_game(page, request.getfixturevalue(host))
    player = Player(page)
    start, balls = feet(player), len(player.state()["balls"])
    player.lock()
    assert page.evaluate("document.pointerLockElement.id") == "canvas"
    assert len(player.state()["balls"]) == balls, "the click that locks threw a ball"

    player.move_mouse(250, 50)
    assert player.state()["view"] == approx({"yaw": -30, "pitch": -6})
    player.move_mouse(-250, -125)
    player.hold("KeyW", 0.5)
    player.hold("ArrowRight", 0.1)
    moved = feet(player) - start
    assert moved[2] < -2 and moved[0] > 0.2

    page.keyboard.press("Space")
    player.wait("s.players[0].position[1] > 0.8 && !s.players[0].grounded")
    player.wait("s.players[0].grounded")

    player.throw(charge_seconds=0.8)
    player.wait(f"s.balls[{balls}]?.color === 'pink'")
    frame = player.state()["frame"]
    assert (frame["width"], frame["height"]) == (960, 540) and frame["triangles"] > 1000 and frame["ms"] > 0


def test_pygbag_packs_the_game_and_nothing_else(pygbag, site):
    served = ZipFile(io.BytesIO(urlopen(f"{pygbag}{ROOT.name.lower().replace(' ', '.')}.apk").read())).namelist()
    packs = [next(site.glob(f"runtime/{name}*")).read_bytes() for name in ("dodgeball.apk", "lab.zip", "game_bytecode")]
    built = [name for pack in packs for name in ZipFile(io.BytesIO(brotli.decompress(pack))).namelist()]
    names = [name.removeprefix("assets/") for name in served]
    built = [name.removeprefix("assets/").replace(".pyc", ".py") for name in built if "__pycache__" not in name]
    built += [path.relative_to(ROOT).as_posix() for path in sources().values()]
    assert sorted([*names, STAMP]) == sorted(built)
    assert {name.split("/")[0] for name in names} == {"main.py", "game", "dodgeball", "assets"}
    assert {name.rpartition(".")[2] for name in names} == {"py", "toml", "wasm", "typed"}
    assert not [name for name in names if "server" in name]


def test_the_menu_pausing_and_resizing_under_a_sub_path(page, address):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    open_game(page, address, "")
    assert [url for url in requested if not url.startswith((address, "blob:", "data:"))] == []
    assert page.is_visible("h1") and page.is_visible("#play")
    press_in_more(page, "#go-playground")
    page.wait_for_function("document.body.dataset.state === 'playing'")
    page.keyboard.press("Escape")
    player = Player(page)

    hide = "Object.defineProperty(document, 'hidden', {value: true}).dispatchEvent(new Event('visibilitychange'))"
    for interrupt, sees_keys in (
        (lambda: page.keyboard.press("Escape"), True),
        (lambda: page.evaluate("document.exitPointerLock()"), True),
        (lambda: page.evaluate(f"dispatchEvent(new Event('blur')); {hide}"), False),
    ):
        player.lock()
        balls = len(player.state()["balls"])
        page.keyboard.down("KeyA")
        page.mouse.down()
        player.pass_time(0.2)
        interrupt()
        page.wait_for_function("document.body.dataset.state === 'paused'")
        player.pass_frames(2)
        paused = player.state()
        page.mouse.up()
        player.pass_frames(10)
        assert player.state()["hash"] == paused["hash"]

        player.lock()  # KeyA is still held.
        resumed = player.state()
        assert resumed["t"] - paused["t"] < 1
        player.face(resumed["view"]["yaw"] + 180, 0)  # away from any wall that the player has reached
        player.pass_time(0.3)
        assert any(player.state()["players"][0]["velocity"]) == sees_keys and len(resumed["balls"]) == balls
        page.keyboard.up("KeyA")
        page.keyboard.press("Escape")

    for width, height in ((1500, 500), (400, 800)):
        page.set_viewport_size({"width": width, "height": height})
        player.pass_frames(3)
        frame = player.state()["frame"]
        assert frame["width"] / frame["height"] == approx(width / height, rel=0.01)
        assert page.locator("#canvas").bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
        assert screenshot(page).sum(axis=2).min() > 30


def test_the_title_and_progress_show_while_it_loads(page, address):
    page.route("**/numpy*", lambda route: None)  # never answered
    page.goto(address)
    page.wait_for_function("document.getElementById('progress').value > 0.3")
    assert "MB" in page.inner_text("#status") and page.evaluate("document.getElementById('progress').value") < 0.6
    assert page.is_visible("h1") and page.is_visible("#play")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda page: page.route("**/numpy*", lambda route: route.abort()), "Could not download runtime/numpy"),
        (lambda page: page.route("**/*.asm.wasm*", lambda route: route.fulfill(body="cut")), "it has 3 bytes"),
        (lambda page: page.route("**/runtime/*", lambda route: route.fulfill(status=404)), "run ./build.sh first"),
        (lambda page: page.route("**/main.mjs*", lambda route: route.abort()), "scripts could not be downloaded"),
        (lambda page: page.add_init_script("delete window.WebAssembly"), "it lacks WebAssembly"),
        (
            lambda page: replace_files(page, {"game/render/scenery/sky.py": "1 / 0"}),
            r'(?s)ZeroDivisionError.*sky.py", line 1',
        ),
    ],
)
def test_a_failure_is_explained(page, address, damage, message):
    damage(page)
    with pytest.raises(RuntimeError, match=message):
        open_game(page, address)
    assert page.is_visible("#failure")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda page: page.route("**/main.mjs*", lambda route: route.abort()), "Skripte"),
        (lambda page: page.add_init_script("delete window.WebAssembly"), "ihm fehlt WebAssembly"),
    ],
)
def test_even_a_failure_before_any_module_runs_is_in_the_browsers_language(browser, address, damage, message):
    with browser.new_page(locale="de-AT") as page:
        damage(page)
        with pytest.raises(RuntimeError, match=message):
            open_game(page, address)
        assert page.inner_text("#reload") == "Neu laden"
