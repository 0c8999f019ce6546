"""The first Play, the ladder and stored progress, in real Chromium."""

from game.paths import ROOT
from tools.chromium import open_game
from tools.page_objects import Player


def test_a_newcomer_skips_the_lesson_and_then_loads_their_stars_and_plays_the_next_rival(page, address, tmp_path):
    open_game(page, address, "scale=0.25")
    (player := Player(page)).lock()
    assert "match" not in player.state() and len(player.state()["dummies"]) == 3
    page.keyboard.press("Enter")
    player.wait("s.match?.players.length === 6")
    page.evaluate("document.exitPointerLock()")
    page.click("#leave")

    page.click("#go-ladder")
    assert page.locator("#rival-choice input:enabled").count() == 1
    page.click("#go-records")
    (bad := tmp_path / "bad.json").write_text('{"format": 9, "stars": {}}')
    page.set_input_files("#files", bad)
    page.wait_for_selector("#notice >> text=bad.json: its `format` is 9")
    page.set_input_files("#files", ROOT / "tests" / "stored" / "progress-1.json")
    page.wait_for_selector("#record-table >> text=4 of 30")
    assert page.evaluate("JSON.parse(localStorage['dodgeball.progress']).hat") == "beanie"

    page.click("#back")
    assert page.locator("#rival-choice input:enabled").count() == 3 and "Dash" in page.inner_text("#rival-title")
    page.click("#challenge")
    player.wait("s.match?.players[1].name === 'Dash' && s.match.mode === 'brawl'")
