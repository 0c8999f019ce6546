"""The page as phones, other keyboard layouts, mice and embedding sites meet it, in real Chromium."""

import json
from urllib.parse import quote

import pytest
from pytest import approx

from game.paths import ROOT
from tests.support.model_files import rigged
from tools.chromium import LOAD_MS, open_game
from tools.page_objects import Builder, Player, press_in_more

QUERY = "play=playground&scale=0.2"
WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {WEBKIT} Mobile/15E148 Safari/604.1"
MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Safari/605.1.15"
TOUCH_POINTS = "Object.defineProperty(navigator, 'maxTouchPoints', { get: () => Number(sessionStorage.touch ?? %d) });"
# Pyodide's modules that use wasm-gc are tiny, and 0xFB begins each of its instructions.
REPORT_WASM_GC = """{
  const where = self.document ? "page" : "worker";
  const report = (bytes) => bytes.length < 1000 && bytes.includes(0xfb) && console.log(`wasm-gc in ${where}`);
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => (report(bytes), compile(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => (report(bytes), new Module(bytes)) });
}"""
AZERTY = {"KeyW": "z", "KeyA": "q", "KeyQ": "a", "KeyZ": "w", "KeyS": "s", "Digit1": "&"}
WALK_KEYS = "#controls dt:first-of-type kbd"


def press(page, code, key, modifiers=0):
    """Press a key as any layout may have it. A modifier of 2 is Ctrl, and 8 is Shift."""
    session = page.context.new_cdp_session(page)
    for kind in ("rawKeyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": key, "modifiers": modifiers})


def open_menu_alone(page, address):
    page.route("**/runtime/*", lambda route: None)  # never answered
    page.goto(address)
    page.wait_for_selector("#play")


@pytest.mark.parametrize(
    ("user_agent", "touch_points", "users"),
    [(None, 0, {"page", "worker"}), (IPHONE, 5, set()), (MAC, 5, set())],
    ids=["desktop", "iPhone", "iPad"],
)
def test_ios_runs_the_game_and_its_workers_without_wasm_gc(browser, address, user_agent, touch_points, users):
    def with_report(route):
        route.fulfill(response=(sent := route.fetch()), body=REPORT_WASM_GC + sent.text())

    printed = []
    with browser.new_page(user_agent=user_agent, service_workers="block") as page:
        page.add_init_script(TOUCH_POINTS % touch_points + REPORT_WASM_GC)
        page.route("**/import-worker.mjs*", with_report)
        page.on("console", lambda message: printed.append(message.text))
        open_game(page, address, QUERY)
        page.set_input_files("#files", {"name": "a.glb", "mimeType": "", "buffer": rigged("vrm").binary()})
        page.wait_for_selector("#preview", timeout=LOAD_MS)
    assert {line.split()[-1] for line in printed if line.startswith("wasm-gc")} == users


@pytest.mark.slow
def test_a_snapshot_serves_only_the_kind_of_start_that_took_it(browser, address):
    with browser.new_page(user_agent=MAC) as page:
        page.add_init_script(TOUCH_POINTS % 0)
        restored = []
        for _ in range(3):  # as a Mac, and then twice as an iPad
            open_game(page, address, QUERY)
            page.wait_for_selector("body[data-kept]", state="attached", timeout=LOAD_MS)
            restored.append(page.evaluate("performance.getEntriesByName('snapshot restored').length"))
            Player(page).pass_frames(3)
            page.evaluate("sessionStorage.touch = 5")
    assert restored == [0, 0, 1]


def test_sound_is_playback_which_the_silent_switch_leaves_on(page, address):
    page.add_init_script("navigator.audioSession = { type: 'auto' }")
    open_menu_alone(page, address)
    assert page.evaluate("navigator.audioSession.type") == "auto", "it stopped other music before any sound"
    page.click("h1")
    assert page.evaluate("navigator.audioSession.type") == "playback"


def test_keys_are_named_as_the_browser_says_that_the_layout_has_them(page, address):
    page.add_init_script(f"navigator.keyboard.getLayoutMap = async () => new Map(Object.entries({json.dumps(AZERTY)}))")
    open_game(page, address, "scale=0.1")
    page.click("#go-more")
    page.wait_for_selector(f"{WALK_KEYS} >> text=Z")
    assert page.locator(WALK_KEYS).all_inner_texts() == list("ZQSD")
    press_in_more(page, "#go-settings")
    page.click("#go-keys")
    assert page.inner_text("#key-curve_left-0") == "A"


