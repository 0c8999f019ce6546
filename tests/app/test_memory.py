"""Playing does not leak memory."""

import gc
import sys

import pytest

from game.app.game import Game
from game.match_setup import Setup
from game.physics.units import TICK
from game.ui.controls import Input
from tests.support.levels import level
from tests.support.rooms import RoomSimulation
from tools.scripted_client import Wanderer


def offline():
    (game := Game(0.1)).play(Setup("brawl", "works", 3, "medium"), seed=1, demo=True)
    return lambda: (game.frame(Input(960, 540, TICK)), game.take_messages())


def online():
    scene = RoomSimulation(laggy=True)
    scene.join("Ann", Wanderer(1))
    scene.start(Setup("brawl", "works", 3))
    return lambda: scene.run(TICK)


@pytest.mark.parametrize("start", [offline, online])
def test_objects_do_not_pile_up(start):
    step, counts = start(), []
    for _ in range(2):
        for _ in range(600):
            step()
        gc.collect()
        counts.append(sys.getallocatedblocks())
    assert counts[1] - counts[0] < 20 * 600  # bounded caches are still filling


def test_a_frame_that_fills_no_cache_keeps_nothing():
    """One number a frame would show here, as when PyGLM's `to_tuple` leaks those of the camera's matrix."""
    (game := Game(0.1)).practise(level(terrain={"size": [20, 20]}, dummy=[{"position": [0, 0, -4]}]))
    counts = []
    for _ in range(2):
        for _ in range(400):
            game.frame(Input(960, 540, TICK, look=(5, 0)))
            game.take_messages()
        gc.collect()
        counts.append(sys.getallocatedblocks())
    assert counts[1] - counts[0] < 400 / 2
