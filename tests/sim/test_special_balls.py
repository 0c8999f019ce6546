"""The bomb, the bouncer and the triple, and a level's ball radius."""

import pytest
from pytest import approx

from game.content.ball_kinds import BALL_KINDS, BallKind, kind_index
from game.content.level_reader import parse_level
from game.errors import UserError
from game.match_setup import Setup
from game.render.balls import spheres_of
from game.sim.ball_effects import EFFECTS, FUSE, BallEffect
from game.sim.events import EventKind, Miss
from game.vector import UP
from tests.support.levels import box
from tests.support.matches import Drill, court
from tests.support.rooms import RoomSimulation
from tests.support.seeded_play import bot_match


def drill_with(kind, mode="brawl", size=1, radius=0.2, **options):
    return Drill(mode, size, ball=[{"position": [8, 0.5, 0], "kind": kind, "radius": radius}], **options)


def test_a_bomb_lies_where_it_lands_and_then_hits_every_opponent_in_the_open():
    drill = drill_with("bomb", size=3, box=[box((-0.7, 1, -4), (0.2, 2, 3))])
    for seat, x, z in ((3, 1.2, -4), (4, -1.4, -4), (5, 5, -4), (1, 0.9, -5.5)):
        drill.put(seat, x, z)
    drill.arm(0)
    drill[0].pitch = -10
    drill.run(45, {0: {"charge": True}})
    drill.run(1, {0: {"throw": True}})
    drill.run(FUSE - 1)
    assert not drill.seen(EventKind.HIT) and not drill.match.loose_balls()
    drill.run(1)
    assert drill.seen(EventKind.HIT) == [(3, 0)] and drill.seen(EventKind.BLAST)
    assert next(event.cause.miss for event in drill.events if event.kind == EventKind.HIT) == Miss.BLAST


def test_a_catch_puts_a_fuse_out():
    drill = drill_with("bomb")
    drill.reach(1, drill.throw(0, 1), 8)
    drill.run(FUSE)
    assert drill[1].armed and not drill.seen(EventKind.BLAST)


@pytest.mark.parametrize(("kind", "hits"), [("bouncer", 1), ("plain", 0)])
def test_only_a_bouncer_hits_off_a_wall(kind, hits):
    drill = drill_with(kind, box=[box((0, 2, -3), (20, 4, 0.2))])
    drill.put(1, 3, -1)
    drill.throw(0, 1, height=1.5)
    drill.put(1, -9, 0)
    drill.until(lambda: drill.match.balls[0].velocity.z > 0, 60)
    ball = drill.match.balls[0]
    ahead = ball.position + ball.velocity * 0.12
    drill.put(1, ahead.x, ahead.z)
    drill.run(30)
    assert len(drill.seen(EventKind.HIT)) == hits


def test_a_triple_flies_as_three_and_is_one_again():
    drill = drill_with("triple", size=3)
    drill.put(4, 1.3, -5)
    drill.put(5, -1.3, -5)
    drill.throw(0, 3)
    assert len(drill.match.live) == 3
    drill.run(120)
    assert sorted(drill.seen(EventKind.HIT)) == [(3, 0), (4, 0), (5, 0)]
    assert all(each.held for each in drill.match.balls if each.fragment) and not drill.match.live


def test_one_catch_stops_all_three():
    drill = drill_with("triple", size=2)
    drill.put(3, 1.3, -5.5)
    drill.reach(2, drill.throw(0, 2), 8)
    assert drill[2].ball == 0 and not drill.seen(EventKind.HIT)


def test_a_match_takes_special_balls_from_anywhere_in_the_list_unless_they_are_off():
    balls = [{"position": [x, 0.2, 0], "kind": "bomb" if x == 6 else "plain"} for x in range(8)]
    assert [each.kind for each in Drill(ball=balls).match.balls] == [0, 0, kind_index("bomb")]
    assert [each.kind for each in Drill(ball=balls, specials=False).match.balls] == [0, 0, 0]


def test_an_unknown_kind_is_refused_by_name():
    with pytest.raises(UserError, match="ball 1: `kind` is 'grenade', and must be one of plain, bomb"):
        parse_level(b'format = 1\n[[ball]]\nposition = [0, 0, 0]\nkind = "Grenade"')


@pytest.mark.parametrize("radius", [0.05, 0.5])
def test_a_balls_radius_holds_and_it_can_still_be_caught(radius):
    drill = drill_with("plain", radius=radius)
    drill.reach(1, drill.throw(0, 1), 8)
    assert drill[1].armed and drill.match.balls[0].radius == radius


def test_each_kind_has_a_shape_of_its_own():
    shapes = [str([row[:4] for row in spheres_of(kind)]) for kind in range(len(BALL_KINDS))]
    assert len(set(shapes)) == len(BALL_KINDS)


def test_a_fourth_kind_takes_one_entry_and_its_effect(monkeypatch):
    class Balloon(BallEffect):
        def on_throw(self, world, ball):
            world.balls[ball].velocity = UP * 9

    monkeypatch.setitem(BALL_KINDS, "balloon", BallKind("Balloon: it goes up", 0.1))
    monkeypatch.setitem(EFFECTS, "balloon", Balloon())
    drill = drill_with("balloon")
    drill.throw(0, 1)
    assert drill.match.balls[0].velocity.y == approx(9)


@pytest.mark.parametrize("arena", ["court", "park"])
def test_bots_land_each_special_ball(arena):
    kinds = set()
    for match in bot_match(Setup("brawl", arena, 3, "medium"), 10_000):
        kinds |= {event.cause.ball_kind for event in match.events if event.kind == EventKind.HIT}
    assert kinds == {each.kind for each in match.balls} and len(kinds) == 3


def test_a_client_sees_a_fuse_burn_and_a_triple_split():
    balls = [{"position": [x, 0.2, 0], "kind": kind} for x, kind in ((2, "bomb"), (-2, "triple"))]
    client = (sim := RoomSimulation(laggy=True)).join("Ann", watch=True)
    sim.start(Setup("brawl", size=1, skill="hard"), court(ball=balls))
    sim.until(lambda: client.session.match.balls[0].fuse, 40)
    sim.until(lambda: any(each.fragment and not each.held for each in client.session.match.balls), 40)
    assert not client.errors
