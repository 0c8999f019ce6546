"""Scores, statistics and wins belong to people, however the seats change hands."""

from collections import Counter
from random import Random

import pytest

from game.match_setup import Setup
from game.net.messages import ChooseTeam, Configure, Remove
from game.net.room.roster import MAX_FORMER_MEMBERS
from game.physics.units import TICK
from game.sim.command import Command
from game.sim.match.match import Stats
from tests.net.test_netcode import give_ball
from tests.support.matches import court
from tests.support.rooms import RoomSimulation


def playing(mode, names, size=2):
    sim = RoomSimulation()
    for name in names:
        sim.join(name, device=name)
    sim.start(Setup(mode, size=size, skill="gentle"), court())
    return sim


def tally_of(peer):
    return [(line.name, line.wins) for line in peer.client.view.tally]


def finish(sim, winner):
    sim.match.end(winner)
    sim.until(lambda: not sim.room.match)
    sim.run(0.1)


@pytest.mark.parametrize("seed", range(6))
def test_a_free_for_alls_points_follow_people_who_come_go_watch_and_change_seats(seed):
    random, names, points = Random(seed), ["Ann", "Bo", "Cy", "Di", "Ed"], Counter()
    sim = playing("free-for-all", names[:3])
    for _ in range(40):
        for player in sim.match.players:
            player.shield = 200  # so that only this test scores
        here = {each.client.view.own.name: each for each in sim.peers}
        peer, action = here.get(name := random.choice(names)), random.randrange(6)
        if not peer:
            sim.join(name, device=name)
        elif action == 0 and len(here) > 1:
            sim.leave(peer)
        elif action == 1:
            sim.request(peer, ChooseTeam(random.choice((0, 1, None))))
        elif action == 2 and random.random() < 0.5:
            sim.take_over()
            sim.until(lambda: not any(each.away for each in sim.room.members))
        elif (seat := peer.client.view.own.seat) is not None and points[name] + 1 < sim.match.goal:
            sim.match.award(seat)
            points[name] += 1
        sim.run(0.1)
        seated = {each.seat: each.name for each in sim.room.members}
        assert sim.match.score == tuple(points[seated.get(seat)] for seat in range(4))
    finish(sim, 0)
    people = [each for each in sim.peers[0].result.records if each.number]
    assert len({each.name for each in people}) == len(people) and sum(points.values()) > 3
    assert {each.name: each.score for each in people if each.score} == points


def test_whoever_takes_a_leaders_seat_gets_neither_their_tie_breaks_nor_their_win():
    sim = playing("free-for-all", ["Ann", "Bo"], size=1)
    ann, bo = sim.peers
    sim.match.award(1)
    sim.match.stats[1] = Stats(hits=2)
    sim.request(bo, ChooseTeam(None))
    cy = sim.join("Cy")
    assert (cy.client.view.own.seat, sim.match.score, sim.match.stats[1]) == (1, (0, 0), Stats())
    finish(sim, 1)
    assert [(each.name, each.score, each.won) for each in ann.result.records] == [
        ("Ann", 0, False),
        ("Bo", 1, False),
        ("Cy", 0, True),
    ]


def test_a_throw_does_not_score_for_the_next_player_in_its_seat():
    sim = playing("free-for-all", ["Ann", "Bo"], size=1)
    bo = sim.peers[1]
    sim.join("Cy")
    give_ball(sim, 1)
    bo.plan = lambda match, player: Command(yaw=player.yaw, pitch=40, throw=True)
    sim.until(lambda: sim.match.live)
    sim.leave(bo)
    sim.run(TICK)
    assert not sim.match.live


@pytest.mark.parametrize("mode", ["brawl", "free-for-all"])
def test_a_win_goes_to_whoever_had_the_seat_at_the_end_and_not_to_one_who_takes_it_then(mode):
    sim = playing(mode, ["Ann", "Bo"], size=1)
    ann, bo = sim.peers
    sim.match.end(1)
    sim.run(0.5)
    sim.leave(bo)
    assert sim.join("Cy").client.view.own.seat == 1 and ann.client.view.names == ("Ann", "Bo")
    sim.until(lambda: not sim.room.match)
    assert tally_of(ann) == [("Bo", 1)]


def test_the_tally_keeps_winners_who_have_left_and_is_empty_only_while_bots_alone_have_won():
    sim = playing("brawl", ["Ann"])
    ann = sim.peers[0]
    finish(sim, 1)
    assert (ann.client.view.matches, ann.client.view.tally) == (1, ())
    bo = sim.join("Bo")
    for winner in (1, 0, 1):
        sim.start(Setup("brawl", size=1))
        finish(sim, winner)
    sim.leave(bo)
    sim.run(0.1)
    assert tally_of(ann) == [("Bo", 2), ("Ann", 1)]
    for number in range(MAX_FORMER_MEMBERS + 5):
        sim.leave(sim.join("Passing", device=str(number)))
    assert len(sim.room.checkpoint().former) == MAX_FORMER_MEMBERS
    again = sim.join("Bob", token=bo.client.view.token)
    assert tally_of(again) == [("Bob", 2), ("Ann", 1)]
    sim.request(ann, Remove(again.client.view.you))
    assert tally_of(ann)[0] == ("Player 2", 2)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("watcher", [1, 2, 3])
@pytest.mark.parametrize("stage", ["lobby", "match", "match before one with teams"])
def test_a_watcher_gets_back_into_a_free_for_all_whichever_side_they_ask_for(stage, watcher, side):
    sim = RoomSimulation()
    peers = [sim.join(name) for name in ("Ann", "Bo", "Cy", "Di")]
    sim.request(peers[0], Configure(setup := Setup("free-for-all", size=2)))
    if stage != "lobby":
        sim.start(setup)
    if stage == "match before one with teams":
        sim.request(peers[0], Configure(Setup("brawl", size=2)))
    peer = peers[watcher]
    sim.request(peer, ChooseTeam(None))
    sim.request(peer, ChooseTeam(side))
    assert not peer.errors and peer.client.view.own.team is not None
    if stage != "lobby":
        sim.until(lambda: peer.session.seat is not None and peer.session.match.players[peer.session.seat].is_in, 1.5)
