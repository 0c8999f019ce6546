"""Languages in the real page, whose pygame is not the desktop's."""

from urllib.parse import urlsplit

from tools.chromium import open_game
from tools.page_objects import Player


def test_a_match_is_drawn_in_the_browsers_language_and_settings_changes_it_at_once(browser, address):
    fetched = set()
    with browser.new_page(locale="ja-JP", viewport={"width": 640, "height": 360}) as page:
        page.on("request", lambda request: fetched.add(urlsplit(request.url).path.rpartition("/")[2]))
        open_game(page, address, "play=match&bots=1&scale=0.5")
        (player := Player(page)).lock()
        player.pass_time(0.5)
        assert page.get_attribute("html", "lang") == "ja"
        page.evaluate("document.exitPointerLock()")
        page.click("#go-settings")
        for code, title in (("ru", "Настройки"), ("de", "Einstellungen")):
            page.select_option("[name=language]", code)
            page.wait_for_selector(f"html[lang={code}] h2:text('{title}')")
            player.pass_frames(3)
    assert {name for name in fetched if name.endswith(".mo")} == {"ja.mo", "ru.mo", "de.mo"}
