"""Tests throwing, respawning and the frame loop, with input as a host supplies it."""

import numpy as np
import pytest
from pytest import approx

from game.app.fixed_timestep import FixedTimestep
from game.sim.arena import Arena
from game.sim.command import Command
from game.sim.json_trace import describe
from game.sim.playground import Playground
from game.sim.world import MAX_BALLS
from game.store.settings import Settings
from game.ui.controls import Controls, Input
from game.ui.dynamic_resolution import DynamicResolution
from game.vector import Vec3, length
from tests.support.levels import GROUND, ball, box, level, player, practising


def world_of(physics=None, **tables):
    return Playground(Arena(level(physics, **{"terrain": GROUND, "player": [player((0, 0, 0))]} | tables)))


@pytest.mark.parametrize(("ticks", "speed"), [(0, 12), (15, 16), (45, 24), (200, 24)])
def test_a_throw_goes_where_it_is_aimed_and_faster_for_a_charge(ticks, speed):
    world = world_of()
    for _ in range(ticks):
        world.step([Command(charge=True)])
    world.step([Command(yaw=90, pitch=30, throw=True)])
    assert list(world.balls[0].velocity) == approx([-speed * 0.75**0.5, speed / 2, 0])


def test_a_throw_at_a_wall_from_against_it_stays_on_this_side():
    world = world_of(box=[box((0, 0, -0.302), (9, 9, 0.001))])
    for tick in range(60):
        world.step([Command(throw=tick % 10 == 0)])
        assert min(each.position.z for each in world.balls) > -0.11


def test_past_the_limit_the_oldest_ball_goes():
    world = world_of({"gravity": 0})
    for tick in range(MAX_BALLS + 2):
        world.step([Command(yaw=137.5 * tick, pitch=30, throw=True)])
    assert len(world.balls) == MAX_BALLS
    distances = [length(each.position - Vec3(0, 1.6, 0)) for each in world.balls[:3]]
    assert distances == approx([0.2, 0, 0.2 * (MAX_BALLS - 1)], abs=0.5)


def test_whatever_falls_off_comes_back():
    world = world_of(terrain={"size": [20, 20]}, ball=[ball((5, 1, 0), (9, 0, 0))], dummy=[{"position": [3, 0, 3]}])
    controller = world.dummies[0].controller
    controller.feet, controller.ground, controller.ground_normal = Vec3(30, 0, 0), None, None
    for tick in range(420):
        world.step([Command((-1.0 * (tick < 150), 0), pitch=20, throw=tick == 0)])
    state = describe(world)
    assert state["players"][0]["position"] == approx([0, 0, 0], abs=0.01)
    assert state["dummies"][0]["joints"]["pelvis"] == approx([3, 0.95, 3], abs=0.1)
    assert all(each.position.y > 0 and abs(each.position).max_component() < 10 for each in world.balls)


def test_a_copy_is_independent_and_the_hash_sees_the_last_bit():
    world = world_of(ball=[ball((0, 1.4, -3), (0, 0, -24))], dummy=[{"position": [0, 0, -5]}])
    for _ in range(30):
        world.step([Command((1, 0))])
    twin, before = world.copy(), world.hash()
    for each in (twin, world):
        assert each.hash() == before
        for _ in range(30):
            each.step([Command(throw=True)])
    assert twin.hash() == world.hash()
    spin = twin.balls[0].surface_velocity
    twin.balls[0].surface_velocity = spin.with_component(0, np.nextafter(spin.x, 99))
    assert twin.hash() != world.hash()


def test_a_tap_between_two_ticks_counts_once():
    controls = Controls(0)
    controls.read(Input(9, 9, pressed=("Mouse0", "Space", "KeyD")), Settings())
    controls.read(Input(9, 9), Settings())
    assert controls.command() == Command((1, 0), jump=True, throw=True)
    assert controls.command() == Command()


def test_keys_walk_relative_to_the_view_and_no_faster_on_a_diagonal():
    controls = Controls(0)
    controls.read(Input(9, 9, held=frozenset({"KeyW", "ArrowUp", "KeyA"}), look=(750, -9999)), Settings())
    assert controls.command()[:3] == (approx((0.5**0.5, -(0.5**0.5))), -90, 89)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_second_has_sixty_ticks_on_any_screen(rate):
    clock = FixedTimestep()
    assert sum(clock.ticks_due(1 / rate) for _ in range(rate)) == approx(60, abs=1)
    assert clock.ticks_due(3600) <= 5


def test_the_debug_keys_freeze_step_and_slow():
    game = practising(level(terrain=GROUND), 0.1)

    def ticks(*pressed):
        before = game.activity.world.tick
        for frame in range(60):
            game.frame(Input(320, 180, 1 / 60, pressed=pressed * (frame == 0)))
        return game.activity.world.tick - before

    assert [ticks("KeyP"), ticks("KeyN"), ticks("KeyP"), ticks("KeyT")] == [0, 1, approx(60, abs=1), approx(6, abs=1)]


@pytest.mark.parametrize(("ms_per_megapixel", "widths"), [(1, (2400, 2560)), (12, (900, 1250)), (500, (480, 480))])
def test_the_render_scale_settles_where_the_frame_rate_holds(ms_per_megapixel, widths):
    scale, cost, seen = DynamicResolution(None), 0.0, []
    for _ in range(600):
        width, height = scale.size(Input(1920, 1080, cost=cost))
        cost = 4 + ms_per_megapixel * width * height / 1e6
        seen.append(width)
    assert widths[0] <= seen[-1] <= widths[1] and len(set(seen[300:])) == 1
