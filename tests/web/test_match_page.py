"""Matches, menus and devices in real Chromium."""

import json

import pytest
from pytest import approx

from game.ui.feedback.sound_synthesis import RECIPES
from tools.chromium import open_game
from tools.page_objects import Player, press_in_more

PAD = """
window.wheel = { mapping: "", timestamp: 9, axes: [0, 0, -1, -1], buttons: [] };
window.pad = { mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0] };
pad.buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
navigator.getGamepads = () => [wheel, pad];
"""
COUNT_SOUNDS = """
window.synthesised = 0;
const { copyToChannel } = AudioBuffer.prototype;
AudioBuffer.prototype.copyToChannel = function (...samples) { synthesised++; copyToChannel.apply(this, samples); };
"""


def test_without_pointer_lock_dragging_looks_and_a_click_throws(page, address):
    page.add_init_script("delete Element.prototype.requestPointerLock")
    open_game(page, address, "play=playground&scale=0.3")
    (player := Player(page)).lock()
    balls = len(player.state()["balls"])
    page.mouse.move(300, 200)
    page.evaluate("window.later = setTimeout; setTimeout = () => {}")  # so that the press is never a hold
    page.mouse.down()
    page.mouse.move(400, 200, steps=3)
    page.mouse.up()
    player.hold("KeyW", 0.3)
    assert player.state()["view"]["yaw"] < -20 and len(player.state()["balls"]) == balls
    page.mouse.click(400, 200)
    player.wait(f"s.balls.length === {balls + 1}")


def test_every_sound_is_synthesised_before_anything_plays_it(page, address):
    page.add_init_script(COUNT_SOUNDS)
    open_game(page, address, "play=playground&scale=0.3")
    Player(page).lock()
    page.wait_for_function(f"synthesised >= {len(RECIPES)}")
    assert page.evaluate("synthesised") <= len(RECIPES) + 1  # The menu's music may be one more.


def test_a_match_by_touch_on_a_phone(browser, address):
    with browser.new_page(viewport={"width": 844, "height": 390}, has_touch=True, is_mobile=True) as page:
        open_game(page, address, "play=match&bots=1&seed=1&scale=0.25")
        player, screen = Player(page), page.context.new_cdp_session(page)

        def touch(kind, *points):
            fingers = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
            player.pass_frames(2)

        def button(name):
            box = page.locator(f"[data-touch={name}]").bounding_box()
            assert min(box["width"], box["height"]) >= 40
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

        player.pass_frames(5)
        assert player.state()["t"] == 0 and page.is_visible("#touch-help") and page.is_visible("#leave")
        page.tap("#play")
        touch("Start", (150, 280))
        touch("Move", (150, 200))
        player.wait("s.match.players[0].armed")
        touch("End")
        touch("Start", button("throw"))
        touch("Move", (button("throw")[0] - 40, button("throw")[1]))
        assert player.state()["view"]["yaw"] > 5
        touch("End")
        player.wait("s.match.players[0].throws === 1")
        touch("Start", (150, 280))
        touch("Start", (150, 280), (30, 30))
        touch("End")
        assert page.evaluate("document.body.dataset.state") == "paused"


def test_a_pad_works_the_menus_and_plays(page, address):
    page.add_init_script(PAD)
    open_game(page, address, "scale=0.25")
    page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    player = Player(page)

    def press(*buttons):
        for button in buttons:
            for value in (1, 0):
                page.evaluate(f"pad.buttons[{button}].value = {value}")
                player.pass_frames(2)

    page.focus("#go-more")
    press(0)
    page.focus("#go-playground")
    press(13, 12, 0)  # A second press at once would be taken for a double one.
    assert player.state()["view"] == {"yaw": 0, "pitch": 0}
    page.evaluate("pad.axes = [0, -1, 0, 0]")
    player.wait("s.players[0].velocity[2] < -5")
    page.evaluate("pad.axes = [0, 0, 1, 0]")
    player.wait("s.view.yaw < -20")
    page.evaluate("pad.axes = [0, 0, 0, 0]")
    balls = len(player.state()["balls"])
    press(7)
    player.wait(f"s.balls.length === {balls + 1}")
    press(9, 13, 0)
    assert page.is_visible("#settings")
    press(1, 12, 0)
    assert page.evaluate("document.body.dataset.state") == "playing"
    page.evaluate("Object.defineProperty(BaseAudioContext.prototype, 'state', { value: 'suspended' })")
    page.evaluate("AudioContext.prototype.resume = () => new Promise(() => {}); pad.buttons[0].value = 1")
    page.wait_for_selector("#muted")
    page.mouse.click(400, 300)
    page.wait_for_function("document.pointerLockElement")


def test_settings_are_kept_and_used(page, address):
    open_game(page, address, "scale=0.2")
    press_in_more(page, "#go-settings")
    page.fill("[name=sensitivity]", "2")
    page.check("[name=invert]")
    page.click("#go-keys")
    page.locator("#bindings div", has_text="Jump").locator("button").first.click()
    page.keyboard.press("KeyJ")
    open_game(page, address, "play=playground&scale=0.25")
    player = Player(page)
    player.lock()
    player.move_mouse(50, 50)
    assert player.state()["view"] == approx({"yaw": -12, "pitch": 12})
    page.keyboard.press("KeyJ")
    player.wait("!s.players[0].grounded")


@pytest.mark.parametrize(
    ("sabotage", "message"),
    [
        ("""localStorage.setItem('dodgeball.settings', '{"format": 1, "volume": 99}')""", "volume"),
        ("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(''); } })", "is blocked"),
    ],
)
def test_a_damaged_or_blocked_store_gives_the_defaults_and_a_notice(page, address, sabotage, message):
    page.add_init_script(sabotage)
    open_game(page, address, "scale=0.2")
    press_in_more(page, "#go-settings")
    assert message in page.inner_text("#notice") and page.input_value("[name=volume]") == "0.7"


def test_rebinding_leaves_no_action_unbound_and_two_tabs_share_their_settings(browser, address):
    def keys():
        return json.loads(first.evaluate("localStorage['dodgeball.settings']"))["keys"]

    with browser.new_context() as context:
        first, second = context.new_page(), context.new_page()
        for page in (first, second):
            open_game(page, address, "scale=0.1")
            press_in_more(page, "#go-settings")
        first.click("#go-keys")
        first.dblclick("#key-jump-0")
        assert first.inner_text("#key-jump-0") == "Press…"
        first.click("#back")
        assert first.is_visible("#settings") and first.evaluate("localStorage['dodgeball.settings']") is None

        first.click("#go-keys")
        for _ in range(2):
            first.click("#key-jump-1")
        assert "taken from Throw" in first.inner_text("#binding-status")
        first.click("#key-lob-1")
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": 5, "y": 5, "button": "back", "clickCount": 1}
            context.new_cdp_session(first).send("Input.dispatchMouseEvent", event)
        assert first.is_visible("#keys"), "the mouse's side button went back"
        second.wait_for_function("localStorage['dodgeball.settings']?.includes('Mouse3')")
        second.check("[name=invert]")
        first.click("#back")
        first.wait_for_selector("[name=invert]:checked")
        first.wait_for_selector("#risk >> text=may delete")
        assert not first.is_visible("#notice") and keys()["lob"] == ["KeyR", "Mouse3"]
