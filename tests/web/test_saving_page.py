"""What only a real browser can show about saving, double presses and going back."""

from game.app.double_press import WINDOW
from game.paths import ROOT
from tests.support.processes import eventually
from tests.web.test_editor_page import READ_AUTOSAVES
from tools.chromium import LOAD_MS, open_game
from tools.page_objects import Builder, Player, press_in_more

SMALL = "scale=0.1"
SCREEN = "document.body.dataset.screen"


def titles(page):
    return page.locator("#drafts bdi").all_inner_texts()


def test_a_double_click_copies_once_and_the_click_that_ends_a_rename_counts(page, address):
    open_game(page, address, SMALL)
    page.set_input_files("#files", ROOT / "assets/levels/cage.toml")
    Builder(page).wait("s.editor")
    page.click("#notice-close")
    Builder(page).click("Open…")
    page.locator("#drafts [id^=copy-]").dblclick()
    eventually(lambda: titles(page) == ["The Cage copy", "The Cage"])
    page.locator("#drafts [id^=rename-]").first.click()
    page.keyboard.type("Pit")
    page.locator("#drafts [id^=copy-]").last.click()
    eventually(lambda: titles(page) == ["The Cage copy", "Pit", "The Cage"])


def test_a_double_tap_on_done_goes_back_one_screen_and_a_long_list_shows_that_it_scrolls(browser, address):
    with browser.new_page(viewport={"width": 750, "height": 342}, has_touch=True, is_mobile=True) as page:
        open_game(page, address, SMALL)
        press_in_more(page, "#go-settings")
        page.wait_for_selector("#menu.has-more")
        page.evaluate("document.getElementById('menu').scrollTop = 9999")
        page.wait_for_selector("#menu:not(.has-more)")
        page.click("#go-keys")
        box, screen = page.locator("#back").bounding_box(), page.context.new_cdp_session(page)
        start = page.evaluate("Date.now()") / 1000
        for step, kind in enumerate(("Start", "End") * 2):  # They carry their own times, however slow the machine is.
            points = [{"x": box["x"] + 9, "y": box["y"] + 9}] if kind == "Start" else []
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": start + step * WINDOW / 5000}
            screen.send("Input.dispatchTouchEvent", event)
            Player(page).pass_frames(2)
        assert page.evaluate(SCREEN) == "settings" and not page.is_visible("#notice")


def test_the_name_field_has_its_own_keys(page, address):
    open_game(page, address, f"edit=1&{SMALL}")
    page.set_input_files("#files", ROOT / "assets/levels/cage.toml")
    (builder := Builder(page)).wait("s.editor?.level.includes('Cage')")
    boxes = builder.level().box
    page.click("#level-name")
    page.keyboard.press("Control+a")
    page.keyboard.press("Backspace")
    page.keyboard.type("Lucky Pitch")
    assert (builder.level().name, builder.level().box) == ("Lucky Pitch", boxes)
    eventually(lambda: ["Lucky Pitch" in text for text in page.evaluate(READ_AUTOSAVES)] == [True])
    assert page.get_attribute("#files", "accept") is None, "iOS would grey out the game's files"


def test_the_browsers_back_goes_back_one_screen_and_then_leaves(page, address):
    page.goto("data:text/html,before")
    open_game(page, address, SMALL)
    for button in ("#go-ladder", "#go-records", "#back", "#back", "#go-more", "#go-settings", "#go-keys"):
        page.click(button)
    page.wait_for_function("history.state.depth === 3")
    for screen in ("settings", "more", "home"):
        page.evaluate("history.back()")
        page.wait_for_function(f"{SCREEN} === '{screen}'")
    page.go_back()
    assert page.url.startswith("data:")


def test_closing_the_page_keeps_the_matchs_replay(browser, address):
    with browser.new_context(viewport={"width": 480, "height": 270}) as context:
        open_game(page := context.new_page(), address, f"play=match&bots=1&{SMALL}")
        (player := Player(page)).lock()
        player.wait("s.t > 10.5", 90)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("about:blank")
        open_game(page, address, SMALL)
        press_in_more(page, "#go-replays")
        page.wait_for_selector("#replay-list >> text=Classic, 1 a side")


def test_the_games_cache_gives_way_to_an_arena(page, address):
    open_game(page, address, SMALL)
    page.wait_for_selector("body[data-kept]", state="attached", timeout=LOAD_MS)
    used = page.evaluate("navigator.storage.estimate().then(({ usage }) => usage)")
    quota = {"origin": page.evaluate("location.origin"), "quotaSize": used - 100_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.set_input_files("#files", ROOT / "assets/levels/park.toml")
    eventually(lambda: page.evaluate(READ_AUTOSAVES))
    assert page.evaluate("navigator.storage.estimate().then(({ usage }) => usage)") < used / 2
    assert not page.is_visible("#unsaved")
