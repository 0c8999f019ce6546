"""The daily challenge: the same for everyone, always possible, and passed on by a link."""

import itertools
from datetime import date, timedelta

import pytest

from game.bots.registry import BOT_KINDS
from game.career.daily import daily_for, day_at
from game.career.play_counts import PlayCounts, doer_of
from game.match_setup import new_match
from game.sim.arena import shipped_arena
from game.sim.command import Style
from game.sim.match.match import Phase
from game.sim.match_runner import Runner
from tests.support.app import Tab
from tools.bench.scripted_players import ScriptedPlayer
from tools.bench.scripts import MIXER, SHINS

YEAR = [date(2027, 1, 1) + timedelta(days) for days in range(365)]
FOR_GOAL = {
    "hit": MIXER._replace(distance=5, caution=0),
    "save": MIXER._replace(ball_use="discard", defences=("catch",), footwork="", caution=0),
    "curve hit": MIXER._replace(styles=(Style.CURVE_LEFT, Style.CURVE_RIGHT), distance=5, caution=0),
    "low hit": MIXER._replace(heights=(SHINS,), distance=5, caution=0),
    "long hit": MIXER._replace(distance=10, styles=(Style.STRAIGHT,)),
}


def has_a_go(daily, attempt, to_the_end):
    match, plays = new_match(shipped_arena(daily.setup.arena), daily.setup), PlayCounts()
    match.people = (0,)
    bots = [BOT_KINDS[daily.setup.skill](match, seat, daily.seed) for seat in range(1, len(match.players))]
    script = FOR_GOAL[daily.goal.play]
    if script.ball_use == "discard" and attempt % 2:  # It catches in one attempt, and blocks in the next.
        script = script._replace(ball_use="keep")
    runner = Runner(match, [ScriptedPlayer(match, 0, attempt, script), *bots])
    while match.phase != Phase.OVER and (to_the_end or not plays.has_met(daily.goal)):
        runner.step()
        for event in match.events:
            if doer_of(event) == 0:
                plays.add(event, match.players[0].chest)
    assert match.tick <= 94 * 60 and daily.score(plays, match.stats[0].outs, match.winner == 0) > 0
    return plays.has_met(daily.goal)


@pytest.mark.parametrize("month", range(1, 13))
def test_a_script_finishes_a_year_of_them_and_meets_every_goal(month):
    for daily in [daily_for(day) for day in YEAR if day.month == month]:
        # Only the clock is left once the goal is met, and that takes most of the time.
        plays_on = daily.day.day == month
        assert any(has_a_go(daily, attempt, to_the_end=plays_on) for attempt in range(12)), daily


def test_a_day_always_has_the_same_challenge_and_the_next_has_another():
    daily = daily_for(date(2027, 1, 31))
    assert (daily.summary(), daily.goal.text, daily.seed) == (
        "King, Court, 90 seconds. House rules: 70% speed, 1 heart",
        "Land two curves",
        10288194,
    )
    dailies = list(map(daily_for, YEAR))
    assert all(a.setup.arena != b.setup.arena and a.twist != b.twist for a, b in itertools.pairwise(dailies))
    assert len({(each.setup, each.goal) for each in dailies}) > 340


def test_the_day_changes_at_midnight_utc():
    assert (day_at(1_798_761_599_999), day_at(1_798_761_600_000)) == (date(2026, 12, 31), date(2027, 1, 1))


def test_the_line_dares_a_friend_to_the_same_challenge():
    (tab := Tab()).press("go-daily")
    briefing = tab.menu.title, tab.menu.goal
    tab.press("challenge-start")
    tab.finish_match()
    progress, line = tab.app.store.progress.value, tab.menu.dare.url
    [(day, score)] = progress.daily.items()
    assert f"{day}: {score} points" in line and line.endswith(f"?daily={day}&beat={score}")
    assert progress.experience and not progress.records.get("matches")

    friend = Tab(line[line.rindex("?") :])
    assert (friend.menu.title, friend.menu.goal) == briefing and f"beat {score} points" in friend.menu.lines[0]
    friend.press("challenge-start")
    assert friend.match.arena.level == tab.match.arena.level
    friend.finish_match()
    assert friend.menu.stars[-1].goal == f"Beat your friend's {score}"


@pytest.mark.parametrize(
    ("address", "words"), [("?daily=soon", "must be a date"), ("?daily=2027-01-31&beat=-1", "a score")]
)
def test_a_damaged_link_says_what_is_wrong(address, words):
    tab = Tab(address)
    assert tab.name == "home" and words in tab.notice
