"""Matches, menus and devices in real Chromium."""

import pytest
from pytest import approx

from tools.chromium import open_game
from tools.people import Player

PAD = """
window.pad = { timestamp: 0, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
navigator.getGamepads = () => [pad];
"""
COUNT_SOUNDS = """
window.sounds = 0;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () { sounds++; start.call(this); };
"""


def choose(page, **choices):
    for name, value in choices.items():
        page.check(f"#setup-form [name={name}][value='{value}']")


def test_from_the_menu_to_the_results_and_a_rematch(page, address):
    page.add_init_script(COUNT_SOUNDS)
    open_game(page, address, "scale=0.4")
    player = Player(page)
    player.lock()
    assert len(player.state()["match"]["players"]) == 6
    page.keyboard.press("Escape")
    page.click("#leave")
    page.click("#go-setup")
    choose(page, size=1, skill="hard")
    page.wait_for_timeout(1300)  # Chromium refuses a new lock for 1.25 s
    page.click("#setup-start")

    player.wait("s.match.phase === 'play'")
    page.keyboard.down("KeyW")
    player.wait("s.match.players[0].armed || s.players[0].position[2] < 0.5")
    page.wait_for_selector("#results", timeout=180_000)
    score = player.state()["match"]["score"]
    assert max(score) == 3 and page.locator("#final-score span").all_inner_texts() == [str(each) for each in score]
    assert page.locator("#statistics tr").count() == 3 and page.evaluate("sounds") > 20
    page.click("#rematch")
    player.wait("s.match.phase === 'countdown' && s.match.score.every((points) => !points)")


def test_a_match_by_touch_on_a_phone(browser, address):
    with browser.new_page(viewport={"width": 844, "height": 390}, has_touch=True, is_mobile=True) as page:
        open_game(page, address, "play=match&bots=1&seed=1&scale=0.5")
        player, screen = Player(page), page.context.new_cdp_session(page)

        def touch(kind, *points):
            fingers = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
            player.pass_frames(2)

        def button(name):
            box = page.locator(f"[data-touch={name}]").bounding_box()
            assert min(box["width"], box["height"]) >= 40
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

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
        page.tap("#touch-pause")
        assert page.is_visible("#leave")


def test_a_pad_works_the_menus_and_plays(page, address):
    page.add_init_script(PAD)
    open_game(page, address, "scale=0.4")
    page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    player = Player(page)

    def press(*buttons):
        for button in buttons:
            for value in (1, 0):
                page.evaluate(f"pad.buttons[{button}].value = {value}")
                player.pass_frames(2)

    page.focus("#go-playground")
    press(0)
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


def test_settings_are_kept_and_used(page, address):
    page.goto(address)
    page.click("#go-settings")
    page.fill("[name=sensitivity]", "2")
    page.check("[name=invert]")
    page.click("[data-opens=keys]")
    page.locator("#bindings div", has_text="Jump").locator("button").first.click()
    page.keyboard.press("KeyJ")
    open_game(page, address)
    player = Player(page)
    player.lock()
    player.move_mouse(50, 50)
    assert player.state()["view"] == approx({"yaw": -12, "pitch": 12})
    page.keyboard.press("KeyJ")
    player.wait("!s.players[0].grounded")


@pytest.mark.parametrize(
    ("sabotage", "words"),
    [
        ("""localStorage.setItem('dodgeball.settings', '{"format": 1, "volume": 99}')""", "volume"),
        ("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(''); } })", "is blocked"),
    ],
)
def test_a_damaged_or_blocked_store_gives_the_defaults_and_a_notice(page, address, sabotage, words):
    page.add_init_script(sabotage)
    open_game(page, address, "scale=0.2")
    assert words in page.inner_text("#notice") and page.input_value("[name=volume]") == "0.7"
