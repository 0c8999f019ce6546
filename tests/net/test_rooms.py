"""Tests seating, the host's rights and reconnection."""

import pytest

from game.errors import UserError
from game.match_setup import Setup
from game.net.messages import MAX_MEMBERS, ChooseTeam, Configure, Remove, Rename, Start, UseLevel
from game.net.room.demand import Demand
from game.net.room.level_limits import pack_for_room, unpack_for_room
from game.net.room.room import Room
from game.problems import Code
from game.sim.match.match import Phase
from tests.support.levels import box
from tests.support.matches import court
from tests.support.rooms import RoomSimulation


def people(peer):
    return {each.name: each for each in peer.client.view.people}


@pytest.fixture
def sim():
    sim = RoomSimulation()
    sim.join("Ann")
    sim.join("Bo")
    return sim


def test_people_join_the_weaker_team_and_can_change(sim):
    ann, bo = sim.peers
    assert [each.team for each in ann.client.view.people] == [0, 1]
    sim.request(bo, ChooseTeam(0))
    assert people(ann)["Bo"].team == 0
    sim.request(ann, Configure(Setup(size=2)))
    sim.request(cy := sim.join("Cy"), ChooseTeam(0))
    assert cy.errors == ["That team is full"]


def test_only_the_host_chooses_and_the_role_passes_on(sim):
    ann, bo = sim.peers
    for request in (Configure(Setup("brawl")), Start(), Remove(1)):
        sim.request(bo, request)
    assert bo.errors == ["Only the host can do that"] * 3
    sim.leave(ann)
    sim.request(bo, Configure(Setup("brawl", "park", 2, "hard")))
    assert bo.client.view.setup == Setup("brawl", "park", 2, "hard")
    assert list(people(bo)) == ["Bo"]


def test_a_smaller_match_moves_people_over_and_who_is_left_out_waits_for_a_seat(sim):
    ann, bo = sim.peers
    sim.request(bo, ChooseTeam(0))
    sim.request(ann, Configure(Setup(size=1)))
    assert [each.team for each in ann.client.view.people] == [0, 1]
    cy = sim.join("Cy")
    sim.start(Setup(size=1))
    assert [each.session.seat for each in (ann, bo, cy)] == [0, 1, None]
    assert (cy.status.seat_status, bo.status.seat_status) == (
        "Every seat is taken. You watch until a seat is free.",
        "",
    )
    sim.leave(bo)
    sim.run(0.2)
    assert (cy.session.seat, cy.status.seat_status) == (1, "")


