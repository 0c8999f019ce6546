"""How much of a match's processor time the browser uses in a menu, a pause and the results."""

from collections.abc import Iterator

from playwright.sync_api import Browser, Page

from tools.bench.frames import Row
from tools.chromium import open_game
from tools.page_objects import Player

_SETTLING_MS, _MEASURED_MS = 4000, 5000


def _cores_in_use(browser: Browser, page: Page) -> float:
    """By all of the browser's processes."""
    session = browser.new_browser_cdp_session()

    def seconds() -> float:
        return float(sum(each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]))

    page.wait_for_timeout(_SETTLING_MS)
    before = seconds()
    page.wait_for_timeout(_MEASURED_MS)
    return (seconds() - before) / (_MEASURED_MS / 1000)


def rest(browser: Browser, address: str) -> Iterator[Row]:
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        open_game(page, address, "play=match&bots=3&mode=hill&skill=hard")
        (player := Player(page)).lock()
        page.wait_for_timeout(_SETTLING_MS)
        used = {"match": _cores_in_use(browser, page)}
        page.evaluate("document.exitPointerLock()")
        used["pause"] = _cores_in_use(browser, page)
        player.lock()
        page.wait_for_selector("#rematch", timeout=300_000)
        used["results"] = _cores_in_use(browser, page)
        open_game(page, address, "")
        page.wait_for_timeout(2 * _SETTLING_MS)
        used["menu"] = _cores_in_use(browser, page)
    for name, cores in used.items():
        yield {"screen": name, "cores": round(cores, 2), "share_of_a_match": round(cores / used["match"], 2)}
