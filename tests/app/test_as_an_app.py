"""Touch buttons, vibration, resting, slower play, installing and updating."""

import pytest

from game.app import actions
from game.physics.units import TICK_RATE
from tests.support.app import Tab
from tests.support.tour import STOPS, furnished_disk


def in_a_match(**settings):
    tab = Tab(disk=furnished_disk())
    tab.press("go-settings")
    for name, value in settings.items():
        tab.change(name, value)
    tab.press("back", "go-setup", "setup-start")
    return tab


def test_touch_shows_at_most_three_buttons_and_throw_only_with_a_ball():
    tab = in_a_match()
    assert [each.action for each in tab.menu.buttons] == ["catch", "dodge", "jump"]
    tab.run_until(lambda: tab.match.tick > tab.match.countdown)
    tab.match.balls[0].position = tab.match.players[0].chest
    tab.wait(0.2)
    assert [each.action for each in tab.menu.buttons] == ["catch", "dodge", "throw"]
    assert set(tab.menu.buttons[-1].flicks.values()) == {"curve_left", "curve_right", "lob", "pass"}


@pytest.mark.parametrize("is_on", [True, False])
def test_being_hit_vibrates_unless_that_is_off(is_on):
    tab = in_a_match(vibration=is_on)
    tab.run_until(lambda: tab.match.stats[0].outs)
    assert bool(tab.platform.vibrations) == is_on


def test_offline_play_can_be_slowed():
    tab = in_a_match(game_speed=0.5)
    before = tab.match.tick
    for _ in range(TICK_RATE):
        tab.frame()
    assert tab.match.tick - before == pytest.approx(TICK_RATE / 2, abs=1)


@pytest.mark.parametrize("stop", ["home", "settings", "paused match", "results"])
def test_a_menu_rests(stop):
    tab = STOPS[stop]()
    tab.wait(10)
    tab.frame()
    assert not tab.game.painter.has_painted and tab.screen.frame_interval > 90


def test_the_results_are_announced():
    tab = STOPS["results"]()
    assert tab.menu.headline in tab.screen.announcement


def test_an_iphone_is_told_once_how_to_add_the_game():
    first = Tab(can_add_to_home_screen=True)
    first.frame()
    (second := first.reloaded()).frame()
    assert "Add to Home Screen" in first.notice and not second.notice


def test_news_of_a_release_waits_for_the_main_menu():
    tab = STOPS["paused match"]()
    tab.send(actions.ReleaseFound())
    tab.wait(0.5)
    assert not tab.notice
    tab.press("leave")
    while tab.name != "home":
        tab.back()
    tab.wait(0.5)
    tab.press("notice-offer")
    assert tab.platform.asked == ["reload"]