def test_without_that_one_press_tells_the_layout_and_another_script_keeps_its_latin_names(page, address):
    page.add_init_script("delete Navigator.prototype.keyboard")
    open_game(page, address, "scale=0.1")
    page.click("#go-more")
    for code, key, modifiers, names in (
        ("KeyW", "ц", 0, "WASD"),
        ("KeyQ", "A", 8, "ZQSD"),
        ("KeyM", "?", 8, "ZQSD"),
        ("KeyW", "w", 0, "WASD"),
        ("KeyS", "o", 0, "WAOD"),
    ):
        press(page, code, key, modifiers)
        Player(page).pass_frames(2)
        assert page.locator(WALK_KEYS).all_inner_texts() == list(names)


def test_the_editors_shortcuts_and_hints_follow_any_layout(page, address):
    open_game(page, address, "edit=1&scale=0.2")
    builder = Builder(page)
    builder.wait("s.editor")
    builder.click("Wall")
    builder.drag((400, 300), (500, 300))
    for code, key, modifiers, walls in (
        ("KeyZ", "я", 2, 0),  # Russian
        ("KeyZ", "Я", 10, 1),
        ("KeyZ", ";", 2, 1),  # Dvorak has no Z there.
        ("KeyW", "z", 2, 0),  # AZERTY has it here.
    ):
        press(page, code, key, modifiers)
        assert len(builder.level().box) == walls
    press(page, "KeyR", "p")  # Dvorak again
    for state in ("playing", "editing"):
        press(page, "KeyP", "l")
        builder.wait(f"s.editor.trying === {json.dumps(state == 'playing')}")
    page.wait_for_selector("#editor-walk[title*='(L)']")


def test_closing_the_page_asks_first_during_a_match_and_not_in_the_menu(page, address):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    open_game(page, address, "play=match&bots=1&scale=0.2")
    Player(page).lock()
    open_menu_alone(page, address)
    assert asked == ["beforeunload"]
    page.click("h1")
    page.goto("about:blank")
    assert asked == ["beforeunload"]


def test_the_wheel_scrolls_the_games_own_lists_and_not_the_page_round_it(page, address):
    frame = f"<body style='height: 3000px'><iframe src='{address}?scale=0.1' width=800 height=300></iframe>"
    page.route(f"{address}host", lambda route: route.fulfill(body=frame, content_type="text/html"))
    page.goto(f"{address}host")
    game = page.frames[1]
    game.wait_for_function("window.dodgeball", timeout=LOAD_MS)
    game.evaluate("window.prevented = []; addEventListener('wheel', (e) => prevented.push(e.defaultPrevented))")

    def is_prevented(down):
        page.mouse.wheel(0, down)
        game.wait_for_function("prevented.length")
        return game.evaluate("prevented.pop()")

    page.mouse.move(400, 150)
    assert not is_prevented(-100), "a visitor who has not touched the game cannot scroll past it"
    press_in_more(game, "#go-settings")
    game.click("#go-keys")
    game.hover("#key-forward-0")
    game.evaluate("document.querySelectorAll('#menu, #menu *').forEach((each) => (each.scrollTop = 0))")
    assert (is_prevented(-100), is_prevented(100)) == (True, False)
    for button in ("#back", "#back", "#go-playground"):
        game.click(button)
    game.wait_for_selector("body[data-state=playing]")
    assert is_prevented(100) and page.evaluate("scrollY") == 0


STEADY = [4, 5, 3, 4]


@pytest.mark.parametrize(
    ("moves", "interval", "lost"),
    [
        ([*STEADY, 383, 4, 5], 16, 383),
        ([*STEADY, -383, 4, 5], 4, -383),
        ([*STEADY, -900, 4, -900, 5], 16, -1800),
        ([*STEADY, 383], 16, 383),
        ([*STEADY, 40, 200, 700, 900, 300, 20], 16, 0),
        ([*STEADY, 400, 600, 90], 16, 0),  # a flick with no run-up
        ([*STEADY, 400, 3], 120, 0),  # The whole flick fell in one slow frame.
        ([800, -800], 16, 0),  # from rest
    ],
)
def test_a_spike_in_the_mouses_motion_is_dropped_and_a_flick_is_not(page, moves, interval, lost):
    source = (ROOT / "web/page/input/mouse-spikes.mjs").read_text(encoding="utf-8")
    total = """async ([module, moves, interval]) => {
      const spikes = new (await import(module)).SpikeFilter();
      return moves.reduce((sum, x, index) => sum + spikes.filter(x, 0, index * interval)[0], 0);
    }"""
    assert page.evaluate(total, [f"data:text/javascript,{quote(source)}", moves, interval]) == sum(moves) - lost


def test_a_spike_does_not_turn_the_view(page, address):
    open_game(page, address, QUERY)
    (player := Player(page)).lock()
    moves = """(moves) => moves.forEach((movementX, index) => dispatchEvent(
      Object.defineProperty(new MouseEvent("mousemove", { movementX }), "timeStamp", { value: 1e9 + 8 * index })))"""
    page.evaluate(moves, [5, 5, 5, 383, 5, 5])
    player.pass_frames(2)
    assert player.state()["view"]["yaw"] == approx(-3)
