"""The results of a match are true: the headline, the awards and the career all agree with the table."""

import re

import pytest

from game.app.activities.match import MatchActivity
from game.app.arena_cache import prepared_arena
from game.app.sessions.local import LocalSession
from game.match_setup import Setup, new_match
from game.net.messages import Leave
from game.replay.replay_file import unpack
from game.sim.command import Command
from game.sim.events import EventKind
from game.sim.match.match import Phase
from game.ui.activity import AppContext
from game.ui.activity_messages import Results
from game.ui.controls import Input
from game.ui.hud.scoreboard import Scoreboard
from tests.support.rooms import RoomSimulation
from tests.support.seated_players import SeatedPlayer
from tests.support.storage import stored

COLUMN_OF_AWARD = {"Top shot": "hits", "Safe hands": "catches", "The wall": "blocks", "Playmaker": "passes"}


def offline_match(setup, seed, context, earlier=None):
    arena, renderer = prepared_arena(setup.arena)
    session = LocalSession(new_match(arena, setup), setup, seed, demo=True)
    return MatchActivity(session, renderer, context, earlier=earlier)


def play(activity, until):
    while not until():
        activity.advance(Input(9, 9, 4 / 60, pressed=("Space",) if activity.is_in_finale else ()))


def sent(context, kind):
    return [each for each in context.messages if isinstance(each, kind)]


def play_out(activity, context):
    play(activity, lambda: sent(context, Results))
    return sent(context, Results)[0]


def check_against_the_table(results, progress):
    rows = {line.name: dict(zip(results.columns, line.stats, strict=True)) for line in results.lines}
    assert results.awards[0].startswith("Top shot")
    for award in results.awards:
        title, name, figure = re.fullmatch(r"(.+): (.+), (?:from )?(\d+) \w+", award).groups()
        assert name in rows
        if column := COLUMN_OF_AWARD.get(title):
            assert int(figure) == rows[name][column] == max(row[column] for row in rows.values())
    own = next(line.name for line in results.lines if line.own)
    records = [progress.records.get(key, 0) for key in ("most_hits", "most_catches")]
    assert records == [rows[own]["hits"], rows[own]["catches"]]


@pytest.mark.parametrize("seed", range(12))
def test_the_awards_and_the_career_agree_with_the_table(seed):
    setup, context = Setup(("classic", "brawl", "free-for-all")[seed % 3], "cage", 2 + seed % 2, "hard"), AppContext()
    activity = offline_match(setup, seed, context)
    check_against_the_table(play_out(activity, context), context.progress)
    for seat, stats in enumerate(activity.session.match.stats):  # so that the counts that it lacks can be trusted too
        counts = activity._tally._plays[seat].counts
        assert [counts[key] for key in ("hit", "catch", "block", "pass")] == list(stats[1:5])


@pytest.mark.parametrize("laggy", [False, True])
def test_online_an_award_stays_with_a_friend_who_leaves_and_none_goes_to_a_newcomer_in_their_seat(laggy):
    sim = RoomSimulation(laggy)
    ann, bo = SeatedPlayer(sim, "Ann", Command()), SeatedPlayer(sim, "Bo")
    sim.start(Setup("brawl", "cage", 1))
    sim.until(lambda: sim.match.stats[1].hits >= 4, 200)
    sim.peers.remove(bo)
    sim.request(bo, Leave())
    cy = SeatedPlayer(sim, "Cy", Command())
    sim.until(lambda: cy.activity and cy.session.seat == 1)
    sim.match.end(1)
    sim.until(lambda: ann.results and cy.results)
    for player in (ann, cy):
        check_against_the_table(player.results, player.context.progress)
        assert player.results.awards[0].startswith("Top shot: Bo, ")
    assert not any("Cy" in award for award in ann.results.awards)
    assert len(cy.results.awards) == 1  # Cy did not see the dodges or the longest hit, so cannot know who led.


def test_online_a_career_counts_what_the_room_confirmed_while_play_went_on():
    sim = RoomSimulation(laggy=True)
    ann, bo = SeatedPlayer(sim, "Ann"), SeatedPlayer(sim, "Bo")
    sim.start(Setup("classic", "cage", 2, "hard"))
    sim.until(lambda: ann.results and bo.results, 600)
    assert ann.results.awards == bo.results.awards
    for player in (ann, bo):
        check_against_the_table(player.results, player.context.progress)
        for row in player.session.table:
            assert player.activity._tally._plays[row.identity].counts["hit"] == row.stats.hits


def test_a_winner_who_is_named_you_does_not_tell_the_losers_that_they_won():
    sim = RoomSimulation()
    winner, loser = SeatedPlayer(sim, "You", Command()), SeatedPlayer(sim, "Bo", Command())
    sim.start(Setup("free-for-all", size=1))
    for _ in range(sim.match.goal):
        sim.match.award(winner.session.seat)
    sim.until(lambda: winner.results and loser.results)
    for player, words in ((winner, "You win!"), (loser, "You wins")):
        session = player.session
        assert player.results.headline == Scoreboard().banner(session.match, session.seat, session.names)[0] == words


def test_a_match_that_a_coin_decides_says_so_to_both_sides():
    sim = RoomSimulation()
    players = [SeatedPlayer(sim, name, Command()) for name in ("Ann", "Bo")]
    sim.start(Setup("brawl", size=1))
    sim.match.clock = sim.match.mode.time_limit
    sim.until(lambda: all(each.results for each in players))
    headlines = sorted(each.results.headline for each in players)
    assert headlines[0] in ("Blue wins on a coin toss", "Orange wins on a coin toss")
    assert headlines[1] == "You win on a coin toss!" and players[0].results.score == (0, 0)


@pytest.mark.parametrize(("hits", "words"), [(0, "on a coin toss"), (1, "You win on hits!")])
def test_offline_the_headline_names_the_tie_break(hits, words):
    activity = offline_match(Setup("brawl", size=1), 1, context := AppContext())
    match = activity.session.match
    play(activity, lambda: match.phase == Phase.PLAY)
    match.clock, match.stats[0] = match.mode.time_limit, match.stats[0]._replace(hits=hits)
    assert words in play_out(activity, context).headline


def test_a_match_that_goes_on_under_a_new_session_has_one_replay_and_one_set_of_counts():
    setup, context = Setup("brawl", "cage", 2, "medium"), AppContext()
    first = offline_match(setup, 1, context)
    old = first.session.match
    play(first, lambda: sum(old.score) >= 6 or old.phase == Phase.OVER)
    assert old.phase == Phase.PLAY
    second = offline_match(setup, 1, context, earlier=first)
    new = second.session.match
    new.score, new.stats = old.score, old.stats.copy()  # as a room's checkpoint does
    results = play_out(second, context)
    check_against_the_table(results, context.progress)
    assert second._tally.is_whole and context.progress.records["matches"] == 1
    assert [second._tally._plays[seat].counts["hit"] for seat in range(4)] == [each.hits for each in new.stats]
    (saved,) = stored(context, "replay")
    replay = unpack(saved.data)
    assert replay.length == old.tick + new.tick and replay.score_at(replay.length - 1) == list(new.score)
    assert len(list(replay.all_events(EventKind.GO))) == 2


def test_a_different_match_does_not_join_the_earlier_ones_replay():
    first = offline_match(Setup("brawl", size=1), 1, context := AppContext())
    play(first, lambda: first.session.match.tick > 700)
    second = offline_match(Setup("brawl", size=2), 1, context, earlier=first)
    assert len(stored(context, "replay")) == 1 and not second.recorder.recording.length
