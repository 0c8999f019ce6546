"""The rules of each mode."""

import pytest
from pytest import approx

from game.errors import UserError
from game.physics.balls.state import NOBODY, place_ball
from game.physics.ragdoll.skeleton import HEAD
from game.sim.characters.player import REBOUND_BAN
from game.sim.events import EventKind, TieBreak
from game.sim.json_trace import describe
from game.sim.match.match import BREAK, COUNTDOWN, Phase, Stats
from game.sim.match.referee import SHIELD, UNTOUCHED
from game.sim.modes.brawl import Brawl
from game.sim.modes.classic import ROUND, STALL, SUDDEN_DEATH
from game.vector import ZERO, Vec3
from tests.support.levels import box
from tests.support.matches import SPAWNS, Drill


def hit(drill, seat, at):
    drill.throw(seat, at)
    drill.run(40)


@pytest.mark.parametrize(("size", "balls"), [(1, 3), (3, 5), (6, 7)])
def test_a_round_opens_with_a_countdown_and_a_rush_for_the_line(size, balls):
    drill = Drill(size=size, started=False)
    drill.run(COUNTDOWN, {0: {"move": (0, -1)}})
    assert drill[0].controller.feet.z == 5 and len(drill.seen(EventKind.COUNT)) == 3 and drill.seen(EventKind.GO)
    assert [each.position.z for each in drill.match.balls] == [0] * balls
    assert [player.team for player in drill.match.players] == [0] * size + [1] * size


@pytest.mark.parametrize(("mode", "crosses"), [("classic", False), ("brawl", True)])
def test_only_classic_keeps_you_in_your_half(mode, crosses):
    drill = Drill(mode)
    drill.run(200, {0: {"move": (0.7, -0.7), "dodge": True, "jump": True}})
    feet = drill[0].controller.feet
    assert (feet.z < 0.3) == (feet.x > 10.01) == crosses


def test_a_hit_puts_you_out_as_a_ragdoll_and_you_drop_your_ball():
    drill = Drill(size=2)
    held = drill.arm(2)
    ball = drill.throw(0, 2)
    drill.run(85)
    assert (
        drill.seen(EventKind.OUT) == [(2, 0)] and drill[2].joints()[HEAD].y < 0.5 and not drill.match.balls[held].held
    )
    assert describe(drill.match)["balls"][ball]["color"] == "black"
    assert drill.match.stats == [Stats(throws=1, hits=1), Stats(), Stats(outs=1), Stats()]


def test_a_teammate_is_not_hit():
    drill = Drill(size=2)
    hit(drill, 0, 1)
    assert not drill[1].out


@pytest.mark.parametrize("obstacle", ["ground", "box", "ball"])
def test_a_ball_is_live_until_it_meets_something(obstacle):
    drill = Drill(box=[box((0.8, 1.5, 0), (0.2, 3, 3))] * (obstacle == "box"))
    ball = drill.throw(0, 1)
    balls = drill.match.balls
    if obstacle == "ball":
        place_ball(balls, 2, balls[ball].position + balls[ball].velocity * 0.15, ZERO)
    else:
        balls[ball].velocity += {"ground": Vec3(0, -9, 0), "box": Vec3(2.6, 0, 0)}[obstacle]
    drill.until(lambda: ball not in drill.match.live, 20)
    balls[ball].position, balls[ball].velocity = Vec3(0, 1.2, -4), Vec3(0, 0, -24)
    drill.run(3)
    assert describe(drill.match)["balls"][ball]["color"] == "black" and not drill[1].out


def test_a_catch_puts_the_thrower_out_and_brings_back_who_has_waited_longest():
    drill = Drill(size=3)
    hit(drill, 1, 4)
    hit(drill, 2, 5)
    drill.reach(3, drill.throw(0, 3), 8)
    assert drill.seen(EventKind.CAUGHT_OUT) == [(0, 3)]
    assert [player.is_in for player in drill.match.players] == [False, True, True, True, True, False]