def test_teams_grow_as_people_come_up_to_six_a_side(sim):
    watcher = sim.join("Watcher", watch=True)
    for count in range(3, 14):
        last = sim.join(f"P{count}")
        assert last.client.view.setup.size == min(max((count + 1) // 2, 3), 6)
        assert (last.client.view.own.team is None) == (count == 13)
    assert "You are watching" in watcher.status.seat_status and "Every seat is taken" in last.status.seat_status


def test_someone_who_comes_to_a_full_match_plays_the_next(sim):
    sim.start(Setup(size=1))
    cy = sim.join("Cy")
    assert "until the next match" in cy.status.seat_status
    sim.request(sim.peers[0], Start())
    sim.run(0.2)
    assert cy.session.seat == 1 and len(sim.match.players) == 4


@pytest.mark.parametrize("playing", [False, True])
def test_a_hidden_tab_keeps_its_seat_while_nobody_needs_it(sim, playing):
    bo = sim.peers[1]
    if playing:
        sim.start(Setup("brawl", size=1))
    sim.suspend(bo, 35)
    sim.run(1)
    assert (bo.client.view.own.team, bo.status.seat_status) == (1, "")
    assert not playing or bo.session.seat == 1


def test_someone_who_lost_their_seat_is_told_why_and_gets_the_next(sim):
    bo = sim.peers[1]
    sim.start(Setup("brawl", size=1))
    cy = sim.join("Cy")
    sim.suspend(bo, 31)
    sim.run(1)
    assert cy.session.seat == 1 and bo.status.seat_status.startswith(
        "You were away, so your seat went to someone else."
    )
    sim.request(cy, ChooseTeam(None))
    sim.run(0.2)
    assert (bo.session.seat, bo.status.seat_status) == (1, "")


def test_a_closed_tab_leaves_no_ghost_and_two_open_tabs_are_two_people(sim):
    first, second = sim.join("Cy", device="laptop"), sim.join("Cy", device="laptop")
    assert list(people(second)) == ["Ann", "Bo", "Cy", "Cy 2"]
    sim.peers.remove(first)
    sim.sockets[2].close()
    again = sim.join("Cy", device="laptop")
    assert (again.client.view.you, len(people(again))) == (first.client.view.you, 4)


def test_a_lost_connection_is_told_in_the_lobby_too(sim):
    sim.offline = True
    sim.sockets[1].close()
    sim.run(0.1)
    assert "Reconnecting" in sim.peers[1].status.seat_status
    sim.offline = False
    sim.run(2)
    assert sim.peers[1].status.seat_status == ""


def test_statistics_are_the_persons_and_a_stall_at_the_end_changes_no_name(sim):
    ann, bo = sim.peers
    sim.start(Setup("brawl", size=2))
    sim.until(lambda: sim.match.stats[1].throws, 30)
    cy = sim.join("Cy")
    sim.run(0.6)
    assert cy.session.seat == 1 and cy.session.match.stats[1].throws == 0
    sim.match.clock = sim.match.mode.time_limit
    sim.suspend(bo, 4)
    sim.run(0.2)
    for peer, name in ((ann, "Ann"), (bo, "Bo")):
        lines = {line.name: line for line in peer.session.results.lines}
        assert len(lines) == 4 and {"Ann", "Bo", "Cy"} < lines.keys() and lines[name].own
        assert lines["Cy"].stats[0] == 0


def test_after_a_reload_the_bot_plays_on_until_the_player_takes_the_controls(sim):
    sim.start(Setup("brawl", size=1))
    again = sim.join("Bo", token=sim.peers.pop().client.view.token, idle=True)
    start = sim.match.players[1].controller.feet
    sim.run(2)
    assert again.session.seat is None and sim.match.players[1].controller.feet != start
    again.client.take_control()
    sim.run(0.15)
    assert again.session.seat == 1


def test_a_match_says_who_has_gone_and_who_is_host(sim):
    ann, bo = sim.peers
    sim.start(Setup(size=1))
    sim.leave(ann)
    sim.run(0.1)
    assert bo.status.remark == "Ann has left. You are the host now."


def test_a_remark_goes_when_it_is_no_longer_true(sim):
    ann, bo = sim.peers
    sim.suspend(ann, 31)
    assert bo.status.remark == "You are the host now."
    sim.run(0.5)
    assert bo.status.remark == "Ann is the host now."


def test_the_host_removes_a_player_who_stays_out(sim):
    ann, cy = sim.peers[0], sim.join("Cy", device="laptop")
    sim.request(ann, Remove(cy.client.view.you))
    sim.peers.remove(cy)
    for peer in (cy, sim.join("Not Cy", device="laptop"), sim.join("Cy", token=cy.client.view.token)):
        assert peer.errors[0] == "The host has removed you from the room"
    assert list(people(ann)) == ["Ann", "Bo"]


def test_names_are_one_plain_line(sim):
    ann, bo = sim.peers
    sim.request(ann, Rename(" <b>Zoë\0\u202e  x\n"))
    sim.request(bo, Rename("\t"))
    assert list(people(ann)) == ["<b>Zoë x", "Player 2"]
    sim.request(bo, Rename("<B>ZOË X"))
    assert list(people(ann))[1] == "<B>ZOË X 2"


def test_bots_fill_the_rest_and_people_join_or_watch_a_match_in_progress(sim):
    sim.start(Setup(size=2))
    starts = [player.controller.feet for player in sim.match.players]
    sim.run(1)
    moved = [player.controller.feet != start for player, start in zip(sim.match.players, starts, strict=True)]
    assert moved == [False, True, False, True]
    cy, di = sim.join("Cy"), sim.join("Di", watch=True)
    sim.run(0.3)
    assert (cy.session.seat, di.session.seat) == (1, None)
    assert abs(di.session.match.tick - sim.match.tick) < 10


def test_a_bot_stands_in_until_a_dropped_player_is_back(sim):
    ann, bo = sim.peers
    sim.start(Setup("brawl", size=1))
    start = sim.match.players[1].controller.feet
    sim.offline = True
    sim.sockets[1].close()
    sim.run(25)
    assert people(ann)["Bo"].away
    assert sim.match.players[1].controller.feet != start
    sim.offline = False
    sim.run(2)
    assert (people(ann)["Bo"].away, bo.session.seat, bo.errors) == (False, 1, [])


def test_a_seat_is_kept_for_30_seconds_and_only_for_its_token(sim):
    ann, bo = sim.peers
    sim.start(Setup("brawl", size=1))
    token = bo.client.view.token
    assert len(token) >= 32 and token != ann.client.view.token
    sim.peers.remove(bo)
    sim.sockets[1].close()
    sim.run(28)
    guesser = sim.join("Guesser", token=token[:-1])
    assert people(guesser)["Guesser"].seat is None
    sim.run(3)
    assert "Bo" not in people(ann)


def test_a_hidden_page_is_silent_and_picks_up_where_the_match_is(sim):
    ann, bo = sim.peers
    sim.start(Setup("brawl", size=1))
    sim.suspend(bo, 8)
    assert people(ann)["Bo"].away
    sim.run(2)
    assert (people(ann)["Bo"].away, bo.session.seat) == (False, 1)
    assert 0 < bo.session.match.tick - sim.match.tick < 15


def test_a_private_room_goes_back_to_its_lobby_and_an_open_one_plays_on():
    for public in (False, True):
        sim = RoomSimulation(public=public)
        ann = sim.join("Ann")
        sim.start(Setup(size=1))
        serial, match = ann.session.serial, sim.match
        match.phase, match.clock, match.winner = Phase.OVER, 0, 0
        sim.run(5.1)
        assert ann.client.view.next_match == (10 if public else None)
        sim.run(11)
        assert (ann.client.view.playing, ann.session.serial) == (public, serial + public)


def test_a_full_room_says_so(sim):
    for index in range(MAX_MEMBERS - 1):
        last = sim.join(f"P{index}")
    assert last.errors[0].startswith("The room is full: it holds 20 people, watchers included")


def test_a_hosts_level_has_lower_limits():
    assert unpack_for_room(pack_for_room(court())) == court()
    with pytest.raises(UserError, match="at most 150 boxes, and this one has 151"):
        pack_for_room(court(box=[box((0, 9, 0), (1, 1, 1))] * 151))
    with pytest.raises(UserError, match="cannot be read"):
        unpack_for_room(b"nonsense")


def on_a_full_server(public):
    """Return a simulation whose room is refused all that it asks for, and the list of what it has asked for."""
    sim, asked = RoomSimulation(), []

    def refuse(room, demand):
        asked.append(demand)
        return False

    sim.room = Room("TESTS", public, can_carry=refuse)
    return sim, asked


def test_a_start_that_the_server_cannot_carry_is_refused_and_the_lobby_stays():
    sim, asked = on_a_full_server(public=False)
    ann = sim.join("Ann")
    for request in (Configure(Setup(size=2)), Start(), UseLevel(pack_for_room(court())), Start()):
        sim.request(ann, request)
    assert asked == [Demand(4, 4), Demand(4, 4, custom_level=True)]
    assert (
        ann.errors == [Code.TOO_BUSY_TO_START.sentence] * 2 and not ann.client.view.playing and sim.room.demand is None
    )


def test_a_full_server_fills_the_seats_of_a_running_match_but_takes_no_further_watcher():
    sim, asked = on_a_full_server(public=True)
    assert [sim.join(f"P{number}").errors for number in range(7)] == [[]] * 6 + [[Code.TOO_BUSY_TO_JOIN.sentence]]
    assert (asked, sim.room.demand) == ([Demand(6, 7)], Demand(6, 6))


def test_an_open_room_on_a_full_server_plays_on_without_growing():
    sim, asked = on_a_full_server(public=True)
    ann = sim.join("Ann")
    sim.request(ann, Configure(Setup("brawl", size=6)))
    sim.match.end(0)
    sim.until(lambda: sim.room.match.start.serial == 2, 20)
    assert (asked, sim.room.match.start.setup, ann.errors) == ([Demand(12, 12)], Setup("brawl", size=3), [])
