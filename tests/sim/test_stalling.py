"""Stalling never pays: only a real attack resets a clock, whoever hides is shown, and nobody gets outside the walls."""

import pytest

from game.bots.bot import Bot
from game.bots.skill import HARD
from game.content.arenas import ARENAS
from game.match_setup import Setup, new_match
from game.physics.balls.state import place_ball
from game.physics.character.controller import CharacterController
from game.sim.arena import Arena, shipped_arena
from game.sim.command import Command
from game.sim.events import EventKind, TieBreak
from game.sim.match.attacks import EXPOSED_AFTER
from game.sim.match.match import COUNTDOWN, Phase, Stats
from game.sim.match_runner import Runner
from game.sim.modes import brawl, classic
from game.vector import ZERO, Vec3
from tests.support.matches import Drill, court


def wall(x, z, width, depth, height=2):
    return {"center": [x, height / 2, z], "size": [width, height, depth]}


def hoard(drill):
    for index in drill.match.loose_balls():
        place_ball(drill.match.balls, index, Vec3(-8 + index, 0.2, 8), ZERO)


def near_miss(drill, seat, at):
    """It passes over their head."""
    drill.throw(seat, at, height=2.6)
    drill.run(40)


@pytest.mark.parametrize(("yaw", "pitch"), [(0, -85), (180, 0), (90, 0), (0, 89)], ids=["feet", "back", "side", "sky"])
def test_a_throw_at_nobody_does_not_reset_classics_clock(yaw, pitch):
    hoard(drill := Drill())
    for _ in range(4):
        drill.arm(0)
        drill.run(1, {0: {"throw": True, "yaw": yaw, "pitch": pitch}})
        drill.run(classic.STALL // 4)
    assert len(drill.seen(EventKind.THROW)) == 4 and drill.match.attacks == [0, 0]
    assert [team for team, _ in drill.seen(EventKind.STALL)] == [0]


def test_a_near_miss_is_an_attack_unless_a_wall_is_in_the_way():
    for boxes, attacks in (([], [1, 0]), ([wall(0, -4, 6, 0.3, 5)], [0, 0])):
        hoard(drill := Drill(box=boxes))
        drill.run(300)
        near_miss(drill, 0, 1)
        assert drill.match.attacks == attacks and not drill.seen(EventKind.HIT)
        assert (drill.match.mode.ticks_to_throw(0) > classic.STALL - 60) == bool(attacks[0])


def test_a_low_throw_that_is_dodged_is_an_attack():
    drill = Drill("brawl")
    drill.throw(0, 1, height=0.1)
    drill.run(60, {1: {"move": (1, 0), "dodge": True}})
    assert drill.match.attacks == [1, 0] and not drill.seen(EventKind.HIT)


def test_a_ball_that_is_thrown_away_beside_a_near_opponent_is_none():
    drill = Drill("brawl")
    drill.put(0, 0, -1)
    drill.arm(0)
    drill.run(1, {0: {"throw": True, "yaw": 25, "pitch": -20}})
    drill.run(60)
    assert drill.seen(EventKind.THROW) and drill.match.attacks == [0, 0]


@pytest.mark.parametrize(("attacks", "stalls"), [([0, 3], [0, 0]), ([3, 3], [1, 0])])
def test_a_team_that_hardly_attacks_or_has_stalled_more_gets_no_sudden_death(attacks, stalls):
    drill = Drill()
    drill.match.attacks, drill.match.stalls, drill.match.clock = attacks, stalls, classic.ROUND - 1
    drill.run(2)
    assert drill.match.score == (0, 1) and drill.seen(EventKind.TIE_BREAK) == [(1, TieBreak.ATTACKS)]


def test_a_hoard_is_shared_out_for_sudden_death():
    hoard(drill := Drill())
    drill.match.clock = classic.ROUND - 1
    drill.run(2)
    assert drill.seen(EventKind.SUDDEN_DEATH) and sorted(ball.position.z > 0 for ball in drill.match.balls) == [0, 1, 1]


@pytest.mark.parametrize("mode", ["brawl", "king", "free-for-all"])
def test_a_lead_that_is_sat_on_is_lost_and_no_more(mode):
    drill = Drill(mode)
    drill.match.score = (2, 1)
    drill.arm(0)
    drill.run(brawl.STALL - 10)
    assert drill.match.score == (2, 1)
    drill.run(4 * brawl.STALL)
    assert drill.match.score == (1, 1) and len(drill.seen(EventKind.STALL)) == 1


def test_against_opponents_who_attack_it_costs_two_points_and_they_gain_one():
    drill = Drill("brawl")
    drill.match.score = (3, 0)
    drill.arm(0)
    drill.run(brawl.STALL // 2)
    near_miss(drill, 1, 0)
    drill.until(lambda: drill.seen(EventKind.STALL), brawl.STALL // 2)
    assert drill.match.score == (1, 1)


@pytest.mark.parametrize(("ball_at", "slowness"), [(Vec3(2, 0.2, 5), 1), (Vec3(9, 0.2, 0), 4)])
def test_the_clock_is_slow_only_for_leaders_who_must_fetch_a_ball(ball_at, slowness):
    drill = Drill("brawl")
    drill.match.score = (1, 0)
    place_ball(drill.match.balls, 0, ball_at, ZERO)
    drill.run(240)
    assert not drill[0].armed and drill.match.mode.stall == pytest.approx(240 / slowness, abs=2)


@pytest.mark.parametrize(("move", "slowness"), [((0, -1), 4), ((1, 0), 1), ((0, 1), 1)], ids=["at", "across", "away"])
def test_the_clock_is_slow_for_a_leader_who_carries_a_ball_toward_an_opponent(move, slowness):
    drill = Drill("brawl")
    drill.arm(0)
    drill.run(10, {0: {"move": move}})
    drill.match.score = (1, 0)
    drill.run(41, {0: {"move": move}})
    assert drill.match.mode.stall == pytest.approx(40 / slowness, abs=1)


def test_throwing_balls_away_runs_the_clock_down_but_leaves_time_for_a_last_attack():
    drill, left = Drill("brawl", rules={"balls": 7}), []
    drill.match.score = (1, 0)
    for _ in range(6):
        drill.arm(0)
        drill.run(2)
        drill.run(1, {0: {"throw": True, "yaw": 180}})
        left.append(round(drill.match.mode.ticks_to_throw(0) / 60))
    assert left == [8, 6, 4, 2, 1, 1]


def test_a_tie_goes_against_a_team_that_has_stalled_whatever_its_hits():
    drill = Drill("brawl")
    drill.match.score, drill.match.stats[0] = (1, 0), Stats(hits=2)
    drill.arm(0)
    drill.until(lambda: drill.seen(EventKind.STALL), 3 * brawl.STALL)
    drill.match.clock = drill.match.time_limit
    drill.run(1)
    assert drill.match.score == (0, 0) and drill.seen(EventKind.TIE_BREAK) == [(1, TieBreak.ATTACKS)]


def test_being_put_out_restarts_the_clock():
    drill = Drill("brawl", rules={"hearts": 1})
    drill.match.score = (3, 0)
    drill.arm(0)
    drill.run(brawl.STALL // 2)
    drill.throw(1, 0)
    drill.until(lambda: drill[0].out)
    assert drill.match.mode.ticks_to_throw(0) == brawl.STALL


def test_leaders_who_attack_or_cannot_keep_their_lead():
    attacking, starved = Drill("brawl"), Drill("brawl", rules={"balls": 1})
    attacking.match.score = starved.match.score = (1, 0)
    starved.arm(1)
    for _ in range(4):
        attacking.run(brawl.STALL * 2 // 3)
        near_miss(attacking, 0, 1)
    starved.run(3 * brawl.STALL)
    assert attacking.match.score == starved.match.score == (1, 0)


def test_one_who_does_not_attack_is_exposed_until_they_do():
    drill = Drill("brawl")
    drill.run(EXPOSED_AFTER - 30)
    assert not drill.match.exposed
    drill.run(60)
    assert drill.match.exposed == (0, 1)
    near_miss(drill, 0, 1)
    assert drill.match.exposed == (1,)


def test_a_bot_hunts_down_someone_in_a_den():
    drill = Drill("brawl", box=[wall(11, 10, 6, 0.3, 4), wall(8, 11, 0.3, 2.3, 4), wall(14, 12, 0.3, 4, 4)])
    drill.put(0, 12.5, 11.5)
    runner = Runner(drill.match, [lambda _: Command(), Bot(drill.match, 1, 0, HARD)])
    while not drill.match.stats[1].hits and drill.match.tick < EXPOSED_AFTER + 900:
        runner.step()
    assert drill.match.stats[1].hits


@pytest.mark.parametrize("name", [name for name in ARENAS if name != "rooftops"])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_nobody_flies_out_over_the_walls(name, way):
    match = new_match(shipped_arena(name), Setup("brawl", name, 1))
    match.clock, walls, player = COUNTDOWN, match.layout.walls, match.players[0]
    for _ in range(300):
        feet = player.controller.feet
        player.controller = CharacterController(player.controller.key, Vec3(feet.x, 12, feet.z))
        player.controller.walk_velocity = Vec3(way[0], 0, way[1]) * 15
        match.step([Command(way), Command()])
    feet = player.controller.feet
    assert match.phase == Phase.PLAY and max(abs(feet.x) - walls.high.x, abs(feet.z) - walls.high.z) == pytest.approx(
        0, abs=0.02
    )


def test_walls_with_a_door_or_with_something_beyond_them_hold_nobody_in():
    sides = [wall(12, 0, 0.4, 24), wall(-12, 0, 0.4, 24), wall(0, 12, 24, 0.4)]
    closed, with_door = [*sides, wall(0, -12, 24, 0.4)], [*sides, wall(-1, -12, 22, 0.4)]
    assert Arena(court(box=closed)).layout.walls.high.as_tuple() == pytest.approx((11.5, 0, 11.5))
    assert Arena(court(box=with_door)).layout.walls is None
    assert Arena(court(box=closed, ball=[{"position": [14, 1, 0]}])).layout.walls is None
