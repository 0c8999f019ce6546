"""A throw at someone on a lower storey is faster, and a straight one is a smash."""

from math import radians, tan
from types import SimpleNamespace

import pytest

from dodgeball import Vector, View
from game.physics.trig import view_angles
from game.sim.characters.player import EYE
from game.sim.command import Style
from game.sim.events import EventKind
from game.ui.aim_assist import target_of
from game.vector import ZERO, Vec3
from tests.support.matches import Drill


def on_a_deck(height, **level):
    drill = Drill("brawl", **level, box=[{"center": [0, height / 2, 7], "size": [1, height, 1]}])
    drill.put(0, 0, 6.8, height)
    return drill


@pytest.mark.parametrize(("height", "charge", "speed"), [(2, 45, 38), (2, 0, 12), (1.2, 45, 24)])
def test_only_a_wind_up_from_a_storey_above_gains_speed(height, charge, speed):
    drill = on_a_deck(height)
    assert drill.speed(drill.throw(0, 1, charge)) == pytest.approx(speed, abs=0.3)


@pytest.mark.parametrize(
    ("height", "charge", "asked", "thrown", "hearts_taken"),
    [
        (2, 45, Style.STRAIGHT, Style.SMASH, 2),
        (2, 40, Style.STRAIGHT, Style.STRAIGHT, 1),
        (2, 45, Style.CURVE_LEFT, Style.CURVE_LEFT, 1),
        (1.2, 45, Style.STRAIGHT, Style.STRAIGHT, 1),
        (1.2, 45, Style.SMASH, Style.STRAIGHT, 1),
    ],
)
def test_only_a_full_straight_throw_from_above_is_a_smash(height, charge, asked, thrown, hearts_taken):
    drill = on_a_deck(height, rules={"hearts": 3})
    drill.throw(0, 1, charge, style=asked)
    drill.run(60)
    assert [event.cause.style for event in drill.events if event.kind == EventKind.HIT] == [thrown]
    assert drill[1].hearts == 3 - hearts_taken


@pytest.mark.parametrize("kind", ["plain", "triple"])
@pytest.mark.parametrize("hearts", [1, 2])
def test_a_smash_puts_out_a_player_with_two_hearts_or_one_and_scores_once(hearts, kind):
    drill = on_a_deck(2, rules={"hearts": hearts, "ball_kind": kind})
    drill.throw(0, 1)
    drill.run(60)
    assert drill.seen(EventKind.OUT) == [(1, 0)] and drill.match.score == (1, 0)


def test_a_throw_up_at_the_deck_gains_none():
    drill = on_a_deck(2)
    assert drill.speed(drill.throw(1, 0)) == pytest.approx(24, abs=0.3)


@pytest.mark.parametrize("z", [1, -2.1, -5, -9.3])
def test_it_arrives_where_it_was_aimed_and_can_be_caught(z):
    hit, caught = on_a_deck(2), on_a_deck(2)
    hit.put(1, 0, z), caught.put(1, 0, z)
    hit.throw(0, 1)
    hit.run(60)
    caught.reach(1, caught.throw(0, 1), early=8)
    assert hit.seen(EventKind.HIT) == caught.seen(EventKind.CATCH) == [(1, 0)]


@pytest.mark.parametrize("height", [1.2, 2])
def test_a_runner_is_led_by_the_time_that_the_ball_really_takes(height):
    """That goes for the help with aim, and for a program's `aim_at`."""
    drill = on_a_deck(height)
    drill.arm(0)
    drill.run(45, {0: {"charge": True}})
    drill[1].controller.walk_velocity = Vec3(5, 0, 0)
    eye, feet = drill[0].controller.feet + EYE, drill[1].controller.feet
    helped = target_of(drill.match, drill[0], *view_angles(drill[1].chest - eye)).leading_yaw
    me, other = (
        SimpleNamespace(position=Vector(*each.controller.feet.as_tuple()), velocity=Vector(5, 0, 0), charge=1.0)
        for each in drill.match.players
    )
    view = SimpleNamespace(me=me, distance_to=lambda player: (player.position - me.position).length)
    coded = View.aim_at(view, other).x
    drill[1].controller.walk_velocity = ZERO
    drill.throw(0, 1)
    thrown_at = drill.match.tick
    drill.until(lambda: drill.seen(EventKind.HIT))
    run = 5 * (drill.match.tick - thrown_at) / 60
    assert [coded, tan(radians(-helped)) * (eye.z - feet.z)] == pytest.approx([run, run], abs=0.3)
