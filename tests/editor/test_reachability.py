"""What the editor's "Ready" rules out."""

import pytest
from pytest import approx

from game.content.arenas import ARENAS, shipped
from game.editor.new_levels import LAYOUTS
from game.editor.verdict import verdict as judged
from tests.editor.test_editor import EditorDriver
from tests.support.levels import box, level
from tests.support.storeyed_levels import seconds_to_fetch, storeyed_level

SPAWNS = [{"team": "blue", "position": (0, 0, 9)}, {"team": "orange", "position": (0, 0, -9)}]
TOWER = box((6, 1.5, 3), (2, 3, 2))
ON_TOWER = [{"position": (6, 3.2, 3)}]


def arena(hills=(), spawn=SPAWNS, **more):
    return level(terrain={"size": (30, 30), "hill": list(hills)}, spawn=spawn, **more)


def pen(x, z, half, height=3):
    walls = [box((x + side * half, height / 2, z), (0.3, height, 2 * half)) for side in (-1, 1)]
    return walls + [box((x, height / 2, z + side * half), (2 * half, height, 0.3)) for side in (-1, 1)]


FLAWED = {
    "nobody can climb out of the dip": (arena([{"at": (6, 3), "radius": 3, "height": -5}]), (6, 3)),
    "nobody can fetch ball 1 ": (arena(box=[TOWER], ball=ON_TOWER), (6, 3)),
    "nobody can fetch ball 2 ": (
        arena(box=pen(6, 3, 2), ball=[{"position": (0, 1, 0)}, {"position": (6, 9, 3)}]),
        (6, 3),
    ),
    "spawn 1 (blue) is cut off": (arena(box=pen(0, 9, 1.5)), (0, 9)),
    "spawn 3 (blue) is cut off": (arena(box=[TOWER], spawn=[*SPAWNS, {"team": "blue", "position": (6, 3, 3)}]), (6, 3)),
    "fetch ball 1 at x 6": (
        arena(
            box=[*pen(6, 3, 1.5, 2), box((0, 1, 7), (3, 2, 0.4), travel=(8, 0, 0), period=6)],
            ball=[{"position": (6, 0.2, 3)}],
        ),
        (6, 3),
    ),
    "out of the dip at x 6": (
        arena(
            [{"at": (6, 3), "radius": 3, "height": -4}],
            box=[box((6, -1, 4.5), (9, 6, 0.4), travel=(0.5, 0, 0), period=6)],
        ),
        (6, 3),
    ),
    "pad 1 does not land": (arena(box=pen(6, 3, 2, 9), pad=[{"position": (-3, 0, 3), "target": (6, 0, 3)}]), (-3, 3)),
    "the blue team can reach no ball": (arena(box=pen(0, 9, 4)), (0, 9)),
}
SOUND = {
    "a gentle dip": arena([{"at": (6, 3), "radius": 6, "height": -2}]),
    "a steep dip to jump out of": arena([{"at": (6, 3), "radius": 1, "height": -0.8}]),
    "a pen to jump into": arena(box=pen(6, 3, 2, 0.9), ball=[{"position": (6, 1, 3)}]),
    "an empty pen": arena(box=pen(6, 3, 2)),
    "a lift": arena(box=[TOWER, box((8, 0.1, 3), (2, 0.2, 2), travel=(0, 3, 0), period=6)], ball=ON_TOWER),
    "a pad": arena(box=[TOWER], ball=ON_TOWER, pad=[{"position": (0, 0, 3), "target": (6, 3, 3)}]),
    "a trampoline": arena(box=[TOWER, box((3.5, 0.15, 3), (2, 0.3, 2), material="trampoline")], ball=ON_TOWER),
    "three storeys": arena(
        box=[box((0, 2.9, 0), (12, 0.2, 8)), box((0, 5.9, 0), (4, 0.2, 8))],
        ramp=[{"position": (12, 0, 0), "top": (6, 3, 0)}],
        stairs=[{"position": (-6, 3, 0), "top": (-2, 6, 0)}],
        ball=[{"position": (0, y, 0)} for y in (0.2, 3.2, 6.2)],
    ),
    "a bridge": arena(
        box=[
            box((0, 2.9, 3), (12, 0.2, 2)),
            *(box((-9 + step, (step + 1) / 2, 3), (1, step + 1, 2)) for step in range(3)),
        ],
        ball=[{"position": (4, 3.2, 3)}, {"position": (3, 0.2, 3)}],
    ),
    "a wall between the halves": arena(
        box=[box((0, 1.5, 0), (30, 3, 0.3))], ball=[{"position": (0, 1, z)} for z in (-3, 3)]
    ),
} | {name: shipped(name) for name in (*ARENAS, *LAYOUTS)}


@pytest.mark.parametrize("words", FLAWED)
def test_a_flaw_is_named_with_its_place(words):
    flawed, place = FLAWED[words]
    found = judged(flawed)
    assert not found.is_ready and words in found.text and len(found.places) == 1
    assert (found.places[0].x, found.places[0].z) == approx(place, abs=0.6)


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_arena_is_ready(name):
    assert judged(SOUND[name]).text == "Ready for every mode"


def test_a_button_shows_the_flaw():
    driver = EditorDriver(FLAWED["nobody can fetch ball 1 "][0])
    assert driver.verdict().startswith("Not ready")
    driver.click("Show the flaw")
    driver.aim((6, 3, 3))
    assert driver.pointer == approx((480, 270), abs=10)


@pytest.mark.parametrize("name", ["a lift", "a pad", "a trampoline", "three storeys", "a bridge", "a pen to jump into"])
def test_a_bot_takes_each_way_up(name):
    assert all(seconds_to_fetch(SOUND[name], ball, limit=25) for ball in range(len(SOUND[name].ball)))


@pytest.mark.parametrize("first_seed", range(0, 120, 30))
def test_a_bot_really_walks_to_each_ball_of_a_random_level_that_is_ready(first_seed):
    levels = {seed: storeyed_level(seed) for seed in range(first_seed, first_seed + 30)}
    ready = {seed: each for seed, each in levels.items() if judged(each).is_ready}
    balls = [(seed, ball) for seed, each in ready.items() for ball in range(len(each.ball))]
    assert (
        15 < len(ready) < 30 and [(seed, ball) for seed, ball in balls if not seconds_to_fetch(ready[seed], ball)] == []
    )