def test_a_duel_is_first_to_six_rounds():
    drill = Drill()
    for won in range(1, 7):
        drill.until(lambda: drill.match.phase == Phase.PLAY, BREAK + COUNTDOWN + 1)
        assert not drill[1].out and not any(each.held for each in drill.match.balls)
        drill[1].shield = 0
        hit(drill, 0, 1)
        assert drill.match.score == (won, 0)
    assert drill.match.phase == Phase.OVER and drill.seen(EventKind.MATCH_WON) == [(0, NOBODY)]


def test_a_round_that_both_lose_at_once_is_played_again():
    drill = Drill()
    drill.put(0, 0, 5, -9)
    drill.put(1, 0, -5, -9)
    drill[0].controller.needs_depenetration = drill[1].controller.needs_depenetration = False
    drill.run(1)
    assert drill.match.score == (0, 0) and drill.seen(EventKind.ROUND_WON) == [(NOBODY, NOBODY)]


def test_a_team_that_keeps_most_of_the_balls_for_ten_seconds_loses_them():
    drill = Drill()
    drill.arm(0)
    for ball in (1, 2):
        place_ball(drill.match.balls, ball, Vec3(3 * ball, 0.2, 8), ZERO)
    drill.run(STALL - 2)
    assert STALL == 600 and drill.seen(EventKind.STALL_WARNING) and not drill.seen(EventKind.STALL)
    drill.run(2)
    assert not drill[0].armed and all(each.position.z < 0 for each in drill.match.balls)


def test_when_time_runs_out_the_line_goes_and_the_next_out_decides():
    drill = Drill(size=2)
    drill.match.clock = ROUND - 1
    drill.run(70, {1: {"move": (0, -1)}})
    assert drill.seen(EventKind.SUDDEN_DEATH) and drill[1].controller.feet.z < 0
    hit(drill, 2, 0)
    assert drill.match.score == (0, 1)


def test_brawl_takes_two_hits_and_brings_you_back_shielded():
    drill = Drill("brawl")
    hit(drill, 0, 1)
    assert (drill[1].hearts, drill[1].out, drill.match.score) == (1, 0, (0, 0))
    hit(drill, 0, 1)
    assert drill[1].out and drill.match.score == (1, 0)
    drill.until(lambda: not drill[1].out, Brawl.time_out)
    assert (drill[1].hearts, drill[1].shield) == (2, SHIELD)
    hit(drill, 0, 1)
    assert drill[1].hearts == 2


def test_brawl_is_won_at_ten_and_a_fall_counts():
    drill = Drill("brawl", size=3)
    drill.match.score = (9, 9)
    drill.until(lambda: drill.match.phase == Phase.OVER, 400, {0: {"move": (0, 1)}})
    assert drill.match.score == (9, 10) and drill.match.winner == 1


@pytest.mark.parametrize("place", [(7, 6.2, 8), (13, 0.2, 3), (40, 0, 0)], ids=["high", "off court", "off the map"])
def test_no_ball_stays_out_of_reach(place):
    drill = Drill(box=[box((7, 3, 8), (3, 6, 3))])
    place_ball(drill.match.balls, 0, Vec3(*place), ZERO)
    drill.run(240)
    x, y, z = drill.match.balls[0].position
    assert abs(x) < 10 and abs(z) < 10 and y == approx(0.2, abs=0.3)


def test_a_ball_that_nobody_takes_goes_home():
    drill = Drill("brawl")
    place_ball(drill.match.balls, 0, Vec3(12, 0.2, 12), ZERO)
    drill.run(UNTOUCHED + 15)
    assert drill.match.balls[0].position.x == approx(8, abs=0.5)


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"spawn": SPAWNS[:6]}, "the orange team has no spawn"),
        ({"box": [box((0, 1, 5), (1, 2, 1))]}, r"spawn 1 \(blue\) is inside a wall"),
        ({"spawn": [*SPAWNS, {"team": "blue", "position": [0, 0, -8]}]}, "outside its team's half"),
        (
            {"ball": [{"position": [0, 1, 0], "radius": 0.9}]},
            "ball 1 has a `radius` of 0.9, and a match takes 0.05 to 0.5",
        ),
        ({"terrain": {"size": [4, 30]}}, "has nothing to stand on"),
    ],
)
def test_a_level_that_cannot_be_played_says_why(tables, words):
    with pytest.raises(UserError, match=words):
        Drill(**tables)


