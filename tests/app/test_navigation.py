"""Going from screen to screen, and back."""

import pytest

from game.app.actions import Cancel, ChooseKey, OpenAddress
from game.content.arenas import shipped
from game.content.level_writer import to_link
from game.match_setup import FIRST_MATCH
from game.store.settings import KEYS
from tests.support.app import SITE, Tab
from tests.support.tour import STOPS, furnished_disk, lobby


@pytest.mark.parametrize(
    ("way_in", "leave", "returns_to"),
    [
        (["go-setup", "setup-start"], "leave", "setup"),
        (["go-ladder", "challenge"], "leave", "ladder"),
        (["go-playground"], "leave", "more"),
        (["go-replays", "watch-Α"], "viewer-leave", "replays"),  # noqa: RUF001
        (["go-settings", "go-keys"], "back", "settings"),
    ],
)
@pytest.mark.parametrize("by_browser", [False, True])
def test_leave_and_the_browsers_back_go_back_one_screen(way_in, leave, returns_to, by_browser):
    (tab := Tab(disk=furnished_disk())).press(*way_in)
    if tab.screen.mode == "playing":
        tab.back()
        assert tab.screen.mode == "paused"
    depth = tab.screen.depth
    tab.back() if by_browser else tab.press(leave)
    assert (tab.name, tab.screen.mode, tab.screen.depth) == (returns_to, "menu", depth - 1)
    assert "match" not in tab.game.state() and "replay" not in tab.game.state()


def test_the_editor_goes_back_to_the_gallery_and_a_replay_to_its_results():
    tab = STOPS["gallery"]()
    tab.press(f"edit-{tab.menu.cards[0].key}")
    tab.click_in_editor("leave")
    assert tab.name == "gallery"

    tab = STOPS["results"]()
    results = tab.menu
    tab.press("watch-again")
    assert tab.screen.mode == "watching"
    tab.press("viewer-leave")
    assert tab.menu == results
    tab.press("rematch")
    assert tab.game.state()["match"]["mode"] == "brawl" and tab.screen.mode == "playing"


@pytest.mark.parametrize("stop", ["paused match", "results", "host's lobby", "editor", "home"])
def test_escape_ends_nothing(stop):
    tab = STOPS[stop]()
    stack = list(tab.app.stack)
    tab.send(Cancel(), Cancel())
    assert tab.app.stack == stack


def test_restart_in_the_lesson_keeps_skip_and_a_rematch_stays_gentle():
    tab = STOPS["paused lesson"]()
    tab.press("restart")
    assert tab.menu.skip
    tab.pause()
    tab.press("skip-lesson")
    assert tab.store.progress.value.taught and tab.screen.mode == "playing"
    tab.finish_match()
    tab.press("rematch")
    assert tab.game.restart.args[0] == FIRST_MATCH


def test_the_address_follows_the_player_and_keeps_its_other_options():
    tab = Tab("?play=match&bots=2&scale=1&lang=x")
    assert tab.screen.address == "?play=match&bots=2&scale=1&lang=x"
    tab.press("leave")
    assert tab.screen.address == "?scale=1&lang=x"
    tab.press("go-editor")
    assert tab.screen.address == "?edit=1&scale=1&lang=x"


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("?play=chess", "play must be"),
        ("?play=match&bots=9", "bots must be"),
        ("?play=match&scale=nan", "scale must be"),
        ("#level=AAAA", "damaged or cut short"),
        ("#replay=AAAA", "link"),
        ("?room=ABCDE", "without online play"),
    ],
)
def test_a_bad_address_says_why_at_the_main_menu(address, words):
    tab = Tab(address)
    assert tab.name == "home" and words in tab.notice


def test_any_link_opens_from_any_field_and_a_phone_plays_a_level():
    link = f"{SITE}#level={to_link(shipped('cage'))}"
    tab = STOPS["replays"]()
    tab.change("pasted-clip", f"  {link} ")
    tab.press("pasted-clip-open")
    assert tab.screen.mode == "editing"
    (phone := Tab(is_touch_first=True)).send(OpenAddress(link))
    assert phone.screen.mode == "playing" and len(phone.disk.data("arena")) == 1


def test_a_link_does_not_end_a_room():
    tab = lobby()
    tab.send(OpenAddress(f"{SITE}#level={to_link(shipped('cage'))}"))
    assert tab.name == "lobby" and "Leave the room" in tab.notice


def test_keys_are_chosen_and_throw_keeps_one():
    tab = STOPS["keys"]()
    for box, code, status in (
        ("key-throw-1", "Delete", "Choose a box"),
        ("key-throw-0", "Delete", "only key for Throw"),
        ("key-jump-1", "Mouse0", "only key for Throw"),
        ("key-jump-0", "KeyR", "Lob is now Space"),
        ("key-lob-1", "KeyF", "taken from Catch"),
        ("key-pass-0", "F5", "needs that key"),
    ):
        tab.press(box)
        tab.send(ChooseKey(code))
        assert status in tab.menu.status
    assert tab.screen.awaits_key
    tab.send(ChooseKey("Escape"))
    changed = {"jump": ("KeyR",), "lob": ("Space", "KeyF"), "catch": ("Mouse2",), "throw": ("Mouse0",)}
    assert tab.name == "keys" and tab.reloaded().store.settings.value.keys == KEYS | changed
