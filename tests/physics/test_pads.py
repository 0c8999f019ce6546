"""Launch pads, and the materials that act: a trampoline, ice and a net."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from game.content.level_reader import parse_level
from game.errors import UserError
from tests.support.levels import GROUND, Run, ball, box, level, player

TOWER = box((0, 1.5, -9), (4, 3, 4))
PAD = {"position": (0, 0, 0), "target": (0, 3, -9)}
offsets = st.floats(-0.55, 0.55)


def seconds_for(gravity):
    return 6.5 / gravity**0.5 + 0.5


def first_landing(path, height):
    """Where a path first comes down to a height, or would have if it had not bounced in the middle of a tick."""
    falling = path[path[:, 1].argmax() :]
    return falling[np.append(np.diff(falling[:, 1]) >= 0, True).argmax()] - (0, height, 0)


@settings(max_examples=40)
@given(st.sampled_from([0.3, 1.6, 10, 14, 60, 1000]), offsets, offsets, st.floats(0, 3))
def test_a_player_lands_on_the_target_and_stops_there_under_any_gravity(gravity, x, z, drop):
    scene = level({"gravity": gravity}, terrain=GROUND, box=[TOWER], pad=[PAD], player=[player((x, drop, z))])
    run = Run(scene, 1.5 * seconds_for(gravity))
    assert run.player()[-1] == approx(PAD["target"], abs=0.01) and not run.player("velocity")[-1].any()
    assert not run.player("grounded")[run.player()[:, 1] > 3.1].any()


@settings(max_examples=40)
@given(st.sampled_from([0.3, 1.6, 10, 14, 60]), st.sampled_from([0, 0.01, 0.08]), offsets, st.floats(0.05, 0.5))
def test_a_ball_comes_down_on_the_target_whatever_the_air(gravity, drag, x, radius):
    balls = [ball((x, radius, 0), radius=radius)]
    run = Run(
        level({"gravity": gravity, "drag": drag}, terrain=GROUND, box=[TOWER], pad=[PAD], ball=balls),
        seconds_for(gravity),
    )
    assert first_landing(run.ball(), radius) == approx(PAD["target"], abs=0.3)


@pytest.mark.parametrize(
    ("start", "velocity"), [((3, 0.2, 0), (-4, 0, 0)), ((0, 6, 0), (0, -150, 0)), ((4, 1.4, 0), (-40, -12, 0))]
)
def test_a_ball_is_thrown_if_it_rolls_on_or_hits_at_any_speed(start, velocity):
    path = Run(level(terrain=GROUND, box=[TOWER], pad=[PAD], ball=[ball(start, velocity)]), 2.5).ball()
    assert first_landing(path[10:], 0.2) == approx(PAD["target"], abs=0.3)


def test_to_run_on_is_not_to_steer_but_to_lean_aside_is():
    def landing(*script):
        run = Run(level(terrain=GROUND, box=[TOWER], pad=[PAD], player=[player((0, 0, 3), (0, (0, -1)), *script)]), 3)
        return run.player()[(run.player("grounded") & (run.player()[:, 1] > 2)).argmax()]

    assert landing() == approx(PAD["target"], abs=0.01)
    assert 0.5 < landing((1.4, (1, 0)))[0] < 2


def test_one_pad_can_throw_to_another_and_none_throws_without_gravity():
    pads = [{"position": (0, 0, 0), "target": (8, 0, 0)}, {"position": (8, 0, 0), "target": (8, 0, 9)}]
    for gravity, end in ((10, (8, 0, 9)), (0, (0, 0, 0))):
        run = Run(level({"gravity": gravity}, terrain=GROUND, pad=pads, player=[player((0, 0, 0))]), 4)
        assert run.player()[-1] == approx(end, abs=0.01)


@pytest.mark.parametrize("gravity", [4, 14])
def test_a_trampoline_throws_a_player_a_storey_up_again_and_again(gravity):
    bed = box((0, 0.15, 0), (3, 0.3, 3), material="trampoline")
    heights = Run(level({"gravity": gravity}, terrain=GROUND, box=[bed], player=[player((0, 1, 0))]), 8).player()[:, 1]
    assert heights[-200:].max() == approx(3.7, abs=0.02)


@pytest.mark.parametrize(
    "tables",
    [
        {"terrain": GROUND | {"material": "ice"}},
        {"terrain": GROUND, "court": {"size": (40, 40), "material": "ice"}},
        {"box": [box((0, -0.5, 0), (60, 1, 60), material="ice")]},
    ],
    ids=["ground", "court", "box"],
)
def test_a_player_slides_on_ice(tables):
    xs = Run(level(player=[player((0, 0, 0), (0, (1, 0)), (1.5, (0, 0)))], **tables), 3).player()[:, 0]
    assert xs[30] < 1 and 1.5 < xs[-1] - xs[90] < 3


def test_a_net_stops_a_ball_dead_and_lets_it_fall():
    net = box((0, 3, -4), (20, 6, 0.1), material="net")
    path = Run(level(terrain=GROUND, box=[net], ball=[ball((0, 3, 0), (8, 0, -25))]), 2).ball()
    assert path[-1, ::2] == approx((1.2, -3.75), abs=0.02) and path[:, 1].min() < 0.3


def test_the_ground_cannot_be_a_trampoline():
    with pytest.raises(UserError, match=r"`material` is 'trampoline', and must be one of padding, .*ice$"):
        parse_level(b'format = 1\n[terrain]\nsize = [9, 9]\nmaterial = "trampoline"')
