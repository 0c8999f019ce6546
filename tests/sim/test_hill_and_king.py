"""The rules of Hill and King, and that bots play for them in every arena."""

import pytest

from game.bots.headless_match import play_headless_match
from game.content.arenas import ARENAS
from game.match_setup import Setup, new_match
from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.arena import shipped_arena
from game.sim.events import EventKind
from game.sim.modes.hill import SUPPLY_INTERVAL
from tests.support.matches import Drill
from tools.bench import duels
from tools.bench.scripts import Script


@pytest.mark.parametrize("arena", ARENAS)
def test_bots_fight_for_the_hill_in_every_arena(arena):
    summary = play_headless_match(new_match(shipped_arena(arena), Setup("hill", arena, 3)), ["medium", "medium"], 1)
    assert max(summary["score"].values()) >= 35 and min(summary["score"].values()) >= 8 and summary["hits"] > 10


def test_a_second_alone_on_the_hill_scores_and_a_contested_one_does_not():
    drill = Drill("hill")
    drill.put(0, 1, 0)
    drill.run(3 * TICK_RATE)
    assert drill.match.score == (3, 0)
    drill.put(1, -1, 0)
    drill.run(3 * TICK_RATE)
    assert drill.match.score == (3, 0) and drill.match.zones()[0].team == NOBODY


def test_one_who_only_sits_on_the_hill_loses_to_a_hard_bot():
    sitter = Script(ball_use="keep", defences=("catch",), footwork="strafe")
    assert not any(duels.play(duels.Duel(sitter, Setup("hill", "court", 1, "hard"), seed)).won for seed in range(3))


def test_nor_does_it_pay_to_sit_there_wound_up():
    ambusher = Script(max_range=3.5, footwork="strafe", defences=("dodge",))
    assert not any(duels.play(duels.Duel(ambusher, Setup("hill", "works", 1, "hard"), seed)).won for seed in range(3))


def test_a_ball_is_brought_to_those_who_are_losing_the_hill_and_not_to_its_holders():
    drill = Drill("hill")
    drill.run(2 * SUPPLY_INTERVAL)
    assert not drill[1].armed
    drill.put(0, 0, 0)
    drill.run(2 * SUPPLY_INTERVAL)
    assert drill[1].armed and not drill[0].armed and len(drill.seen(EventKind.BALL_BACK)) == 1


@pytest.mark.parametrize("arena", ARENAS)
def test_the_hill_moves_and_is_as_far_from_either_team(arena):
    match, places = new_match(shipped_arena(arena), Setup("hill", arena, 1)), set()
    for turn in range(5):
        match.mode._move(match, turn)
        places.add(tuple(center := match.zones()[0].center))
        assert abs(center.z - match.layout.center.z) < 0.2 and match.layout.navigation_grid.nearest_floor(center)
    assert len(places) >= 3


def test_only_a_kings_out_scores_and_the_crown_passes_on():
    drill = Drill("king", 3)
    for seat, score, kings in ((4, (0, 0), (0, 3)), (3, (1, 0), (0, 5))):
        drill[seat].hearts = 1
        drill.put(0, drill[seat].controller.feet.x, 0)
        drill.throw(0, seat, 20)
        drill.until(lambda seat=seat: drill[seat].out)
        assert (drill.match.score, drill.match.mode.kings) == (score, kings)
    assert [zone.center for zone in drill.match.zones()] == [drill[seat].controller.feet for seat in (0, 5)]
    assert drill.seen(EventKind.MODE_CALL) == [(1, NOBODY)]


@pytest.mark.parametrize("arena", ARENAS)
def test_bots_hunt_the_king_in_every_arena(arena):
    match, hits = new_match(shipped_arena(arena), Setup("king", arena, 4)), []
    kings = [match.mode.kings]

    def note():
        hits.extend(event.who in kings[0] for event in match.events if event.kind == EventKind.HIT)
        kings[0] = match.mode.kings

    summary = play_headless_match(match, ["medium", "medium"], 1, note)
    assert sum(hits) / len(hits) > 0.3 and max(summary["score"].values()) >= 3  # A quarter of the players are kings.
