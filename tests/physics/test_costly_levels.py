"""Small levels that ask for a great deal of work. The work is counted, since time depends on the machine."""

from concurrent.futures import ProcessPoolExecutor
from cProfile import Profile
from multiprocessing import get_context
from random import Random
from types import CodeType

import numpy as np
import pytest
from pytest import approx

from game import compiled_core
from game.match_setup import Setup, new_match
from game.sim.arena import Arena
from game.sim.match.court_layout import MatchLayout
from game.sim.match.match import COUNTDOWN
from game.sim.match_runner import Runner, recorded_seats
from game.sim.world import World
from tests.support.levels import GROUND, ball, box, level, norm, player, run
from tests.support.seeded_play import with_bots
from tools.bench.random_rooms import room

SPAWNS = [{"team": "blue", "position": [0, 0, 5]}, {"team": "orange", "position": [0, 0, -5]}]


def hills(side, *domes):
    return {"size": [side, side], "hill": [{"at": [x, 0], "radius": r, "height": height} for x, r, height in domes]}


def heap_of_boxes(count):
    random = Random(1)
    return [
        box((random.uniform(-1, 1), 1, random.uniform(-1, 1)), (4, 4, 4), rotation=random.sample(range(90), 3))
        for _ in range(count)
    ]


@pytest.fixture(scope="module")
def interpreted():
    """Runs a function in a process where the simulation is interpreted, since a profiler cannot see compiled calls."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DODGEBALL_INTERPRET", "1")
            assert pool.submit(compiled_core.is_interpreted_by_choice).result()  # This starts the process.
        yield lambda function, *arguments: pool.submit(function, *arguments).result()


def calls(action):
    """Of Python functions, each vector operation among them. Python 3.14 lists built-in ones even if told not to."""
    profile = Profile()
    profile.runcall(action)
    return sum(entry.callcount for entry in profile.getstats() if isinstance(entry.code, CodeType))


def median_calls_in_a_match(tables):
    match = new_match(Arena(level(spawn=SPAWNS, **tables)), Setup(size=6))
    match.clock, runner = COUNTDOWN, with_bots(match, "medium", seed=1)
    return np.median([calls(runner.step) for _ in range(60)])


def most_calls_in_a_tick(tables):
    world = World(Arena(level(**tables)))
    return max(calls(Runner(world, recorded_seats(world)).step) for _ in range(8))


@pytest.mark.parametrize(
    "tables",
    [
        {"terrain": hills(20, (0, 12, 1), (3, 0.25, 0.1))},
        {"terrain": hills(12, (0, 12, 0.3), (0.5, 0.02, 0.02))},
        {"terrain": GROUND, "box": heap_of_boxes(150), "ball": [ball((x / 10, 0.5, 0)) for x in range(7)]},
    ],
    ids=["molehill", "pebble", "heap"],
)
def test_a_match_costs_little_more_than_in_a_plain_level(tables, interpreted):
    assert interpreted(median_calls_in_a_match, tables) < 45_000


@pytest.mark.parametrize(
    ("tables", "most"),
    [
        ({"terrain": hills(40, (0, 0.5, 0.2)), "ball": [ball((0, 10, 0), radius=10)]}, 60_000),
        ({"terrain": hills(8, (0, 0.05, 0.02), (0, 9, 1)), "ball": [ball((-3, 1, -3), (900, 0, 900))]}, 60_000),
        ({"terrain": GROUND, "ball": [ball((0, 1, 0))] * 400}, 400_000),
        ({"terrain": GROUND, "player": [player((0, 0, 0))] * 64}, 1_000_000),
        ({"box": heap_of_boxes(600), "ball": [ball((0, 1, 0))], "player": [player((0, 0, 0))]}, 2_000_000),
    ],
    ids=["big ball", "fast ball", "pile", "crowd", "buried"],
)
def test_no_tick_runs_away(tables, most, interpreted):
    assert interpreted(most_calls_in_a_tick, tables) < most


@pytest.mark.parametrize(("radius", "hill"), [(0.2, 0.25), (0.2, 3), (10, 0.5)])
def test_a_ball_rests_on_top_of_a_hill_however_their_sizes_differ(radius, hill):
    terrain = hills(40, (0, hill, 0.1), (10, 0.3, 0.1))
    played = run(0.2, terrain=terrain, ball=[ball((0, radius + 0.1, 0), radius=radius)])
    assert played.ball()[-1, 1] == approx(radius + 0.1, abs=0.005)


def test_a_heap_of_balls_is_spread_without_speed_and_stays_in_its_room():
    played = run(1 / 60, {"gravity": 0}, box=room(2, 3), ball=[ball((1, 0.5, 0))] * 200)
    places = played.balls()[-1]
    assert np.sort(norm(places[:, None] - places), axis=1)[:, 1].min() > 0.38
    assert (abs(places[:, ::2]) < 2).all() and (places[:, 1] > 0).all() and norm(played.balls("velocity")).max() < 1


def test_colliders_far_away_is_no_part_of_a_match():
    layout = MatchLayout(
        Arena(level(terrain={"size": [20, 20]}, spawn=SPAWNS, box=[box((0, 50, 3000), (20, 100, 20))]))
    )
    assert (layout.problems(halved=True), layout.center.z, layout.navigation_grid.cell) == ([], 0, 0.375)


def test_a_small_floor_in_a_huge_level_is_something_to_stand_on():
    spawns = [spawn | {"position": [0, 0, 600 * spawn["position"][2] + 7]} for spawn in SPAWNS]
    floors = [box((0, -0.5, spawn["position"][2]), (2, 1, 2)) for spawn in spawns]
    match = new_match(Arena(level(spawn=spawns, box=floors)), Setup("brawl", size=1))
    match.clock, runner = COUNTDOWN, with_bots(match, "hard", seed=1)
    for _ in range(200):
        runner.step()
    assert match.tick == 200