def test_a_copy_of_a_match_goes_its_own_way():
    drill = Drill(size=2)
    twin, before = drill.match.copy(), drill.match.hash()
    hit(drill, 0, 2)
    assert twin.hash() == before != drill.match.hash()


def last_tick(match):
    return match.time_limit + SUDDEN_DEATH * (match.mode.name == "classic")


@pytest.mark.parametrize(
    ("mode", "stats", "out", "reason"),
    [
        ("classic", [Stats(hits=5), Stats()], 0, TieBreak.LEAD),
        ("classic", [Stats(hits=1, catches=3), Stats(hits=2)], None, TieBreak.HITS),
        ("brawl", [Stats(hits=2), Stats(hits=2, catches=1)], None, TieBreak.CATCHES),
    ],
)
def test_when_time_is_up_a_tie_break_decides(mode, stats, out, reason):
    drill = Drill(mode, size=2)
    drill.match.clock, drill.match.stats[::2] = last_tick(drill.match) - 1, stats
    if out is not None:
        drill[out].out = 1
    drill.run(1)
    assert drill.seen(EventKind.TIE_BREAK) == [(1, reason)] and drill.match.winner == 1
    assert drill.match.phase == (Phase.OVER if mode == "brawl" else Phase.BREAK)


@pytest.mark.parametrize("mode", ["classic", "brawl"])
@pytest.mark.parametrize("everyone_falls", [False, True])
def test_a_match_ends_even_if_nobody_can_score(mode, everyone_falls):
    drill = Drill(mode)
    for _ in range(16):
        drill.until(lambda: drill.match.phase in (Phase.PLAY, Phase.OVER), BREAK + COUNTDOWN + 1)
        if drill.match.phase == Phase.PLAY:
            drill.match.clock = 0 if everyone_falls and mode == "classic" else last_tick(drill.match)
            for player in drill.match.players * everyone_falls:
                player.controller.feet, player.controller.ground = Vec3(40, -9, player.controller.feet.z), None
            drill.run(1)
    assert drill.match.phase == Phase.OVER and drill.match.winner in (0, 1)
    assert drill.seen(EventKind.TIE_BREAK)[-1] == (drill.match.winner, TieBreak.COIN)


def test_the_opening_shield_outlasts_the_race_for_the_balls_and_ends_with_a_throw():
    drill = Drill(started=False)
    drill.run(COUNTDOWN)
    hit(drill, 0, 1)
    assert drill[1].is_in and drill[1].shield and not drill[0].shield
    hit(drill, 1, 0)
    assert drill.seen(EventKind.OUT) == [(0, 1)]


def test_who_has_just_hit_someone_cannot_take_the_rebound():
    drill = Drill("brawl")
    ball = drill.throw(0, 1)
    drill.until(lambda: drill.seen(EventKind.HIT))
    place_ball(drill.match.balls, ball, drill[0].controller.feet + Vec3(0.8, 0.2, 0), ZERO)
    drill.run(REBOUND_BAN - 5)
    assert not drill[0].armed and drill.match.nearest_ball(drill[0]) != ball
    drill.run(10)
    assert drill[0].ball == ball


def test_in_a_free_for_all_anyone_can_be_hit_and_the_last_hit_scores():
    drill = Drill("free-for-all", size=2)
    hit(drill, 2, 1)
    drill.run(20)
    hit(drill, 0, 1)
    assert [each.team for each in drill.match.players] == [0, 1, 2, 3] and drill.match.score == (1, 0, 0, 0)
    drill.match.clock = drill.match.mode.time_limit
    drill.run(1)
    assert drill.match.phase == Phase.OVER and drill.match.winner == 0
