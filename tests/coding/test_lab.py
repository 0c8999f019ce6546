"""Code a bot, as a player uses it: the editor, the lessons, and keeping and sharing bots."""

import pytest

from game.coding.lessons import GAP, LESSONS
from game.coding.sources import from_link, starter, to_link
from game.errors import UserError
from game.paths import ROOT
from game.sim.match.match import Phase
from game.store.bots import MAX_BYTES
from tests.support.app import Tab
from tests.support.bots import bot

MINE = "# Mine\n" + bot('print("hello", "<b>")\nreturn Action()')


def in_the_lab(source="", disk=None):
    tab = Tab("?code=1", disk)
    if source:
        tab.change("code", source)
        tab.press("run")
        tab.wait(0.3)
    return tab


def sources_on(disk):
    return sorted(data.decode() for data in disk.data("bot"))


def test_the_starter_plays_at_once_and_is_not_stored_until_it_is_changed():
    tab = in_the_lab()
    tab.run_until(lambda: tab.match.players[0].armed)
    assert tab.menu.code.value == starter() and not sources_on(tab.disk)


def test_run_shows_what_it_prints_and_an_error_marks_its_line_until_the_code_changes():
    assert "hello <b>" in in_the_lab(MINE).menu.printed
    tab = in_the_lab(bot("pass\nreturn Acton()"))
    assert tab.menu.problem_line == 6 and "Acton" in tab.menu.problem
    tab.change("code", MINE)
    assert tab.menu.problem_line == 0 and tab.menu.problem
    tab.press("run")
    assert not tab.menu.problem


def test_a_bot_outlasts_a_reload_a_deletion_that_is_undone_and_a_move_to_another_browser():
    tab = in_the_lab(MINE).reloaded()
    assert tab.menu.code.value == MINE
    tab.press("delete-bot")
    assert not sources_on(tab.disk)
    tab.press("notice-offer")
    assert tab.menu.code.value == MINE
    (tab := Tab(disk=tab.disk)).press("go-settings", "save-backup")
    (other := Tab()).drop(a_zip=tab.platform.saved[0][1])
    assert sources_on(other.disk) == [MINE]


def test_two_tabs_that_edit_one_bot_keep_both_versions():
    first = in_the_lab(MINE)
    second = in_the_lab(disk=first.disk)
    for tab, ending in ((first, "# 1"), (second, "# 2")):
        tab.change("code", MINE + ending)
        tab.wait(1)
    assert sources_on(first.disk) == [MINE + "# 1", MINE + "# 2"]


def test_a_friends_link_shows_the_code_runs_nothing_until_asked_and_offers_both_matches():
    (tab := in_the_lab(MINE)).press("bot-share")
    address = "#" + tab.menu.link.url.partition("#")[2]
    friend = Tab(address)
    friend.wait(1)
    assert friend.menu.code.value == MINE and not friend.platform.sandboxes
    friend.press("bot-against")
    assert friend.game.activity.session.names == ["Starter", "Mine"] and len(friend.platform.sandboxes) == 2
    (friend := Tab(address, friend.disk)).press("play-against")
    assert friend.screen.mode == "playing" and sources_on(friend.disk) == [MINE]


def test_a_lesson_checks_its_goal_and_remembers_it():
    (tab := in_the_lab()).change("lesson", "1")
    tab.change("code", tab.menu.code.value.replace(GAP, LESSONS[1].missing_line))
    tab.press("run")
    tab.run_until(lambda: tab.menu.lesson.is_passed)
    tab.press("next-lesson")
    assert GAP in tab.menu.code.value and tab.reloaded().menu.lessons.options[2].label.endswith("✓")


def test_quick_matches_give_a_win_rate_and_one_that_is_watched_ends_the_same(monkeypatch):
    monkeypatch.setattr("game.app.lab.lab.SERIES_LENGTH", 3)
    (tab := in_the_lab()).change("mode", "brawl")
    tab.press("series")
    assert f"won {sum(each.pressed for each in tab.menu.matches)} of 3" in tab.menu.status
    score = tab.menu.matches[2].label
    tab.press("match-2")
    tab.run_until(lambda: tab.match.phase == Phase.OVER)
    assert "{}:{}".format(*tab.match.score) == score


def test_a_dropped_file_opens_in_the_editor():
    (tab := Tab()).drop(mine_py=MINE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert tab.menu.code.value == MINE


def test_a_link_of_format_1_still_opens():
    assert from_link((ROOT / "tests/stored/bot-1.link").read_text().strip()).startswith("# Starter\n")


@pytest.mark.parametrize(
    ("code", "words"),
    [(to_link(MINE)[:-9], "cut short"), ("2.abc", "newer version"), (to_link("#" * (MAX_BYTES + 1)), "512 kB")],
    ids=["cut", "newer", "huge"],
)
def test_a_bad_link_says_why(code, words):
    with pytest.raises(UserError, match=words):
        from_link(code)
